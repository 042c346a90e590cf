#pragma once

#include <navcheck/document.hpp>

namespace navcheck {

/// How a glTF stores a primitive. A loader that reads only part of the format depends on it.
struct GltfStorage {
    /// It is the first primitive of the file's first mesh.
    bool is_first = false;
    /// Other numbers lie between its positions.
    bool is_interleaved = false;
    /// It is a strip or a fan.
    bool is_strip = false;
    /// In words, what has to be unpacked before the file can be read. Empty if nothing has.
    std::string packing{};
};

/// An object of a level export, or one primitive of a node. It lasts until the next part starts.
struct SourcePart {
    /// The name that an editor shows. May be empty.
    std::string object{};
    /// Its name as findings give it, such as `node 2 "Hall", primitive 0`.
    std::string name{};
    std::uint32_t first_polygon = 0;
    /// 0 where the parts share one list of vertices, as in OBJ.
    std::uint32_t first_vertex = 0;
    /// In words, the nearest node that moves it, and how. Empty if it lies where it is stored.
    std::string moved_by{};
    /// A glTF node's `extras` and `extensions`, as the text of a JSON object, for writing it again. It may be empty.
    std::string properties{};
    std::optional<GltfStorage> gltf{};
};

struct SourceMaterial {
    /// It is empty if the material has no name.
    std::string name{};
    std::int32_t surface_type = 0;
    /// Nothing chose its type, so it got the next free one.
    bool is_numbered_by_order = false;
};

/// Two vertices of a source that the import made one, though they are not the same floats.
struct SourceWeld {
    /// A polygon that has the second.
    std::uint32_t polygon = 0;
    /// The two positions, in the source's own axes and units.
    std::array<Point, 2> ends{};
};

/// How a level export is arranged. Polygons and vertices are numbered as `source_numbers` gives them.
struct SourceLayout {
    std::vector<SourcePart> parts{};
    std::vector<SourceMaterial> materials{};
    /// From each of these polygons on, the index of the material, or -1 for none.
    std::vector<std::pair<std::uint32_t, std::int32_t>> material_changes{};
    std::vector<SourceWeld> welds{};

    /// The number of each polygon that was read. Empty if they count from 0 without a gap.
    std::vector<std::uint32_t> polygon_numbers{};

    /// The index of a polygon among those that were read.
    [[nodiscard]] std::size_t index_of(std::uint32_t polygon) const;
    /// The part and the material of a polygon. Each is null if it has none.
    [[nodiscard]] const SourcePart* part_of(std::uint32_t polygon) const;
    [[nodiscard]] const SourceMaterial* material_of(std::uint32_t polygon) const;
};

/// What each face and vertex was in the source, through import and repair alike. Numbers count from 0: through the
/// whole of an OBJ or of the caller's arrays, and otherwise through all that was read, in the order of its parts.
SourceNumbers source_numbers(const Document& document);

} // namespace navcheck
