find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(oplens ${sources})
target_include_directories(oplens PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(oplens PRIVATE OPLENS_VERSION="${PROJECT_VERSION}")
target_link_libraries(oplens PRIVATE oplens_ui oplens_sql oplens_resources oplens_translations CLI11::CLI11)
# CLI11 is slow to compile, and this file rarely changes.
set_source_files_properties(commandline.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
