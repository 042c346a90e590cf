navcheck_library(xml)
target_link_libraries(navcheck_xml PUBLIC navcheck::navmesh navcheck::io PRIVATE pugixml::pugixml)
