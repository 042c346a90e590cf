navcheck_library(repair)
target_link_libraries(navcheck_repair PUBLIC navcheck::validate)
