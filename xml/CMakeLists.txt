navcheck_library(xml)
target_link_libraries(navcheck_xml PRIVATE pugixml::pugixml)
