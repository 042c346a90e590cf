navcheck_library(runtime)

if(NAVCHECK_WITH_DETOUR)
    add_subdirectory(detour)
endif()
