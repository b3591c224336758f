find_package(Qt6 REQUIRED COMPONENTS LinguistTools)

add_library(oplens_translations OBJECT)
target_link_libraries(oplens_translations PRIVATE Qt6::Core)
qt_add_lrelease(oplens_translations TS_FILES oplens_en.ts oplens_zh_CN.ts QM_FILES_OUTPUT_VARIABLE compiled OPTIONS -silent)
qt_add_resources(oplens_translations translations PREFIX /translations BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${compiled})

# English holds only plural forms; the source has the rest.
set(scan -silent -no-obsolete -locations none -tr-function-alias tr+=noop -I . core ui app)
add_custom_target(update_translations
    COMMAND Qt6::lupdate -pluralonly ${scan} -ts translations/oplens_en.ts
    COMMAND Qt6::lupdate ${scan} -ts translations/oplens_zh_CN.ts
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
