# Finds the libraries that navcheck links, for its own build and for a project that links the installed one.

# Makes the target navcheck_extra::<name> if the library is installed. Lua and Recast come with no CMake package on
# Debian, and those of the other libraries differ from system to system.
function(navcheck_find_plain_library name header folders libraries)
    if(TARGET navcheck_extra::${name})
        return()
    endif()
    find_path(NAVCHECK_${name}_INCLUDE_DIR ${header} PATH_SUFFIXES ${folders})
    find_library(NAVCHECK_${name}_LIBRARY NAMES ${libraries})
    if(NAVCHECK_${name}_INCLUDE_DIR AND NAVCHECK_${name}_LIBRARY)
        add_library(navcheck_extra::${name} UNKNOWN IMPORTED GLOBAL)
        set_target_properties(navcheck_extra::${name} PROPERTIES
            IMPORTED_LOCATION "${NAVCHECK_${name}_LIBRARY}"
            INTERFACE_INCLUDE_DIRECTORIES "${NAVCHECK_${name}_INCLUDE_DIR}")
    endif()
endfunction()

# Looks for one library by our name for it. Sets navcheck_library to its target, and navcheck_package to the name of
# its package on Debian.
macro(navcheck_find_library name)
    set(navcheck_library navcheck_extra::${name})
    if("${name}" STREQUAL "lua")
        set(navcheck_package liblua5.4-dev)
        # Lua built as C++, so that its errors unwind destructors.
        navcheck_find_plain_library(lua lua.h "lua5.4" "lua5.4-c++;lua-c++")
    elseif("${name}" STREQUAL "detour")
        set(navcheck_package librecast-dev)
        navcheck_find_plain_library(detour DetourNavMesh.h recastnavigation Detour)
    elseif("${name}" STREQUAL "recast")
        set(navcheck_package librecast-dev)
        navcheck_find_plain_library(recast Recast.h recastnavigation Recast)
    elseif("${name}" STREQUAL "zstd")
        set(navcheck_package libzstd-dev)
        navcheck_find_plain_library(zstd zstd.h "" zstd)
    elseif("${name}" STREQUAL "yaml")
        set(navcheck_package libyaml-dev)
        navcheck_find_plain_library(yaml yaml.h "" yaml)
    elseif("${name}" STREQUAL "meshopt")
        set(navcheck_package libmeshoptimizer-dev)
        navcheck_find_plain_library(meshopt meshoptimizer.h "" meshoptimizer)
    elseif("${name}" STREQUAL "draco")
        set(navcheck_package libdraco-dev)
        # Loading the shared library would add over a millisecond to every start.
        navcheck_find_plain_library(draco draco/compression/decode.h "" "libdraco.a;draco")
    elseif("${name}" STREQUAL "assimp")
        set(navcheck_package libassimp-dev)
        # Only its package knows the library's name, which has the compiler's in it, and what a static one needs.
        set(navcheck_library assimp::assimp)
        find_package(assimp CONFIG QUIET)
    elseif("${name}" STREQUAL "nlohmann_json")
        set(navcheck_package nlohmann-json3-dev)
        set(navcheck_library nlohmann_json::nlohmann_json)
        find_package(nlohmann_json CONFIG QUIET)
    elseif("${name}" STREQUAL "tomlplusplus")
        set(navcheck_package libtomlplusplus-dev)
        set(navcheck_library tomlplusplus::tomlplusplus)
        find_package(tomlplusplus CONFIG QUIET)
    elseif("${name}" STREQUAL "CLI11")
        set(navcheck_package libcli11-dev)
        set(navcheck_library CLI11::CLI11)
        find_package(CLI11 CONFIG QUIET)
    endif()
endmacro()

# The same for a library that an option needs. If it is missing the configuration fails, after it has named them all.
macro(navcheck_require_library name option)
    navcheck_find_library(${name})
    if(NOT TARGET ${navcheck_library})
        message(SEND_ERROR "${name} was not found. Install it (${navcheck_package} on Debian), or pass -D${option}=OFF.")
    endif()
endmacro()
