#include <navcheck/xml.hpp>

#include "api/format_code.hpp"
#include "base/text.hpp"
#include "navmesh/left_behind.hpp"

#include <algorithm>

namespace navcheck {
namespace {

/// A tokenised file has no magic number, and starts with an element's name and a NUL.
bool looks_tokenised(std::string_view head) {
    const std::size_t end = head.find('\0');
    const auto is_name_character = [](char c) {
        return is_digit(c) || c == '_' || (to_lower(c) >= 'a' && to_lower(c) <= 'z');
    };
    return end != std::string_view::npos && end > 1 && std::ranges::all_of(head.substr(0, end), is_name_character);
}

} // namespace

Evidence formats::recognise_tok(const Sample& sample) {
    // Any binary file may start with a word and a NUL, so another extension speaks against it.
    const auto holds = [&](std::string_view bytes) { return sample.head.find(bytes) != std::string::npos; };
    const bool is_likely = sample.named == Format::tok || sample.named == Format::xml || holds({"mesh\0", 5}) ||
                           (!sample.has_extension && holds({"\0\0", 2}));
    return is_likely && looks_tokenised(sample.head) ? Evidence::layout : Evidence::none;
}

Document formats::read_tok_file(const ReadJob& job) {
    return value_or_refuse(read_tok(job.source));
}

Encoded formats::write_tok_file(WriteJob& job) {
    return {value_or_refuse(write_tok(job.document)), markup_left_behind(job.document)};
}

} // namespace navcheck
