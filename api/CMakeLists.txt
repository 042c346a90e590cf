navcheck_library(navcheck)
target_link_libraries(navcheck_navcheck PUBLIC navcheck::xml navcheck::validate navcheck::repair)
