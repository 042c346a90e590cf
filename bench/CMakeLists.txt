find_package(benchmark CONFIG REQUIRED)

add_library(bench_levels STATIC compare.cpp levels.cpp)
navcheck_configure_check(bench_levels)
target_link_libraries(bench_levels PUBLIC navcheck::navcheck)

add_executable(bench_stages stages.cpp ../tests/support/level_writers.cpp)
navcheck_configure_check(bench_stages)
target_link_libraries(bench_stages PRIVATE bench_levels benchmark::benchmark_main)

add_executable(bench_generate generate.cpp)
navcheck_configure_check(bench_generate)
target_link_libraries(bench_generate PRIVATE bench_levels)

find_path(OPENMESH_INCLUDE_DIR OpenMesh/Core/System/config.h REQUIRED)
find_library(OPENMESH_LIBRARY OpenMeshCore REQUIRED)
find_package(tinyobjloader CONFIG REQUIRED)
add_executable(bench_peer peer.cpp)
target_include_directories(bench_peer SYSTEM PRIVATE "${OPENMESH_INCLUDE_DIR}")
target_compile_features(bench_peer PRIVATE cxx_std_17)
target_link_libraries(bench_peer PRIVATE pugixml::pugixml tinyobjloader::tinyobjloader "${OPENMESH_LIBRARY}")

navcheck_require_library(detour NAVCHECK_BUILD_BENCHMARKS)
add_executable(bench_routes routes.cpp)
navcheck_configure_check(bench_routes)
target_link_libraries(bench_routes PRIVATE bench_levels navcheck_extra::detour)

navcheck_require_library(recast NAVCHECK_BUILD_BENCHMARKS)
add_executable(bench_floors floors.cpp recast_bake.cpp ../fuzz/courses.cpp)
navcheck_configure_check(bench_floors)
target_link_libraries(bench_floors PRIVATE bench_levels navcheck_extra::recast navcheck_extra::detour)

add_executable(bench_unity unity.cpp ../tests/support/unity_files.cpp)
navcheck_configure_check(bench_unity)
target_link_libraries(bench_unity PRIVATE bench_levels)

add_executable(bench_tiles tiles.cpp)
navcheck_configure_check(bench_tiles)
target_link_libraries(bench_tiles PRIVATE bench_levels navcheck_extra::detour)
