find_package(CLI11 CONFIG REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(navcheck_tool ${sources})
navcheck_configure(navcheck_tool)
set_target_properties(navcheck_tool PROPERTIES OUTPUT_NAME navcheck)
target_compile_definitions(navcheck_tool PRIVATE NAVCHECK_VERSION="${PROJECT_VERSION}")
target_link_libraries(navcheck_tool PRIVATE navcheck_any_format CLI11::CLI11)
set_source_files_properties(command_line.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
