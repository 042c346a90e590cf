# navcheck::runtime is what a game needs to open a baked mesh and query it. It uses no other library, and with
# NAVCHECK_GAME_ONLY it takes the flags of the project that it is part of, -fno-exceptions and -fno-rtti too.

file(GLOB navcheck_runtime_sources CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" query/*.cpp)
list(APPEND navcheck_runtime_sources base/result.cpp geometry/box_tree.cpp geometry/geometry.cpp
     navmesh/face_search.cpp navmesh/fans.cpp formats/navbin/open_baked.cpp)

add_library(navcheck_runtime ${navcheck_runtime_sources})
navcheck_set_flags(navcheck_runtime)
navcheck_publish(runtime)
set_target_properties(navcheck_runtime PROPERTIES WINDOWS_EXPORT_ALL_SYMBOLS ON)
if(NAVCHECK_BUILD_FUZZERS)
    target_compile_options(navcheck_runtime PRIVATE -fno-sanitize-coverage=trace-cmp)
endif()
