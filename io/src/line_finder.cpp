#include "io/line_finder.hpp"

#include "base/text.hpp"
#include "base/utf8.hpp"
#include "io/source_reader.hpp"
#include "navmesh/refusal.hpp"

#include <algorithm>

namespace navcheck {
namespace {

constexpr std::size_t longest_excerpt = 240;
constexpr std::size_t read_ahead = 8192;
constexpr std::size_t npos = std::string_view::npos;

/// Counts lines, which end in LF, CRLF or CR, and the characters of the last one.
struct LineCounter {
    std::uint64_t line = 1;
    std::uint64_t column = 1;
    bool after_cr = false;

    void pass(std::string_view bytes) {
        if (bytes.empty()) {
            return;
        }
        line += static_cast<std::uint64_t>(std::ranges::count(bytes, '\n')) - (after_cr && bytes[0] == '\n' ? 1 : 0);
        for (std::size_t at = bytes.find('\r'); at != npos; at = bytes.find('\r', at + 1)) {
            line += bytes.substr(at + 1).starts_with('\n') ? 0U : 1U;
        }
        after_cr = bytes.back() == '\r';
        const auto last_break =
            std::find_if(bytes.rbegin(), bytes.rend(), [](char c) { return c == '\n' || c == '\r'; });
        column = last_break == bytes.rend() ? column : 1;
        column += static_cast<std::uint64_t>(
            std::count_if(bytes.rbegin(), last_break, [](char c) { return !is_continuation(c); }));
    }
};

/// The line round `at`; of a long one, just the tag or the piece there.
std::string excerpt_at(std::string_view window, std::size_t at) {
    const std::size_t break_before = window.substr(0, at).find_last_of("\r\n");
    const std::size_t line_start = break_before == npos ? 0 : break_before + 1;
    const std::size_t line_end = std::min(window.find_first_of("\r\n", at), window.size());
    if (line_end - line_start <= longest_excerpt) {
        return std::string{trim(window.substr(line_start, line_end - line_start))};
    }
    const std::size_t earliest = at - std::min(at - line_start, longest_excerpt / 2);
    const std::size_t tag = window.rfind('<', at);
    const std::size_t start =
        tag != npos && tag >= earliest ? tag : std::max(character_start(window, earliest), line_start);
    const std::size_t tag_end = window.find('>', at);
    const std::size_t end =
        std::min({tag_end == npos ? npos : tag_end + 1, line_end, character_start(window, start + longest_excerpt)});
    return (trim(window.substr(line_start, start - line_start)).empty() ? "" : "...") +
           std::string{trim(window.substr(start, end - start))} + (end < line_end ? "..." : "");
}

} // namespace

void find_lines(const Source& text, std::vector<Place*> places) {
    std::erase_if(places, [](const Place* place) { return !place->offset; });
    if (places.empty()) {
        return;
    }
    std::ranges::sort(places, {}, [](const Place* place) { return place->offset; });
    try {
        SourceReader reader{text};
        LineCounter counter;
        const std::uint64_t first = reader.from(0, read_ahead).starts_with(utf8_bom) ? utf8_bom.size() : 0;
        std::uint64_t passed = first;
        for (Place* const place : places) {
            const std::uint64_t offset = std::clamp(place->offset.value_or(0), first, text.size());
            const auto before = static_cast<std::size_t>(std::min<std::uint64_t>(offset - first, longest_excerpt + 1));
            while (passed < offset - before) {
                const std::string_view ahead = reader.from(passed, read_ahead);
                const auto count =
                    static_cast<std::size_t>(std::min<std::uint64_t>(ahead.size(), offset - before - passed));
                counter.pass(ahead.substr(0, count));
                passed += count;
            }
            const std::string_view window = reader.from(passed, read_ahead).substr(0, before + longest_excerpt + 1);
            LineCounter here = counter;
            here.pass(window.substr(0, before));
            place->line = here.line;
            place->column = here.column;
            place->excerpt = excerpt_at(window, before);
        }
    } catch (const Refusal&) {
        // Lines of a file that has changed would be wrong, and the findings are still worth having.
        return;
    }
}

} // namespace navcheck
