# Fails to configure or build if a released CMake target, header or C symbol is gone. It builds as part of the tests,
# and on its own against an installed navcheck.
cmake_minimum_required(VERSION 3.25)
project(navcheck_promises LANGUAGES C CXX)

if(NOT TARGET navcheck::navcheck)
    find_package(navcheck CONFIG REQUIRED COMPONENTS ingest detour engines report pipeline)
endif()

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS released.txt)
foreach(kind target header symbol)
    file(STRINGS released.txt ${kind}s REGEX "^${kind} ")
    list(TRANSFORM ${kind}s REPLACE "^${kind} " "")
endforeach()

foreach(target IN LISTS targets)
    if(NOT TARGET ${target})
        message(SEND_ERROR "the released target ${target} is gone")
    endif()
endforeach()
list(REMOVE_ITEM targets navcheck::tool)

list(TRANSFORM headers REPLACE "(.+)" "#include <\\1>")
list(JOIN headers "\n" includes)
list(TRANSFORM symbols REPLACE "(.+)" "    reinterpret_cast<void (*)()>(&\\1),")
list(JOIN symbols "\n" uses)
file(CONFIGURE OUTPUT released.cpp @ONLY
     CONTENT "@includes@\n\nvoid (*volatile kept[])() = {\n@uses@\n};\n\nint main() {}\n")
add_executable(released_names "${CMAKE_CURRENT_BINARY_DIR}/released.cpp")
target_link_libraries(released_names PRIVATE ${targets})
set_target_properties(released_names PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
