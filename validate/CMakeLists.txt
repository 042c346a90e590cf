navcheck_library(validate)
find_package(Threads REQUIRED)
target_link_libraries(navcheck_validate PRIVATE Threads::Threads)
