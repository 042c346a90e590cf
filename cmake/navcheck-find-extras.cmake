# Lua and Detour come with no CMake package on Debian, and those of the other libraries differ from system to system.

# Makes the target navcheck_extra::<name> or, if it is not installed, adds the name to navcheck_missing_libraries.
function(navcheck_find_plain_library name header folders libraries)
    if(TARGET navcheck_extra::${name})
        return()
    endif()
    find_path(NAVCHECK_${name}_INCLUDE_DIR ${header} PATH_SUFFIXES ${folders})
    find_library(NAVCHECK_${name}_LIBRARY NAMES ${libraries})
    if(NOT NAVCHECK_${name}_INCLUDE_DIR OR NOT NAVCHECK_${name}_LIBRARY)
        set(navcheck_missing_libraries ${navcheck_missing_libraries} ${name} PARENT_SCOPE)
        return()
    endif()
    add_library(navcheck_extra::${name} UNKNOWN IMPORTED GLOBAL)
    set_target_properties(navcheck_extra::${name} PROPERTIES
                          IMPORTED_LOCATION "${NAVCHECK_${name}_LIBRARY}"
                          INTERFACE_INCLUDE_DIRECTORIES "${NAVCHECK_${name}_INCLUDE_DIR}")
endfunction()

macro(navcheck_find_ingest_libraries)
    # Lua built as C++, so that its errors unwind destructors.
    navcheck_find_plain_library(lua lua.h "lua5.4" "lua5.4-c++;lua-c++")
    find_package(Threads REQUIRED)
endmacro()

macro(navcheck_find_detour_libraries)
    navcheck_find_plain_library(detour DetourNavMesh.h recastnavigation Detour)
endmacro()

macro(navcheck_find_zstd_libraries)
    navcheck_find_plain_library(zstd zstd.h "" zstd)
endmacro()

macro(navcheck_find_meshopt_libraries)
    navcheck_find_plain_library(meshopt meshoptimizer.h "" meshoptimizer)
endmacro()

macro(navcheck_find_draco_libraries)
    # Loading the shared library would add over a millisecond to every start.
    navcheck_find_plain_library(draco draco/compression/decode.h "" "libdraco.a;draco")
endmacro()

macro(navcheck_find_toml_libraries)
    find_package(tomlplusplus CONFIG QUIET)
    if(NOT tomlplusplus_FOUND)
        list(APPEND navcheck_missing_libraries toml++)
    endif()
endmacro()

macro(navcheck_require_found_libraries option)
    if(navcheck_missing_libraries)
        message(FATAL_ERROR "Not found: ${navcheck_missing_libraries}. Install that, or pass -D${option}=OFF.")
    endif()
endmacro()
