navcheck_library(xml)
find_package(Threads REQUIRED)
target_link_libraries(navcheck_xml PRIVATE pugixml::pugixml Threads::Threads)
