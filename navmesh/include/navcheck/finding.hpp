#pragma once

#include <navcheck/geometry.hpp>
#include <navcheck/ids.hpp>
#include <navcheck/message.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace navcheck {

/// From the gravest to the mildest.
enum class Severity : std::uint8_t { error, warning, note };

/// "error", "warning" or "note".
std::string_view to_string(Severity severity);

/// A part of a document: a face, an edge, a vertex, an element of another section, or (by default) the whole.
struct Subject {
    Subject() = default;
    Subject(FaceId id) : face(id) {}
    Subject(HalfEdgeId id) : face(face_of(id)), edge(edge_number(id)) {}
    Subject(VertexId id) : vertex(id) {}
    Subject(ElementId id) : element(id) {}
    bool operator==(const Subject&) const = default;

    FaceId face;
    /// 0 to 2, only together with `face`.
    std::optional<unsigned> edge;
    VertexId vertex;
    ElementId element;
};

/// Where something stands in its source file.
struct Place {
    /// From 1; 0 when the source has no lines.
    std::uint64_t line = 0;
    /// From 1, in characters; 0 when the source has no lines.
    std::uint64_t column = 0;
    /// From 0, in bytes. For text, it counts in the text as UTF-8.
    std::optional<std::uint64_t> offset{};
    /// The source line, or a short piece of a long one. It is the file's own text: escape it before showing it.
    std::string excerpt{};
    /// In a source without lines, what this is called there, such as "node 2, primitive 0, triangle 14".
    std::string part{};
    /// For an imported mesh, the position in the source's own axes and units.
    std::optional<Point> source_position{};
    /// Where another engine judges the mesh: the polygon by its number in its tile or region, and that by its name.
    std::optional<std::uint32_t> polygon{};
    std::string tile{};
    std::string region{};
    bool operator==(const Place&) const = default;
};

/// The nearest pair of walls, in space, between two pieces of ground that are not connected.
struct Gap {
    /// From above.
    double length = 0;
    /// How much higher `to` is than `from`; negative for a drop.
    double rise = 0;
    Point from{};
    Point to{};
    bool operator==(const Gap&) const = default;
};

/// Something said about one part of a mesh.
struct Remark {
    Message message;
    /// What was measured, or the likely cause. May be empty.
    Message detail{};
    Subject subject{};
    /// Other parts that are involved.
    std::vector<Subject> related{};
    /// On the map, in mesh units. Always finite.
    std::optional<Point> position{};
    Place place{};
    /// Tells it from others of its rule where no position does, and never changes: for `unknown-attribute`, the name.
    std::string key{};
    /// Of the ground that it is about, from above. Of one rule's findings, the largest are the ones that are kept.
    std::optional<double> area{};
    /// Of a passage.
    std::optional<double> width{};
    std::optional<Gap> gap{};
    /// For a comparison of two meshes, or with a level: that ground, as convex polygons that run clockwise.
    std::vector<std::vector<Point>> ground{};
    bool operator==(const Remark&) const = default;
};

/// One broken rule at one place.
struct Finding : Remark {
    std::string rule{};
    Severity severity = Severity::error;
    bool operator==(const Finding&) const = default;
};

/// One cause that explains a whole mesh, with its remedy.
struct Hint {
    std::string id;
    Message message;
    bool operator==(const Hint&) const = default;
};

} // namespace navcheck
