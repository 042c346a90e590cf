# navcheck::navcheck. Each folder of layers.cmake is compiled as the object library navcheck_in_<folder>.

find_package(Boost 1.74 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(pugixml CONFIG REQUIRED)
find_package(Threads REQUIRED)
if(Boost_VERSION VERSION_LESS 1.81 AND CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    # It would use std::unary_function, which libc++ has dropped.
    add_compile_definitions(BOOST_NO_CXX98_FUNCTION_BASE)
endif()
if(NAVCHECK_PRECOMPILE)
    navcheck_precompile_headers()
endif()

# The sources that a build leaves out, as regular expressions.
set(left_out "^api/c/" "^formats/assimp/program/")
if(NOT NAVCHECK_WITH_IMPORTERS)
    list(APPEND left_out "^formats/gltf/(accessors|container|draco|gltf_builder|instances|json_node|meshopt|node_properties|scene|support|write_gltf)"
         "^formats/lua/lua_")
endif()
if(NOT NAVCHECK_WITH_TOML)
    list(APPEND left_out "/toml_file.cpp$")
endif()
list(JOIN left_out "|" left_out)

add_library(navcheck_navcheck)
navcheck_set_flags(navcheck_navcheck)
navcheck_publish(navcheck)
set_target_properties(navcheck_navcheck PROPERTIES OUTPUT_NAME navcheck_cpp WINDOWS_EXPORT_ALL_SYMBOLS ON)
# Only <navcheck/face_graph.hpp> needs Boost in a user's project.
target_link_libraries(navcheck_navcheck PUBLIC navcheck::runtime Boost::headers
                                        PRIVATE fmt::fmt pugixml::pugixml Threads::Threads ${CMAKE_DL_LIBS})

set(folders ${navcheck_layers})
# The runtime has all of the first, and the second is the command.
list(REMOVE_ITEM folders query tools)
foreach(folder IN LISTS folders)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" ${folder}/*.cpp)
    list(FILTER sources EXCLUDE REGEX "${left_out}")
    list(REMOVE_ITEM sources ${navcheck_runtime_sources})
    add_library(navcheck_in_${folder} OBJECT ${sources})
    navcheck_configure(navcheck_in_${folder})
    target_link_libraries(navcheck_in_${folder} PRIVATE Boost::headers)
    target_sources(navcheck_navcheck PRIVATE $<TARGET_OBJECTS:navcheck_in_${folder}>)
    # Watching each comparison lets a fuzzer guess the words and numbers of a format. Elsewhere it only costs time.
    if(NAVCHECK_BUILD_FUZZERS AND NOT folder MATCHES "^(base|xml|formats|report)$")
        target_compile_options(navcheck_in_${folder} PRIVATE -fno-sanitize-coverage=trace-cmp)
    endif()
endforeach()

# If an option is on, gives its library to some folders, and defines the option's name in their code.
function(navcheck_use option library)
    if(NOT ${option})
        return()
    endif()
    navcheck_require_library(${library} ${option})
    foreach(folder IN LISTS ARGN)
        target_link_libraries(navcheck_in_${folder} PRIVATE $<TARGET_NAME_IF_EXISTS:${navcheck_library}>)
        target_compile_definitions(navcheck_in_${folder} PRIVATE ${option})
    endforeach()
    # That one is only headers, so users do not need it.
    if(TARGET ${navcheck_library} AND NOT library STREQUAL "nlohmann_json")
        target_link_libraries(navcheck_navcheck PRIVATE ${navcheck_library})
        set_property(GLOBAL APPEND PROPERTY navcheck_linked_libraries ${library})
    endif()
endfunction()
navcheck_use(NAVCHECK_WITH_IMPORTERS lua formats)
navcheck_use(NAVCHECK_WITH_IMPORTERS nlohmann_json formats report)
navcheck_use(NAVCHECK_WITH_MESHOPT meshopt formats)
navcheck_use(NAVCHECK_WITH_DRACO draco formats)
navcheck_use(NAVCHECK_WITH_ZSTD zstd formats)
navcheck_use(NAVCHECK_WITH_YAML yaml formats)
navcheck_use(NAVCHECK_WITH_TOML tomlplusplus report api)
if(NAVCHECK_WITH_ASSIMP)
    add_subdirectory(formats/assimp/program)
    add_dependencies(navcheck_navcheck navcheck_assimp)
endif()

target_link_libraries(navcheck_in_xml PRIVATE pugixml::pugixml)

include(report/view/embed_page.cmake)
target_include_directories(navcheck_in_report PRIVATE "${PROJECT_BINARY_DIR}/generated")
target_compile_definitions(navcheck_in_report PRIVATE NAVCHECK_VERSION="${PROJECT_VERSION}")

# libc++ has no from_chars for floats.
include(CheckCXXSourceCompiles)
block()
    set(CMAKE_CXX_STANDARD 20)
    check_cxx_source_compiles("#include <charconv>
        int main(int, char** text) { double value; return std::from_chars(*text, *text, value).ptr != *text; }"
        NAVCHECK_HAS_FLOAT_FROM_CHARS)
endblock()
if(NOT NAVCHECK_HAS_FLOAT_FROM_CHARS)
    find_package(FastFloat CONFIG REQUIRED)
    target_link_libraries(navcheck_in_base PRIVATE FastFloat::fast_float)
    target_compile_definitions(navcheck_in_base PRIVATE NAVCHECK_WITH_FAST_FLOAT)
endif()

# GCC reports reads past the end when Boost's small_vector is moved, in a branch that cannot be taken.
foreach(folder geometry repair compare)
    target_compile_options(navcheck_in_${folder} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-stringop-overread>)
endforeach()

# Draco's headers and windows.h define macros with common names, so their users stay out of a unity build.
set_source_files_properties(formats/gltf/draco.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_source_files_properties(base/platform_windows.cpp base/child_process.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION "${WIN32}")
# Debian's toml++ is built for libstdc++, so with libc++ one source has to hold its code.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND CMAKE_CXX_FLAGS MATCHES "-stdlib=libc")
    set_source_files_properties(report/toml_file.cpp PROPERTIES COMPILE_DEFINITIONS TOML_IMPLEMENTATION)
endif()
