#pragma once

// What the library says: messages, findings, and the failures that stand in for exceptions.

#include <navcheck/geometry.hpp>

#include <concepts>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>
#include <version>

#if defined(__cpp_lib_format)
#include <format>
#endif

namespace navcheck {

/// A length in mesh units, as an argument of a message.
struct Length {
    double value = 0;
    /// It is the value of an option, and is spelt so that it can be typed, as "0.4m".
    bool is_for_option = false;
};

/// An area in square mesh units, as an argument of a message.
struct Area {
    double value = 0;
};

/// A position in the file's own numbers and axes, as an argument of a message.
struct SourcePoint {
    Point at;
    /// The file has two dimensions, and z is 0.
    bool is_flat = false;
};

/// A sentence for the user. As a string it is spelt in mesh units. It also keeps the positions, lengths, areas and
/// elements that it names as typed values, so that a report can spell those in other units. A plain string converts to
/// a message that has none. Build one with `+`, as in `"the door at " + Message{point} + " is shut"`.
class Message : public std::string {
public:
    /// A Point is in mesh units.
    using Value =
        std::variant<Point, SourcePoint, Length, Area, VertexId, FaceId, HalfEdgeId, PolygonId, PolygonEdgeId>;

    struct Argument {
        Value value;
        /// Where its spelling stands in the string, in bytes. Changing the string by other means than `+=` does not
        /// move these.
        std::size_t first = 0;
        std::size_t size = 0;
    };

    Message() = default;
    Message(std::string text) : std::string(std::move(text)) {}
    Message(const char* text) : std::string(text) {}
    /// `arguments` lie within the text, in order, and do not overlap.
    Message(std::string text, std::vector<Argument> arguments)
        : std::string(std::move(text)), arguments_(std::move(arguments)) {}
    /// One value, with its usual spelling: "(1, 2.5, 0)", "12.25", "face 3" or "edge 0 of face 3". It is not in
    /// navcheck::runtime.
    explicit Message(const Value& value);

    /// In the order in which they stand in the string.
    [[nodiscard]] std::span<const Argument> arguments() const { return arguments_; }

    /// Appends the text, and keeps the arguments of both.
    Message& operator+=(const Message& other);
    using std::string::operator+=;

private:
    std::vector<Argument> arguments_;
};

/// Joins a message with another, or with plain text on either side, and keeps the arguments.
template <std::convertible_to<Message> First, std::convertible_to<Message> Second>
    requires std::same_as<std::remove_cvref_t<First>, Message> || std::same_as<std::remove_cvref_t<Second>, Message>
Message operator+(First&& first, Second&& second) {
    Message joined = std::forward<First>(first);
    joined += std::forward<Second>(second);
    return joined;
}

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
    /// For a region: the file that holds its mesh, unless that is the input, and the mesh's number in its file.
    std::string mesh_file{};
    std::optional<std::uint32_t> mesh_number{};
    /// For a tile map or a grid map, whose node `region` then is: the cell, as "3, -1". `tile` names what is laid in
    /// it.
    std::string cell{};
    /// For Unity: the path of the object in its scene, and the agent type by its name or else its id.
    std::string object{};
    std::string agent_type{};
    bool operator==(const Place&) const = default;
};

/// The nearest pair of walls, in space, between two pieces of ground that are not connected.
struct Gap {
    /// Its length from above, in mesh units.
    double length = 0;
    /// How much higher `to` is than `from`; negative for a drop.
    double rise = 0;
    Point from{};
    Point to{};
    bool operator==(const Gap&) const = default;
};

/// Why two pieces of ground are apart.
struct Cause {
    enum class Kind : std::uint8_t {
        crack,    ///< their edges run along each other, and are not joined
        radius,   ///< the bake kept the agent's radius from the edges of two regions, or of a passage
        step,     ///< one is higher than the agent climbs
        headroom, ///< something between them hangs lower than the agent is high
        slope,    ///< the floor between them is too steep
    };
    Kind kind = Kind::crack;
    /// What was found and what is allowed, in mesh units or, for a slope, in degrees.
    double measure = 0;
    double limit = 0;
    Point at{};
    /// The two in words, and what would open the way.
    Message text{};
    Message remedy{};
    bool operator==(const Cause&) const = default;
};

/// "crack", "radius", "step", "headroom" or "slope".
std::string_view to_string(Cause::Kind kind);

/// Something said about one part of a mesh.
struct Remark {
    Message message;
    /// What was measured, or the likely cause. May be empty.
    Message detail{};
    Subject subject{};
    /// Other parts that are involved.
    std::vector<Subject> related{};
    /// Its position in mesh units, which is always finite.
    std::optional<Point> position{};
    Place place{};
    /// Tells it from others of its rule where no position does, and never changes: for `unknown-attribute`, the name.
    std::string key{};
    /// The area from above of the ground that it is about, in square mesh units. Among one rule's findings, the largest
    /// are the ones that are kept.
    std::optional<double> area{};
    /// The width of the passage that it is about, in mesh units.
    std::optional<double> width{};
    std::optional<Gap> gap{};
    /// For a comparison of two meshes, or with a level: that ground, as convex polygons that run clockwise.
    std::vector<std::vector<Point>> ground{};
    /// For an island: from the nearest ground of any other island, reachable or not.
    std::optional<Gap> nearest{};
    /// For an island or a blocked route, if it can be told.
    std::optional<Cause> cause{};
    /// For a fault of a tile itself, which each of its cells has: what tells it from the others of its polygon.
    std::optional<std::uint32_t> tile_fault{};
    /// How many cells it stands for. Where only some findings are kept, the first stands for all.
    std::size_t cells = 1;
    /// For an edge of an engine's polygons: its two ends, and then those of other edges that are involved.
    std::vector<std::array<Point, 2>> edges{};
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

enum class FailureKind : std::uint8_t { io, syntax, structure, bad_value, unsupported, limit };

/// "io", "syntax", "structure", "bad-value", "unsupported" or "limit".
std::string_view to_string(FailureKind kind);

/// Why a file cannot be read or written.
struct Failure {
    FailureKind kind = FailureKind::io;
    Message message;
    Place place{};
    /// The file is sound, but it is some other kind of document.
    bool not_a_mesh = false;
    bool operator==(const Failure&) const = default;
};

/// A value, or the failure that prevented it. Asking for the one that is not there throws.
template <class T>
class [[nodiscard]] Result {
public:
    Result(T value) : state_(std::move(value)) {}
    Result(Failure failure) : state_(std::move(failure)) {}

    explicit operator bool() const { return state_.index() == 0; }
    T& operator*() & { return std::get<0>(state_); }
    const T& operator*() const& { return std::get<0>(state_); }
    T operator*() && { return std::get<0>(std::move(state_)); }
    T* operator->() { return &std::get<0>(state_); }
    const T* operator->() const { return &std::get<0>(state_); }
    [[nodiscard]] const Failure& failure() const { return std::get<1>(state_); }

private:
    std::variant<T, Failure> state_;
};

/// A mesh as the bytes of a file.
struct Encoded {
    std::string bytes;
    /// What was left behind, each as a sentence.
    std::vector<Message> notes{};
};

} // namespace navcheck

#if defined(__cpp_lib_format)
/// std::format takes a message as it takes any string.
template <>
struct std::formatter<navcheck::Message> : std::formatter<std::string_view> {};
#endif
