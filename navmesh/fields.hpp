#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace navcheck {

/// The known attributes of `vert` and then of `tri`, in the order in which the engine writes them.
enum class Field : std::uint8_t {
    x,
    y,
    z,
    surface_type,
    section_id,
    user_data,
    start_vert_0,
    start_z_0,
    connection_0,
    start_vert_1,
    start_z_1,
    connection_1,
    start_vert_2,
    start_z_2,
    connection_2,
    unknown,
};

inline constexpr std::array<std::string_view, 15> field_names{"x",
                                                              "y",
                                                              "z",
                                                              "surfaceType",
                                                              "sectionID",
                                                              "userData",
                                                              "edge0StartVert",
                                                              "edge0StartZ",
                                                              "edge0Connection",
                                                              "edge1StartVert",
                                                              "edge1StartZ",
                                                              "edge1Connection",
                                                              "edge2StartVert",
                                                              "edge2StartZ",
                                                              "edge2Connection"};

inline constexpr std::span<const std::string_view> vertex_field_names = std::span{field_names}.first(3);
inline constexpr std::span<const std::string_view> face_field_names = std::span{field_names}.subspan(3);

constexpr std::size_t index_of(Field field) {
    return static_cast<std::size_t>(field);
}
constexpr std::string_view name_of(Field field) {
    return field_names[index_of(field)];
}
constexpr Field field_named(std::string_view name) {
    std::size_t index = 0;
    while (index < field_names.size() && field_names[index] != name) {
        ++index;
    }
    return static_cast<Field>(index);
}

constexpr Field attribute_field(unsigned number) {
    return static_cast<Field>(index_of(Field::surface_type) + number);
}
constexpr Field start_vert_field(unsigned edge) {
    return static_cast<Field>(index_of(Field::start_vert_0) + std::size_t{3} * edge);
}
constexpr Field start_z_field(unsigned edge) {
    return static_cast<Field>(index_of(start_vert_field(edge)) + 1);
}
constexpr Field connection_field(unsigned edge) {
    return static_cast<Field>(index_of(start_vert_field(edge)) + 2);
}

using FieldSet = std::uint32_t;

template <class... Fields>
constexpr FieldSet set_of(Fields... fields) {
    return ((FieldSet{1} << index_of(fields)) | ...);
}
constexpr bool contains(FieldSet set, Field field) {
    return (set & set_of(field)) != 0;
}

inline constexpr FieldSet vertex_fields = set_of(Field::x, Field::y, Field::z);
inline constexpr FieldSet face_fields = (set_of(Field::unknown) - 1) & ~vertex_fields;
inline constexpr FieldSet required_fields =
    set_of(Field::x, Field::y, Field::start_vert_0, Field::start_vert_1, Field::start_vert_2);
inline constexpr FieldSet height_fields = set_of(Field::z, Field::start_z_0, Field::start_z_1, Field::start_z_2);
inline constexpr FieldSet connection_fields = set_of(Field::connection_0, Field::connection_1, Field::connection_2);
inline constexpr FieldSet attribute_fields = set_of(Field::surface_type, Field::section_id, Field::user_data);

} // namespace navcheck
