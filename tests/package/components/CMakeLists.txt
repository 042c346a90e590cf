cmake_minimum_required(VERSION 3.25)
project(components LANGUAGES CXX)

find_package(navcheck CONFIG REQUIRED COMPONENTS runtime c engines OPTIONAL_COMPONENTS ingest nonsense)
if(NOT navcheck_runtime_FOUND OR navcheck_nonsense_FOUND OR NOT navcheck_ingest_FOUND STREQUAL EXPECT_INGEST)
    message(FATAL_ERROR "found: runtime ${navcheck_runtime_FOUND}, ingest ${navcheck_ingest_FOUND}")
endif()

find_package(navcheck CONFIG QUIET COMPONENTS ingest)
if((navcheck_FOUND AND NOT EXPECT_INGEST) OR (EXPECT_INGEST AND NOT navcheck_FOUND))
    message(FATAL_ERROR "with ingest required, navcheck_FOUND is ${navcheck_FOUND}")
endif()
