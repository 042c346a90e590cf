// The rows of PathEngine's two formats. Their readers and writers are in xml/.

#include "base/encoding.hpp"
#include "base/refusal.hpp"
#include "base/text.hpp"
#include "formats/table.hpp"
#include "navmesh/left_behind.hpp"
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

Encoded write_xml_file(const WriteJob& job) {
    return {value_or_refuse(write_xml(job.document())), markup_left_behind(job.document())};
}

Encoded write_tok_file(const WriteJob& job) {
    return {value_or_refuse(write_tok(job.document())), markup_left_behind(job.document())};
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
            .is_lossless = true};
}

FormatRow tok_format() {
    return {.format = Format::tok,
            .name = "tok",
            .extensions = ".tok",
            .kind = FileKind::ground_mesh,
            .recognise = recognise_tok,
            .read = read_tok_file,
            .write = write_tok_file,
            .is_lossless = true};
}

} // namespace navcheck
