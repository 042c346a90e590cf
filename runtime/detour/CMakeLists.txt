include("${PROJECT_SOURCE_DIR}/cmake/navcheck-find-extras.cmake")
navcheck_find_detour_libraries()
navcheck_require_found_libraries(NAVCHECK_WITH_DETOUR)

navcheck_library(detour COMPONENT detour)
target_link_libraries(navcheck_detour PRIVATE navcheck_extra::detour)
