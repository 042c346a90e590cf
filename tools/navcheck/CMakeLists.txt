navcheck_require_library(CLI11 NAVCHECK_BUILD_TOOL)

# All but main() is a library, so that tests can run the command in their own process.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/(allocation|main)\\.cpp$")
add_library(navcheck_command STATIC ${sources})
navcheck_configure(navcheck_command)
target_compile_definitions(navcheck_command PRIVATE NAVCHECK_VERSION="${PROJECT_VERSION}")
target_link_libraries(navcheck_command PUBLIC navcheck::navcheck PRIVATE $<TARGET_NAME_IF_EXISTS:CLI11::CLI11> Threads::Threads)
set_source_files_properties(command_line.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(EMSCRIPTEN)
    add_subdirectory("${PROJECT_SOURCE_DIR}/bindings/js/native" js)
    return()
endif()

add_executable(navcheck_tool allocation.cpp main.cpp)
navcheck_configure(navcheck_tool)
target_link_libraries(navcheck_tool PRIVATE navcheck_command)
set_target_properties(navcheck_tool PROPERTIES OUTPUT_NAME navcheck UNITY_BUILD OFF)
navcheck_publish(tool)
