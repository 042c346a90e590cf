navcheck_library(runtime COMPONENT game)

if(NAVCHECK_WITH_DETOUR)
    add_subdirectory(detour)
endif()
