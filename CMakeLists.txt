cmake_minimum_required(VERSION 3.25)
project(navcheck VERSION 1.0.0 LANGUAGES C CXX
        DESCRIPTION "A validator and ingestion library for navigation meshes")

option(NAVCHECK_BUILD_TOOL "Build the navcheck command" ON)
option(NAVCHECK_BUILD_TESTS "Build the tests" OFF)
option(NAVCHECK_BUILD_FUZZERS "Build the libFuzzer targets (clang only)" OFF)
option(NAVCHECK_STRICT "Make compiler warnings errors" OFF)
set(NAVCHECK_SANITIZE "" CACHE STRING "Sanitizers, as for -fsanitize=")

include(cmake/targets.cmake)

find_package(Boost 1.74 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(pugixml CONFIG REQUIRED)

add_subdirectory(navmesh)
add_subdirectory(io)
add_subdirectory(xml)
add_subdirectory(validate)
add_subdirectory(api)

if(NAVCHECK_BUILD_TOOL)
    add_subdirectory(tools/navcheck)
endif()
if(NAVCHECK_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(NAVCHECK_BUILD_TESTS OR NAVCHECK_BUILD_FUZZERS)
    add_subdirectory(fuzz)
endif()
