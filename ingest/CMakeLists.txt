navcheck_find_ingest_libraries()
navcheck_require_found_libraries(NAVCHECK_WITH_IMPORTERS)
find_package(nlohmann_json CONFIG REQUIRED)

navcheck_library(ingest COMPONENT ingest)
target_link_libraries(navcheck_ingest PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> navcheck_extra::lua Threads::Threads)
