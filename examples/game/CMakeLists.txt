# A game that has no exceptions and no other library. With NAVCHECK_SOURCE it builds navcheck's part under its own flags,
# and otherwise it takes an installed one.
cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES CXX)

add_compile_options("$<IF:$<CXX_COMPILER_ID:MSVC>,/EHs-c-;/GR-,-fno-exceptions;-fno-rtti>")
if(NAVCHECK_SOURCE)
    set(NAVCHECK_GAME_ONLY ON)
    add_subdirectory("${NAVCHECK_SOURCE}" navcheck)
else()
    find_package(navcheck CONFIG REQUIRED COMPONENTS runtime)
endif()

add_executable(game game.cpp)
target_link_libraries(game PRIVATE navcheck::runtime)
