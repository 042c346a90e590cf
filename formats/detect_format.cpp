#include "base/encoding.hpp"
#include "base/foreign_formats.hpp"
#include "base/refusal.hpp"
#include "base/source_reader.hpp"
#include "base/text.hpp"
#include "formats/table.hpp"

#include <navcheck/source.hpp>

#include <algorithm>

namespace navcheck {
namespace {

std::string_view after_comments(std::string_view text) {
    while (text.starts_with('#') || (text.starts_with("//") && !text.starts_with("// MilkShape"))) {
        text = trim(text.substr(std::min(text.find_first_of("\r\n"), text.size())));
    }
    return text;
}

std::string first_statement(const Source& source) {
    constexpr std::size_t enough = 64;
    SourceReader reader{source};
    for (std::size_t size = 256;; size *= 4) {
        const std::string text = ascii_start(std::string{reader.from(0, size).substr(0, size)});
        if (const std::string_view rest = after_comments(text); rest.size() >= enough || size >= source.size()) {
            return std::string{rest};
        }
    }
}

} // namespace

Sample::Sample(const Source& source)
    : head(head_of(source)), text(first_statement(source)),
      first_word(to_lower(text.substr(0, text.find_first_of(" \t\r\n:{")))), size(source.size()),
      has_extension(source.path().has_extension()), named(format_of_extension(source.path())) {}

bool Sample::starts_with_one_of(std::initializer_list<std::string_view> words) const {
    return std::ranges::find(words, first_word) != words.end();
}

bool Sample::is_other_binary() const {
    return !looks_like_utf16(head) && head.substr(0, 32).find('\0') != std::string_view::npos &&
           head.find_first_not_of('\0') != std::string_view::npos;
}

Result<Format> detect_format(const Source& source) {
    return guarded([&] {
        refuse_foreign_formats(source);
        const Sample sample{source};
        std::optional<Format> best;
        Evidence strongest = Evidence::none;
        for (const FormatRow& row : format_rows()) {
            Evidence evidence = row.recognise(sample);
            if (evidence == Evidence::none && sample.named == row.format) {
                evidence = Evidence::extension;
            }
            if (evidence > strongest) {
                strongest = evidence;
                best = row.format;
            }
        }
        if (best) {
            return *best;
        }
        if (!sample.named && sample.text.starts_with("<<<")) {
            refuse_merge_conflict(sample.text);
        }
        // A file that only the extension of its name speaks for is damaged, and has been left to its reader.
        throw Refusal{{.kind = FailureKind::unsupported,
                       .message =
                           "the format of this file is unknown; export it as glTF or OBJ or, if it is in a format "
                           "that navcheck reads, name that with --from",
                       .not_a_mesh = true}};
    });
}

} // namespace navcheck
