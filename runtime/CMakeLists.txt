navcheck_library(runtime)
target_link_libraries(navcheck_runtime PUBLIC navcheck::navmesh)

if(NAVCHECK_WITH_DETOUR)
    add_subdirectory(detour)
endif()
