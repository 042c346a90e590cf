#include "invariants.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    navcheck::fuzz::check_engine_file(navcheck::fuzz::source_of(data, size), navcheck::Format::unity);
    return 0;
}
