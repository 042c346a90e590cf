#include "invariants.hpp"
#include "xml/xml.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace navcheck;
    const Result<Document> document = read_tok(fuzz::source_of(data, size));
    if (document) {
        fuzz::check_document(*document);
        fuzz::check_round_trip(*document);
    } else {
        fuzz::check_failure(document.failure());
        fuzz::require(document.failure().place.offset.value_or(0) <= size, "an error's offset is in the file");
    }
    return 0;
}
