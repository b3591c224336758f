if(NOT OPLENS_LINUX)
    message(FATAL_ERROR "The tests need OPLENS_LINUX.")
endif()

find_package(Qt6 REQUIRED COMPONENTS LinguistTools Network Test)
find_package(rapidcheck REQUIRED)
find_package(simdjson REQUIRED)
set(OPLENS_PYTHON /usr/bin/python3 CACHE FILEPATH "The Python that has the modules of the tests")

# One program holds all test classes, since each program would compile and link Qt's headers again.
file(GLOB_RECURSE classes CONFIGURE_DEPENDS app/*.cpp core/*.cpp ui/*.cpp)
file(GLOB support CONFIGURE_DEPENDS support/*.cpp support/*.h)
set(fuzzTargets fuzz/targets.cpp fuzz/texttargets.cpp)
add_executable(oplens_tests ${classes} ${support} ${fuzzTargets})
set_target_properties(oplens_tests PROPERTIES AUTOMOC ON UNITY_BUILD_BATCH_SIZE 6)
target_include_directories(oplens_tests PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(oplens_tests PRIVATE OPLENS_SOURCE_DIR="${PROJECT_SOURCE_DIR}" OPLENS_PROGRAM="$<TARGET_FILE:oplens>")
target_compile_options(oplens_tests PRIVATE -O0) # Test code is quick to run and slow to optimise.
target_link_libraries(oplens_tests PRIVATE oplens_ui oplens_resources oplens_translations Qt6::DBus Qt6::Network Qt6::Svg Qt6::Test rapidcheck simdjson::simdjson SQLite3::SQLite3)
add_dependencies(oplens_tests oplens)

# Few systems offer Arm NN. Without it, the tests that run its job skip.
target_compile_definitions(oplens_tests PRIVATE OPLENS_ARMNN_JOB="${PROJECT_BINARY_DIR}/oplens_armnn_job")
find_library(ARMNN_LIBRARY armnn)
if(ARMNN_LIBRARY)
    add_executable(oplens_armnn_job support/jobs/armnnjob.cpp)
    target_link_libraries(oplens_armnn_job PRIVATE ${ARMNN_LIBRARY} Threads::Threads)
    add_dependencies(oplens_tests oplens_armnn_job)
endif()

foreach(source IN LISTS classes)
    cmake_path(GET source STEM name)
    add_test(NAME ${name} COMMAND oplens_tests ${name})
    set_tests_properties(${name} PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77
        ENVIRONMENT_MODIFICATION OPLENS_PYTHON=set:${OPLENS_PYTHON})
endforeach()

# The loader and live code, for TSan. It cannot see the locks inside Qt's libraries, so the window's tests stay out.
set_tests_properties(
    agenttest armnntest ascendtest basetest commandlinetest connectionstest digesttest followertest incompletetest
    livearmnntest livetorchtest mindsporetest openertest traceeventtest xplanetest
    PROPERTIES LABELS threads)

# Only one server on a machine can listen for Arm NN.
set_tests_properties(livearmnntest livewindowtest PROPERTIES RESOURCE_LOCK armnn)

# With -v a Python suite names what it skips, for support/summarise_run.py.
foreach(name assembly devices frameworks history launch recording)
    add_test(NAME agent${name} COMMAND ${OPLENS_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/agent/test_${name}.py -v)
    set_tests_properties(agent${name} PROPERTIES TIMEOUT 900 SKIP_RETURN_CODE 77
        ENVIRONMENT "AGENT_FOLDER=${PROJECT_BINARY_DIR}/resources/agent;CMAKE=${CMAKE_COMMAND}")
endforeach()

foreach(name data failures pictures reports tables)
    add_test(NAME export${name}
        COMMAND ${OPLENS_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/app/export/test_${name}.py $<TARGET_FILE:oplens> -v)
    set_tests_properties(export${name} PROPERTIES TIMEOUT 900)
endforeach()

add_test(NAME timetools COMMAND ${OPLENS_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/app/test_time.py $<TARGET_FILE:oplens> -v)
add_test(NAME replaytools COMMAND ${OPLENS_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/app/test_replay.py $<TARGET_FILE:oplens> -v)
set_tests_properties(timetools replaytools PROPERTIES TIMEOUT 900)

foreach(name frames manual)
    add_test(NAME ${name} COMMAND ${OPLENS_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/app/test_${name}.py $<TARGET_FILE:oplens> -v)
endforeach()

add_test(NAME platform COMMAND ${OPLENS_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/app/test_platform.py)

# What stands in for core/platform/linux is compiled here too, so that it is checked and linted.
file(GLOB_RECURSE generic CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/core/platform/generic/*.cpp)
add_library(oplens_generic OBJECT ${generic})
target_link_libraries(oplens_generic PRIVATE oplens_live)

add_test(NAME installed COMMAND ${OPLENS_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/app/test_install.py ${PROJECT_BINARY_DIR} -v)
set_tests_properties(installed PROPERTIES ENVIRONMENT CMAKE=${CMAKE_COMMAND})
add_test(NAME scripts COMMAND ${OPLENS_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/app/test_scripts.py -v)

add_test(NAME translations
    COMMAND ${OPLENS_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/app/test_translations.py $<TARGET_FILE:oplens> $<TARGET_FILE:Qt6::lupdate>)

# Only clang has libFuzzer. Other builds just compile the entry, so that it is checked and linted.
if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
    add_executable(oplens_fuzz fuzz/main.cpp ${fuzzTargets})
    target_link_options(oplens_fuzz PRIVATE -fsanitize=fuzzer)
else()
    add_library(oplens_fuzz OBJECT fuzz/main.cpp)
endif()
target_include_directories(oplens_fuzz PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(oplens_fuzz PRIVATE oplens_services)

add_subdirectory(bench)
