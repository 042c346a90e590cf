include(src/view/embed_page.cmake)

navcheck_library(report COMPONENT report)
target_include_directories(navcheck_report PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")
target_compile_definitions(navcheck_report PRIVATE NAVCHECK_VERSION="${PROJECT_VERSION}")
navcheck_use_toml(navcheck_report src/read_baseline.cpp src/toml_file.cpp)
if(NOT NAVCHECK_WITH_TOML)
    set_source_files_properties(src/toml_file.cpp PROPERTIES HEADER_FILE_ONLY ON)
endif()
