#include "xml/plain_record.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "xml/short_value.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace navcheck {
namespace {

template <std::size_t size>
bool take_literal(const char*& at, const char (&literal)[size]) {
    const bool matches = std::memcmp(at, literal, size - 1) == 0;
    at += matches ? size - 1 : 0;
    return matches;
}

const char* past_blanks(const char* at) {
    while (is_blank(*at)) {
        ++at;
    }
    return at;
}

/// Takes a name and its `=`.
Field take_face_field(const char*& at) {
    if (take_literal(at, "edge")) {
        const auto edge = static_cast<unsigned>(*at++ - '0');
        return edge > 2                          ? Field::unknown
               : take_literal(at, "StartVert=")  ? start_vert_field(edge)
               : take_literal(at, "Connection=") ? connection_field(edge)
               : take_literal(at, "StartZ=")     ? start_z_field(edge)
                                                 : Field::unknown;
    }
    return take_literal(at, "surfaceType=") ? Field::surface_type
           : take_literal(at, "sectionID=") ? Field::section_id
           : take_literal(at, "userData=")  ? Field::user_data
                                            : Field::unknown;
}

Field take_vertex_field(const char*& at) {
    const auto axis = static_cast<unsigned>(at[0] - 'x');
    at += 2;
    return axis <= 2 && at[-1] == '=' ? static_cast<Field>(axis) : Field::unknown;
}

/// Any other spelling goes through the reader's own number parsers. Returns the end of the value, or null.
const char* scan_long_value(const char* at, char quote, Field field, Record& record) {
    const char* end = at;
    while (*end > ' ' && *end != quote && *end != '(') {
        ++end;
    }
    if (*end != quote) {
        return nullptr;
    }
    if (contains(height_fields, field)) {
        const std::optional<ParsedHeight> height = parse_height({at, end});
        record.set_height(field, height ? height->value : 0);
        return height && !height->oversized ? end + 1 : nullptr;
    }
    const std::optional<ParsedInteger> integer = parse_integer({at, end});
    record.set(field, integer ? integer->value : 0);
    return integer && !integer->oversized && !integer->decimal ? end + 1 : nullptr;
}

inline const char* scan_value(const char* at, Field field, Record& record) {
    const char quote = *at++;
    if (quote != '"' && quote != '\'') {
        return nullptr;
    }
    const char* const end = take_short_value(at, field, record);
    return end != nullptr && *end == quote ? end + 1 : scan_long_value(at, quote, field, record);
}

template <RecordKind kind>
const char* scan_record(const char* at, Record& record) {
    constexpr bool is_face = kind == RecordKind::face;
    if (!(is_face ? take_literal(at, "<tri") : take_literal(at, "<vert"))) {
        return nullptr;
    }
    record.present = 0;
    while (is_blank(*at)) {
        at = past_blanks(at + 1);
        if (*at == '/' || *at == '>') {
            break;
        }
        const Field field = is_face ? take_face_field(at) : take_vertex_field(at);
        at = field == Field::unknown || record.has(field) ? nullptr : scan_value(at, field, record);
        if (at == nullptr) {
            return nullptr;
        }
    }
    const bool closed =
        take_literal(at, "/>") || (is_face ? take_literal(at, "></tri>") : take_literal(at, "></vert>"));
    return closed && record.is_complete(kind) ? at : nullptr;
}

/// How the engine starts an attribute: a blank, its name, `=` and a double quote.
template <Field field>
constexpr auto usual_opening = [] {
    std::array<char, name_of(field).size() + 3> text{' '};
    std::ranges::copy(std::string_view{"=\""}, std::ranges::copy(name_of(field), text.begin() + 1).out);
    return text;
}();

/// In words that may overlap, since compilers make a call of a longer `memcmp`.
template <std::size_t size>
bool opens_with(const char* at, const std::array<char, size>& text) {
    using Word = std::conditional_t<(size < sizeof(std::uint64_t)), std::uint32_t, std::uint64_t>;
    const auto difference = [&](std::size_t offset) {
        return load_little_endian<Word>(at + offset) ^ load_little_endian<Word>(text.data() + offset);
    };
    constexpr std::size_t last = size - sizeof(Word);
    static_assert(last <= 2 * sizeof(Word));
    return (difference(0) | difference(last / 2) | difference(last)) == 0;
}

/// False if the attribute is there, with a value that the engine would not write.
template <Field field>
bool take_if_usual(const char*& at, Record& record) {
    if (!opens_with(at, usual_opening<field>)) {
        return true;
    }
    at = take_short_value(at + usual_opening<field>.size(), field, record);
    return at != nullptr && *at++ == '"';
}

/// A record just as the engine writes it, with the attributes in its order. Each is then sought by code of its own,
/// which is twice as fast.
template <RecordKind kind, Field first, std::size_t... later>
[[gnu::flatten]] const char* scan_usual_record(const char* at, Record& record,
                                               std::index_sequence<later...> /*fields*/) {
    record.present = 0;
    const bool is_usual = (kind == RecordKind::face ? take_literal(at, "<tri") : take_literal(at, "<vert")) &&
                          (take_if_usual<static_cast<Field>(index_of(first) + later)>(at, record) && ...) &&
                          take_literal(at, "/>") && record.is_complete(kind);
    return is_usual ? at : nullptr;
}

template <RecordKind kind>
const char* scan_any_record(const char* at, Record& record) {
    constexpr bool is_face = kind == RecordKind::face;
    constexpr std::size_t fields = (is_face ? face_field_names : vertex_field_names).size();
    const char *const end = scan_usual_record < kind,
                      is_face ? Field::surface_type : Field::x > (at, record, std::make_index_sequence<fields>{});
    return end != nullptr ? end : scan_record<kind>(at, record);
}

} // namespace

const char* scan_plain_record(const char* text, RecordKind kind, Record& record, const char*& start) {
    start = past_blanks(text);
    return kind == RecordKind::face ? scan_any_record<RecordKind::face>(start, record)
                                    : scan_any_record<RecordKind::vertex>(start, record);
}

} // namespace navcheck
