navcheck_library(pipeline COMPONENT pipeline)
navcheck_use_toml(navcheck_pipeline src/read_config.cpp src/configuration.cpp)
target_compile_definitions(navcheck_pipeline PRIVATE $<$<BOOL:${NAVCHECK_WITH_IMPORTERS}>:NAVCHECK_WITH_IMPORTERS>
                                                     $<$<BOOL:${NAVCHECK_WITH_DETOUR}>:NAVCHECK_WITH_DETOUR>)
target_sources(navcheck_pipeline PRIVATE $<TARGET_OBJECTS:navcheck_compare>)
find_package(Threads REQUIRED)
target_link_libraries(navcheck_pipeline PRIVATE Threads::Threads)
