navcheck_compile_part(base OBJECT)
target_link_libraries(navcheck_base PRIVATE Boost::headers)
