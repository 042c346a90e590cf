# No library of its own to users: it is a part of navcheck::pipeline.
navcheck_compile_part(compare OBJECT)
target_link_libraries(navcheck_compare PRIVATE navcheck::query)
# GCC reports reads past the end when Boost's small_vector is moved, in a branch that cannot be taken.
target_compile_options(navcheck_compare PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-stringop-overread>)
