#pragma once

#include "navmesh/fields.hpp"

#include <navcheck/document.hpp>

#include <bit>

namespace navcheck {

/// An attribute as a parser found it: text, or in a tokenised file perhaps a number.
struct ParsedAttribute {
    std::string_view name;
    Field field = Field::unknown;
    std::string_view text{};
    std::optional<std::int64_t> number{};
    std::uint64_t offset = 0;

    [[nodiscard]] std::string spelling() const { return number ? std::to_string(*number) : std::string{text}; }
};

enum class RecordKind : std::uint8_t { vertex, face };

constexpr std::string_view element_name(RecordKind kind) {
    return kind == RecordKind::vertex ? "vert" : "tri";
}
constexpr std::string_view list_name(RecordKind kind) {
    return kind == RecordKind::vertex ? "verts" : "tris";
}
constexpr FieldSet fields_of(RecordKind kind) {
    return kind == RecordKind::vertex ? vertex_fields : face_fields;
}

/// The known attributes of one `vert` or `tri`. Heights are held as their bits.
struct Record {
    std::array<std::int32_t, field_names.size()> values{};
    FieldSet present = 0;

    void set(Field field, std::int32_t value) {
        values[index_of(field)] = value;
        present |= set_of(field);
    }
    void set_height(Field field, float value) { set(field, std::bit_cast<std::int32_t>(value)); }
    [[nodiscard]] bool has(Field field) const { return contains(present, field); }
    [[nodiscard]] bool is_complete(RecordKind kind) const {
        return (fields_of(kind) & required_fields & ~present) == 0;
    }
    [[nodiscard]] std::int32_t operator[](Field field) const { return values[index_of(field)]; }
    [[nodiscard]] float height(Field field) const { return std::bit_cast<float>((*this)[field]); }
};

/// Counts one use of a quirk. Uses may be noted in any order.
void note_quirk(Document& document, Quirk quirk, std::uint64_t offset, std::string_view text = {});

/// Gives the attributes of the next vertex or face their meaning, and stores the unknown ones in the document.
Record read_record(Document& document, RecordKind kind, std::span<const ParsedAttribute> attributes,
                   std::uint64_t offset);

} // namespace navcheck
