#include <navcheck/save.hpp>

#include <navcheck/write_file.hpp>
#include <navcheck/xml.hpp>

#include "io/src/platform.hpp"
#include "navmesh/src/refusal.hpp"
#include "navmesh/src/text.hpp"

namespace navcheck {
namespace {

std::vector<std::string> markup_left_behind(const Document& document) {
    constexpr std::array<std::pair<Quirk, std::string_view>, 3> kinds{
        {{Quirk::comment, "comment"},
         {Quirk::processing_instruction, "processing instruction"},
         {Quirk::doctype, "DOCTYPE"}}};
    std::vector<std::string> notes;
    for (const auto& [quirk, name] : kinds) {
        if (const auto found = document.quirks.find(quirk); found != document.quirks.end()) {
            notes.push_back("left behind " + count_text(found->second.count, name));
        }
    }
    return notes;
}

} // namespace

Result<Encoded> encode(const Document& document, Format format) {
    Result<Encoded> encoded = guarded([&] {
        return Encoded{value_or_refuse(format == Format::xml ? write_xml(document) : write_tok(document)),
                       markup_left_behind(document)};
    });
    if (encoded || !document.source_map) {
        return encoded;
    }
    Failure failure = encoded.failure();
    Remark remark{.message = {}, .place = failure.place};
    document.source_map->locate(std::array{&remark});
    failure.place = remark.place;
    return failure;
}

Result<Encoded> save_file(const Document& document, const std::filesystem::path& path) {
    const std::optional<Format> format = format_of_extension(path);
    if (!format) {
        return Failure{FailureKind::unsupported, fmt::format("the extension of {} names no format", path_text(path))};
    }
    Result<Encoded> encoded = encode(document, *format);
    if (const std::optional<Failure> failure = encoded ? write_file(path, encoded->bytes) : std::nullopt) {
        return *failure;
    }
    return encoded;
}

} // namespace navcheck
