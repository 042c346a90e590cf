navcheck_find_ingest_libraries()
navcheck_require_found_libraries(NAVCHECK_WITH_IMPORTERS)
find_package(nlohmann_json CONFIG REQUIRED)

navcheck_library(ingest COMPONENT ingest)
target_link_libraries(navcheck_ingest PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> navcheck_extra::lua Threads::Threads)
navcheck_use_if_on(ingest meshopt)
navcheck_use_if_on(ingest draco)
# Draco's headers define macros with common names.
set_source_files_properties(src/gltf/draco.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(NAVCHECK_WITH_ASSIMP)
    add_subdirectory(assimp)
    add_dependencies(navcheck_ingest navcheck_assimp)
endif()
