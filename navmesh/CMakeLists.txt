navcheck_library(navmesh)
target_link_libraries(navcheck_navmesh PUBLIC Boost::headers)
