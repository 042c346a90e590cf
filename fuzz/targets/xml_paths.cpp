#include "invariants.hpp"
#include "same_reading.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace navcheck;
    const std::string outcome = fuzz::compare_xml_paths(fuzz::source_of(data, size));
    fuzz::require(outcome == "same" || outcome == "handed over", outcome.c_str());
    return 0;
}
