// The rows of PathEngine's two formats. Their readers and writers are in xml/.

#include "base/encoding.hpp"
#include "base/refusal.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "formats/cargo.hpp"
#include "formats/table.hpp"
#include "navmesh/left_behind.hpp"
#include "navmesh/link_text.hpp"
#include "navmesh/seating.hpp"
#include "xml/xml.hpp"

#include <algorithm>

namespace navcheck {
namespace {

Evidence recognise_xml(const Sample& sample) {
    const bool opens_tag = sample.text.starts_with('<') && !sample.text.starts_with("<<<");
    // Blanks alone are an empty file, which the XML reader says.
    const bool is_empty = !sample.named && ascii_start(sample.head).empty();
    return opens_tag || is_empty ? Evidence::opening : Evidence::none;
}

/// A tokenised file has no magic number, and starts with an element's name and a NUL.
bool looks_tokenised(std::string_view head) {
    const std::size_t end = head.find('\0');
    const auto is_name_character = [](char c) {
        return is_digit(c) || c == '_' || (to_lower(c) >= 'a' && to_lower(c) <= 'z');
    };
    return end != std::string_view::npos && end > 1 && std::ranges::all_of(head.substr(0, end), is_name_character);
}

Evidence recognise_tok(const Sample& sample) {
    // Any binary file may start with a word and a NUL, so another extension speaks against it.
    const auto holds = [&](std::string_view bytes) { return sample.head.find(bytes) != std::string::npos; };
    const bool is_likely = sample.named == Format::tok || sample.named == Format::xml || holds({"mesh\0", 5}) ||
                           (!sample.has_extension && holds({"\0\0", 2}));
    return is_likely && looks_tokenised(sample.head) ? Evidence::layout : Evidence::none;
}

Document read_xml_file(const ReadJob& job) {
    return value_or_refuse(read_xml(job.source(), job.options.threads != 1));
}

Document read_tok_file(const ReadJob& job) {
    return value_or_refuse(read_tok(job.source()));
}

/// Links and markers that the document's sections do not have yet become new sections.
template <class Write>
Written write_with_sections(const WriteJob& job, std::string_view name, Write write) {
    const Document& document = job.document();
    Written written{{}, markup_left_behind(document)};
    if (document.links.empty() && document.markers.empty() && document.findings.empty()) {
        written.bytes = value_or_refuse(write(document));
        return written;
    }
    Cargo cargo{job, name};
    cargo.links.erase(cargo.links.begin(), cargo.links.begin() + static_cast<std::ptrdiff_t>(cargo.saved_links));
    std::vector<std::pair<std::string, GroundPoint>> anchors;
    std::vector<std::string_view> adrift;
    for (const Cargo::Place& marker : std::span{cargo.markers}.subspan(cargo.saved_markers)) {
        if (marker.ground) {
            anchors.emplace_back(printable(marker.name), *marker.ground);
        } else {
            adrift.push_back(marker.name);
        }
    }
    if (!adrift.empty()) {
        written.left_behind.push_back(say("left behind {} off the mesh, since an anchor lies on it; the first is {}",
                                          count_text(adrift.size(), "marker that is", "markers that are"),
                                          in_quotes(adrift.front())));
    }
    cargo.leave_dead_links(true, written);
    cargo.leave_of_links("flags, layers, surface type or id", has_labels, written);
    if (cargo.links.empty() && anchors.empty()) {
        written.bytes = value_or_refuse(write(document));
        return written;
    }
    if (!job.is_valid()) {
        refuse(FailureKind::unsupported,
               "the mesh has errors, so it cannot be given the cells that {} needs; mend it, or give --drop-links",
               link_text(cargo.links.front()));
    }
    Document whole = document;
    add_placed_sections(whole, job.level.twins(), cargo.links, anchors);
    written.bytes = value_or_refuse(write(whole));
    return written;
}

Written write_xml_file(const WriteJob& job) {
    return write_with_sections(job, "XML", [](const Document& document) { return write_xml(document); });
}

Written write_tok_file(const WriteJob& job) {
    return write_with_sections(job, "a .tok", [](const Document& document) { return write_tok(document); });
}

} // namespace

FormatRow xml_format() {
    return {.format = Format::xml,
            .name = "xml",
            .extensions = ".xml",
            .kind = FileKind::ground_mesh,
            .recognise = recognise_xml,
            .read = read_xml_file,
            .write = write_xml_file,
            .is_lossless = true,
            .holds_links = true};
}

FormatRow tok_format() {
    return {.format = Format::tok,
            .name = "tok",
            .extensions = ".tok",
            .kind = FileKind::ground_mesh,
            .recognise = recognise_tok,
            .read = read_tok_file,
            .write = write_tok_file,
            .is_lossless = true,
            .holds_links = true};
}

} // namespace navcheck
