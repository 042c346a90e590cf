navcheck_library(validate)
target_link_libraries(navcheck_validate PUBLIC navcheck::navmesh)
