#include "invariants.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace navcheck;
    fuzz::check_document({fuzz::mesh_from({data, size})});
    return 0;
}
