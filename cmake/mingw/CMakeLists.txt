# The libraries that the build for Windows needs. SOURCES holds Debian's source packages, each under its name.
cmake_minimum_required(VERSION 3.25)
project(mingw_libraries LANGUAGES C CXX)

set(FMT_INSTALL ON CACHE BOOL "")
add_subdirectory("${SOURCES}/fmtlib" fmt)
add_subdirectory("${SOURCES}/pugixml" pugixml)
add_subdirectory(/usr/src/googletest googletest)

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
plain_library(lua-c++ "${headers}" ${sources})

file(GLOB sources "${SOURCES}/libzstd/lib/common/*.c" "${SOURCES}/libzstd/lib/compress/*.c"
     "${SOURCES}/libzstd/lib/decompress/*.c")
plain_library(zstd "${SOURCES}/libzstd/lib/zstd.h;${SOURCES}/libzstd/lib/zstd_errors.h" ${sources})
target_compile_definitions(zstd PRIVATE ZSTD_DISABLE_ASM)

file(GLOB sources "${SOURCES}/meshoptimizer/src/*codec.cpp" "${SOURCES}/meshoptimizer/src/vertexfilter.cpp")
plain_library(meshoptimizer "${SOURCES}/meshoptimizer/src/meshoptimizer.h" ${sources})

file(GLOB sources "${SOURCES}/libyaml/src/*.c")
plain_library(yaml "${SOURCES}/libyaml/include/yaml.h" ${sources})
target_include_directories(yaml PRIVATE "${SOURCES}/libyaml/include")
target_compile_definitions(yaml PRIVATE YAML_DECLARE_STATIC YAML_VERSION_STRING="" YAML_VERSION_MAJOR=0 YAML_VERSION_MINOR=0
                                        YAML_VERSION_PATCH=0)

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
header_package(nlohmann_json nlohmann_json::nlohmann_json nlohmann)
header_package(tomlplusplus tomlplusplus::tomlplusplus toml++)
