#include "invariants.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    navcheck::fuzz::check_import(navcheck::fuzz::source_of(data, size), navcheck::Format::lua);
    return 0;
}
