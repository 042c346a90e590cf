navcheck_require_library(assimp NAVCHECK_WITH_ASSIMP)

# It limits its own address space, within which no sanitizer can run.
foreach(property COMPILE_OPTIONS LINK_OPTIONS)
    get_directory_property(options ${property})
    list(FILTER options EXCLUDE REGEX "sanitize")
    set_directory_properties(PROPERTIES ${property} "${options}")
endforeach()

add_executable(navcheck_assimp main.cpp)
navcheck_configure(navcheck_assimp)
target_link_libraries(navcheck_assimp PRIVATE $<TARGET_NAME_IF_EXISTS:assimp::assimp>)
set_target_properties(navcheck_assimp PROPERTIES OUTPUT_NAME navcheck-assimp)
if(NOT CMAKE_RUNTIME_OUTPUT_DIRECTORY)
    # The command looks for it beside itself.
    set_target_properties(navcheck_assimp PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tools/navcheck")
endif()
if(NAVCHECK_INSTALL)
    install(TARGETS navcheck_assimp)
endif()
