find_package(CLI11 CONFIG REQUIRED)
find_package(Threads REQUIRED)

# All but main() is a library, so that tests can run the command in their own process.
navcheck_compile_part(command STATIC)
target_compile_definitions(navcheck_command PRIVATE NAVCHECK_VERSION="${PROJECT_VERSION}")
target_link_libraries(navcheck_command PUBLIC navcheck::pipeline PRIVATE CLI11::CLI11 Threads::Threads)
set_source_files_properties(src/command_line.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(navcheck_tool allocation.cpp main.cpp)
navcheck_configure(navcheck_tool)
navcheck_see(navcheck_tool command)
target_link_libraries(navcheck_tool PRIVATE navcheck_command)
set_target_properties(navcheck_tool PROPERTIES OUTPUT_NAME navcheck UNITY_BUILD OFF)
navcheck_publish(tool "" core)
