navcheck_library(runtime COMPONENT game)
# A game links only this, which must not share an object with code that needs fmt.
set_source_files_properties(src/open_baked.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(NAVCHECK_WITH_DETOUR)
    add_subdirectory(detour)
endif()
