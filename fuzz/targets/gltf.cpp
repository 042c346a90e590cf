#include "invariants.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    navcheck::fuzz::check_import(navcheck::fuzz::source_of(data, size), navcheck::Format::gltf);
    return 0;
}
