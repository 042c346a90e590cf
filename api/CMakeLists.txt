navcheck_library(navcheck)
set_target_properties(navcheck_navcheck PROPERTIES OUTPUT_NAME navcheck_api)

add_subdirectory(pipeline)
add_subdirectory(c)
