# Just what a game needs to open a baked mesh and query it: navcheck::runtime with open_baked(), and navcheck::query.
# It needs no other library, and takes the flags of the project that it is part of, -fno-exceptions and -fno-rtti too.

file(GLOB_RECURSE sources CONFIGURE_DEPENDS query/src/*.cpp)
add_library(navcheck_game STATIC ${sources} ${navcheck_game_sources} geometry/src/geometry.cpp geometry/src/box_tree.cpp)
navcheck_set_flags(navcheck_game)
navcheck_see(navcheck_game query)
navcheck_see(navcheck_game runtime)
target_include_directories(navcheck_game PRIVATE query/src
                           PUBLIC geometry/include navmesh/include query/include runtime/include)
add_library(navcheck::runtime ALIAS navcheck_game)
add_library(navcheck::query ALIAS navcheck_game)
