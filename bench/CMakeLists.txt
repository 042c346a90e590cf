find_package(benchmark CONFIG REQUIRED)

add_library(bench_levels STATIC levels.cpp)
navcheck_configure(bench_levels)
target_link_libraries(bench_levels PUBLIC navcheck::navcheck)

add_executable(bench_stages stages.cpp)
navcheck_configure(bench_stages)
target_link_libraries(bench_stages PRIVATE bench_levels benchmark::benchmark_main)
