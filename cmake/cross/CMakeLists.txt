# The libraries that the builds for Windows and for WebAssembly need.
# SOURCES holds Debian's source packages, each under its name.
cmake_minimum_required(VERSION 3.25)
project(cross_libraries LANGUAGES C CXX)

set(FMT_INSTALL ON CACHE BOOL "")
add_subdirectory("${SOURCES}/fmtlib" fmt)
add_subdirectory("${SOURCES}/pugixml" pugixml)
if(WIN32)
    add_subdirectory(/usr/src/googletest googletest)
endif()

# Its name is the one that navcheck looks for.
function(plain_library name headers)
    add_library(${name} STATIC ${ARGN})
    set_target_properties(${name} PROPERTIES UNITY_BUILD OFF)
    install(TARGETS ${name})
    install(FILES ${headers} TYPE INCLUDE)
endfunction()

file(GLOB sources "${SOURCES}/lua5.4/src/*.c")
list(FILTER sources EXCLUDE REGEX "/luac?\\.c$")
set_source_files_properties(${sources} PROPERTIES LANGUAGE CXX)
file(GLOB headers "${SOURCES}/lua5.4/src/lua*.h*" "${SOURCES}/lua5.4/src/lauxlib.h")
# Debian's Lua asks for a header that names a folder of modules, which we never load.
file(CONFIGURE OUTPUT lua5.4-deb-multiarch.h CONTENT "#define DEB_HOST_MULTIARCH \"\"\n")
plain_library(lua-c++ "${headers};${PROJECT_BINARY_DIR}/lua5.4-deb-multiarch.h" ${sources})
target_include_directories(lua-c++ PRIVATE "${PROJECT_BINARY_DIR}")

file(GLOB sources "${SOURCES}/libzstd/lib/common/*.c" "${SOURCES}/libzstd/lib/compress/*.c"
     "${SOURCES}/libzstd/lib/decompress/*.c")
plain_library(zstd "${SOURCES}/libzstd/lib/zstd.h;${SOURCES}/libzstd/lib/zstd_errors.h" ${sources})
target_compile_definitions(zstd PRIVATE ZSTD_DISABLE_ASM)
if(EMSCRIPTEN)
    # These are Zstandard's own switches for a small build. What it writes stays the same.
    target_compile_definitions(zstd PRIVATE ZSTD_NO_INLINE HUF_FORCE_DECOMPRESS_X1 ZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT)
endif()

file(GLOB sources "${SOURCES}/meshoptimizer/src/*codec.cpp" "${SOURCES}/meshoptimizer/src/vertexfilter.cpp")
plain_library(meshoptimizer "${SOURCES}/meshoptimizer/src/meshoptimizer.h" ${sources})

file(GLOB sources "${SOURCES}/libyaml/src/*.c")
plain_library(yaml "${SOURCES}/libyaml/include/yaml.h" ${sources})
target_include_directories(yaml PRIVATE "${SOURCES}/libyaml/include")
target_compile_definitions(yaml PRIVATE YAML_DECLARE_STATIC YAML_VERSION_STRING="" YAML_VERSION_MAJOR=0 YAML_VERSION_MINOR=0
                                        YAML_VERSION_PATCH=0)

if(EMSCRIPTEN)
    # Only the decoder of meshes, which is all that glTF uses. Draco's own build takes five times as long.
    set(draco "${SOURCES}/draco/src/draco")
    file(GLOB_RECURSE sources "${draco}/attributes/*.cc" "${draco}/compression/*.cc" "${draco}/core/*.cc" "${draco}/mesh/*.cc"
         "${draco}/metadata/*.cc" "${draco}/point_cloud/*.cc")
    list(FILTER sources EXCLUDE REGEX "/[^/]*(encod|_test|kd_tree|points_tree|builder|cleanup|splitter|stripifier)[^/]*$")
    plain_library(draco "" ${sources})
    set_target_properties(draco PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
    set(features MESH_COMPRESSION NORMAL_ENCODING STANDARD_EDGEBREAKER PREDICTIVE_EDGEBREAKER)
    list(TRANSFORM features REPLACE ".+" "#define DRACO_\\0_SUPPORTED\n")
    string(JOIN "" features ${features})
    file(CONFIGURE OUTPUT features/draco/draco_features.h CONTENT "${features}")
    target_include_directories(draco PRIVATE "${draco}/.." "${PROJECT_BINARY_DIR}/features")
    install(DIRECTORY "${draco}" "${PROJECT_BINARY_DIR}/features/draco" TYPE INCLUDE FILES_MATCHING PATTERN "*.h")
endif()

# These are only headers, and Debian's own serve. Its CMake packages would bring all of /usr/include with them.
function(header_package package target folder)
    file(MAKE_DIRECTORY "${CMAKE_INSTALL_PREFIX}/include")
    file(CREATE_LINK "/usr/include/${folder}" "${CMAKE_INSTALL_PREFIX}/include/${folder}" SYMBOLIC)
    set(config "${CMAKE_INSTALL_PREFIX}/lib/cmake/${package}/${package}Config")
    file(CONFIGURE OUTPUT "${config}Version.cmake" CONTENT "set(PACKAGE_VERSION_COMPATIBLE TRUE)\n")
    file(CONFIGURE OUTPUT "${config}.cmake" CONTENT "if(NOT TARGET ${target})
    add_library(${target} INTERFACE IMPORTED GLOBAL)
    target_include_directories(${target} INTERFACE \"${CMAKE_INSTALL_PREFIX}/include\")
endif()\n")
endfunction()
header_package(Boost Boost::headers boost)
header_package(CLI11 CLI11::CLI11 CLI)
header_package(FastFloat FastFloat::fast_float fast_float)
header_package(nlohmann_json nlohmann_json::nlohmann_json nlohmann)
header_package(tomlplusplus tomlplusplus::tomlplusplus toml++)
