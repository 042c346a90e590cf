navcheck_compile_part(base OBJECT)
target_link_libraries(navcheck_base PRIVATE Boost::headers)

# libc++ has no from_chars for floats.
include(CheckCXXSourceCompiles)
set(CMAKE_CXX_STANDARD 20)
check_cxx_source_compiles("#include <charconv>
    int main(int, char** text) { double value; return std::from_chars(*text, *text, value).ptr != *text; }"
    NAVCHECK_HAS_FLOAT_FROM_CHARS)
if(NOT NAVCHECK_HAS_FLOAT_FROM_CHARS)
    find_package(FastFloat CONFIG REQUIRED)
    target_link_libraries(navcheck_base PRIVATE FastFloat::fast_float)
    target_compile_definitions(navcheck_base PRIVATE NAVCHECK_WITH_FAST_FLOAT)
endif()
