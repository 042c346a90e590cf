#include "xml/xml.hpp"
#include "invariants.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace navcheck;
    const Result<Document> document = read_xml(fuzz::source_of(data, size));
    if (!document) {
        fuzz::check_failure(document.failure());
        return 0;
    }
    fuzz::check_document(*document);
    fuzz::check_round_trip(*document);
    for (const Finding& finding : validate(*document).findings) {
        fuzz::require(finding.place.line != 0, "a finding in XML has a line");
    }
    return 0;
}
