find_package(benchmark CONFIG REQUIRED)

add_library(bench_levels STATIC levels.cpp)
navcheck_configure(bench_levels)
target_link_libraries(bench_levels PUBLIC navcheck_any_format)

add_executable(bench_stages stages.cpp ../tests/support/level_writers.cpp)
navcheck_configure(bench_stages)
target_link_libraries(bench_stages PRIVATE bench_levels benchmark::benchmark_main)
