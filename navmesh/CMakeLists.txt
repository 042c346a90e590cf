navcheck_library(navmesh COMPONENT game)
# Only <navcheck/face_graph.hpp> needs Boost in a user's project.
target_link_libraries(navcheck_navmesh PUBLIC $<BUILD_INTERFACE:Boost::headers>
                                              $<INSTALL_INTERFACE:$<TARGET_NAME_IF_EXISTS:Boost::headers>>)

# base/ and geometry/ are no libraries of their own to users.
target_sources(navcheck_navmesh PRIVATE $<TARGET_OBJECTS:navcheck_base> $<TARGET_OBJECTS:navcheck_geometry>)
target_include_directories(navcheck_navmesh PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/geometry/include>")
