navcheck_library(io)
target_link_libraries(navcheck_io PRIVATE ${CMAKE_DL_LIBS})
# windows.h defines macros with common names.
set_source_files_properties(src/platform_windows.cpp src/child_process.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION "${WIN32}")
