navcheck_library(navmesh)
target_link_libraries(navcheck_navmesh PUBLIC Boost::headers)

# base/ and geometry/ are no libraries of their own to users.
target_sources(navcheck_navmesh PRIVATE $<TARGET_OBJECTS:navcheck_base> $<TARGET_OBJECTS:navcheck_geometry>)
target_include_directories(navcheck_navmesh PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/geometry/include>")
