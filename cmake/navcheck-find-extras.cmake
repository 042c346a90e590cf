# Lua, Recast and Detour come with no CMake package on Debian.

function(navcheck_find_plain_library name header folders libraries)
    if(TARGET navcheck_extra::${name})
        return()
    endif()
    find_path(NAVCHECK_${name}_INCLUDE_DIR ${header} PATH_SUFFIXES ${folders} REQUIRED)
    find_library(NAVCHECK_${name}_LIBRARY NAMES ${libraries} REQUIRED)
    add_library(navcheck_extra::${name} UNKNOWN IMPORTED GLOBAL)
    set_target_properties(navcheck_extra::${name} PROPERTIES
                          IMPORTED_LOCATION "${NAVCHECK_${name}_LIBRARY}"
                          INTERFACE_INCLUDE_DIRECTORIES "${NAVCHECK_${name}_INCLUDE_DIR}")
endfunction()

macro(navcheck_find_ingest_libraries)
    # Lua built as C++, so that its errors unwind destructors.
    navcheck_find_plain_library(lua lua.h "lua5.4" "lua5.4-c++;lua-c++")
    navcheck_find_plain_library(recast Recast.h recastnavigation Recast)
endmacro()

macro(navcheck_find_detour_libraries)
    navcheck_find_plain_library(detour DetourNavMesh.h recastnavigation Detour)
endmacro()
