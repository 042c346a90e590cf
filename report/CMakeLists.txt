include(src/view/embed_page.cmake)

navcheck_library(report COMPONENT report)
target_include_directories(navcheck_report PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")
target_compile_definitions(navcheck_report PRIVATE NAVCHECK_VERSION="${PROJECT_VERSION}")
navcheck_use_toml(navcheck_report src/read_baseline.cpp src/toml_file.cpp)
if(NOT NAVCHECK_WITH_TOML)
    set_source_files_properties(src/toml_file.cpp PROPERTIES HEADER_FILE_ONLY ON)
endif()
# Debian's toml++ is built for libstdc++, so with libc++ one source has to hold its code.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND CMAKE_CXX_FLAGS MATCHES "-stdlib=libc")
    set_source_files_properties(src/toml_file.cpp PROPERTIES COMPILE_DEFINITIONS TOML_IMPLEMENTATION)
endif()
