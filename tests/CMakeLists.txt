find_package(GTest CONFIG REQUIRED)
find_package(rapidcheck CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
include(GoogleTest)

navcheck_find_plain_library(recast Recast.h recastnavigation Recast)
navcheck_find_draco_libraries()
navcheck_find_meshopt_libraries()
navcheck_require_found_libraries(NAVCHECK_BUILD_TESTS)

file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
list(FILTER sources EXCLUDE REGEX "/(layers|allocations)/[^/]*$")
if(NOT UNIX)
    list(FILTER sources EXCLUDE REGEX "/posix/[^/]*$")
endif()
add_executable(navcheck_tests ${sources})
navcheck_configure_check(navcheck_tests)
set_source_files_properties(ingest/compression_test.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(navcheck_tests PRIVATE fuzz_invariants navcheck_command GTest::gmock pugixml::pugixml navcheck_extra::detour navcheck_extra::recast navcheck_extra::draco navcheck_extra::meshopt rapidcheck nlohmann_json::nlohmann_json)
target_compile_definitions(navcheck_tests PRIVATE
    NAVCHECK_TOOL="$<TARGET_FILE:navcheck_tool>" NAVCHECK_ROOT="${PROJECT_SOURCE_DIR}")
# Optimising the tests themselves costs minutes and saves seconds.
set_target_properties(navcheck_tests PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
if(NOT MSVC)
    target_compile_options(navcheck_tests PRIVATE -O0 -Wno-conversion -Wno-sign-conversion -Wno-missing-field-initializers)
endif()
add_dependencies(navcheck_tests navcheck_tool)
gtest_discover_tests(navcheck_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 300)

add_executable(warm_queries_test allocations/warm_queries_test.cpp)
navcheck_configure_check(warm_queries_test)
target_link_libraries(warm_queries_test PRIVATE fuzz_invariants GTest::gtest_main)
if(NOT MSVC)
    target_compile_options(warm_queries_test PRIVATE -Wno-sign-conversion $<$<CXX_COMPILER_ID:GNU>:-Wno-mismatched-new-delete>)
endif()
add_test(NAME WarmQueries.AllocateNothing COMMAND warm_queries_test)

add_library(layers_probe OBJECT layers/xml_probe.cpp)
target_include_directories(layers_probe PRIVATE $<TARGET_PROPERTY:navcheck_xml,INCLUDE_DIRECTORIES>)

add_test(NAME Golden.Reports
         COMMAND "${CMAKE_COMMAND}" "-DTOOL=$<TARGET_FILE:navcheck_tool>" -P "${CMAKE_CURRENT_SOURCE_DIR}/golden/compare.cmake")

add_subdirectory(promises)

add_executable(rules_doc ../scripts/rules_doc.cpp)
navcheck_configure_check(rules_doc)
target_link_libraries(rules_doc PRIVATE navcheck::navcheck)
if(UNIX)
    add_test(NAME Docs.RulesPageIsCurrent
             COMMAND "${PROJECT_SOURCE_DIR}/scripts/update-rules-doc" --check "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
endif()

add_executable(c_interface_test c/c_interface_test.c)
set_target_properties(c_interface_test PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF COMPILE_WARNING_AS_ERROR ${NAVCHECK_STRICT})
if(NOT MSVC)
    target_compile_options(c_interface_test PRIVATE -Wall -Wextra -pedantic)
endif()
target_link_libraries(c_interface_test PRIVATE navcheck::c)
add_test(NAME CInterface.FromC99 COMMAND c_interface_test)
# Python cannot load a library that needs a sanitizer's runtime.
if(NOT NAVCHECK_SANITIZE)
    find_package(Python3 REQUIRED)
    add_test(NAME CInterface.FromPython COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/c/ctypes_test.py"
                                                "$<TARGET_FILE:navcheck_c>" "${PROJECT_SOURCE_DIR}/examples")
endif()
