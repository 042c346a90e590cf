include("${PROJECT_SOURCE_DIR}/cmake/navcheck-find-extras.cmake")
navcheck_find_importer_libraries()

navcheck_library(ingest)
target_link_libraries(navcheck_ingest PUBLIC navcheck::io
                      PRIVATE navcheck::repair nlohmann_json::nlohmann_json navcheck_extra::lua navcheck_extra::recast)
