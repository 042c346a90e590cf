#include "same_reading.hpp"
#include "base/refusal.hpp"
#include "navmesh/origins.hpp"
#include "xml/xml.hpp"

#include <navcheck/validate.hpp>

#include <algorithm>

namespace navcheck::fuzz {

std::string compare_xml_paths(const Source& source) {
    // An input is tried one way, so that a fuzzer is not slowed. One more blank gives it the other.
    const std::optional<Document> fast = read_xml_streaming(source, source.size() % 2 == 0);
    if (!fast) {
        return "handed over";
    }
    const Result<Document> whole = guarded([&] { return read_xml_whole(source); });
    if (!whole) {
        return "only the streaming path accepts it";
    }
    const auto same_element = [](const Element& a, const Element& b) {
        return a.name == b.name && a.attributes == b.attributes && a.text == b.text && a.depth == b.depth &&
               a.offset == b.offset;
    };
    if (fast->mesh != whole->mesh || fast->extra_attributes != whole->extra_attributes ||
        fast->quirks != whole->quirks || !std::ranges::equal(fast->tree.elements, whole->tree.elements, same_element)) {
        return "the documents differ";
    }
    const auto same_offset = [&](const Subject& subject) {
        return offset_of(*fast, subject) == offset_of(*whole, subject);
    };
    if (!std::ranges::all_of(fast->mesh.vertex_ids(), same_offset) ||
        !std::ranges::all_of(fast->mesh.face_ids(), same_offset)) {
        return "the offsets differ";
    }
    ValidateOptions options;
    options.rules.enable("all");
    return validate(*fast, options) == validate(*whole, options) ? "same" : "the findings differ";
}

} // namespace navcheck::fuzz
