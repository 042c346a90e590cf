navcheck_library(io)
target_link_libraries(navcheck_io PUBLIC navcheck::navmesh)
