cmake_minimum_required(VERSION 3.25)
project(Oplens VERSION 0.2.0 LANGUAGES CXX)

string(COMPARE EQUAL ${CMAKE_SYSTEM_NAME} Linux isLinux)
option(OPLENS_LINUX "Build core/platform/linux, which attaching to jobs needs" ${isLinux})
option(OPLENS_TESTS "Build the tests and benchmarks" OFF)
option(OPLENS_WERROR "Treat warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_compile_options(-Wall -Wextra -Wpedantic $<$<BOOL:${OPLENS_WERROR}>:-Werror>)

# GCC 12 raises this falsely inside std::variant and tl::expected.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)

find_package(PkgConfig REQUIRED)
set(THREADS_PREFER_PTHREAD_FLAG ON) # As Qt will. Otherwise the second configuration changes the flags, and all is rebuilt.
find_package(Threads REQUIRED)
find_package(Qt6 6.4 REQUIRED COMPONENTS Core DBus Widgets Charts Svg)
if(Qt6_VERSION VERSION_GREATER_EQUAL 6.9)
    # These headers ask __builtin_constant_p about a member of QStringView. When GCC 16 follows members across calls,
    # it can drop both answers, so that startsWith(u"(") crashes.
    add_compile_options($<$<CXX_COMPILER_ID:GNU>:--param=ipa-max-agg-items=0>)
endif()
include(packaging/fetched.cmake)

# oplens_layer(NAME [FOLDERS ...] [USES layers...] [PUBLIC libraries...] [PRIVATE libraries...])
#
# A static library oplens_NAME of the sources in its folders. Its include path is a tree of links to its own folders
# and those of the layers that it uses, so including any other layer does not compile.
function(oplens_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "FOLDERS;USES;PUBLIC;PRIVATE")
    set(includes ${PROJECT_BINARY_DIR}/include/${name})
    file(RELATIVE_PATH parent ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
    add_library(oplens_${name} STATIC)
    foreach(folder IN LISTS layer_FOLDERS)
        cmake_path(GET folder PARENT_PATH above)
        file(MAKE_DIRECTORY ${includes}/${parent}/${above})
        file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${folder} ${includes}/${parent}/${folder} SYMBOLIC)
        file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
        target_sources(oplens_${name} PRIVATE ${sources})
    endforeach()
    list(TRANSFORM layer_USES PREPEND oplens_)
    target_include_directories(oplens_${name} PUBLIC ${includes})
    target_link_libraries(oplens_${name} PUBLIC ${layer_USES} ${layer_PUBLIC} PRIVATE ${layer_PRIVATE})
    if(NOT name STREQUAL posix)
        set_target_properties(oplens_${name} PROPERTIES AUTOMOC ON)
    endif()
endfunction()

add_subdirectory(resources)
add_subdirectory(translations)
add_subdirectory(core)
add_subdirectory(core/export)
oplens_layer(sql FOLDERS core/sql USES export PRIVATE SQLite3::SQLite3)
add_subdirectory(ui)
add_subdirectory(app)
add_subdirectory(resources/desktop)

if(OPLENS_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
