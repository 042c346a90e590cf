#pragma once

// The small values that everything else is made of: typed ids, points and exact predicates.

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <iterator>

namespace navcheck {

/// A 32-bit index that cannot be mixed up with another kind. A default id names nothing and is false.
template <class Tag>
class Id {
public:
    constexpr Id() = default;
    constexpr explicit Id(std::size_t index) : index_(static_cast<std::uint32_t>(index)) {}

    [[nodiscard]] constexpr std::uint32_t index() const { return index_; }
    constexpr explicit operator bool() const { return index_ != none; }
    constexpr bool operator==(const Id&) const = default;
    constexpr std::strong_ordering operator<=>(const Id&) const = default;

private:
    static constexpr std::uint32_t none = 0xffffffff;
    std::uint32_t index_ = none;
};

using VertexId = Id<struct VertexTag>;
using FaceId = Id<struct FaceTag>;
/// Half-edge `3f + k` is edge k of face f. It also names corner k, where that edge starts.
using HalfEdgeId = Id<struct HalfEdgeTag>;
using ElementId = Id<struct ElementTag>;
/// A polygon of another engine's file, numbered through all of its tiles or regions.
using PolygonId = Id<struct PolygonTag>;
/// Numbered through all polygons. It also names the corner at which the edge starts.
using PolygonEdgeId = Id<struct PolygonEdgeTag>;

/// Edge `edge` (0 to 2) of a face.
constexpr HalfEdgeId half_edge(FaceId face, unsigned edge) {
    return HalfEdgeId{3U * face.index() + edge};
}
/// The three edges of a face, in order.
constexpr std::array<HalfEdgeId, 3> half_edges(FaceId face) {
    return {half_edge(face, 0), half_edge(face, 1), half_edge(face, 2)};
}
/// The face that an edge belongs to.
constexpr FaceId face_of(HalfEdgeId edge) {
    return FaceId{edge.index() / 3U};
}
/// Which edge of its face this is, 0 to 2.
constexpr unsigned edge_number(HalfEdgeId edge) {
    return edge.index() % 3U;
}
/// The half-edge of the same face that starts where this one ends.
constexpr HalfEdgeId next(HalfEdgeId edge) {
    return HalfEdgeId{edge_number(edge) == 2 ? edge.index() - 2 : edge.index() + 1};
}
/// The half-edge of the same face that ends where this one starts.
constexpr HalfEdgeId previous(HalfEdgeId edge) {
    return HalfEdgeId{edge_number(edge) == 0 ? edge.index() + 2 : edge.index() - 1};
}

/// The ids from 0 up to a count.
template <class IdType>
class IdRange {
public:
    class Iterator {
    public:
        using iterator_category = std::forward_iterator_tag;
        using value_type = IdType;
        using difference_type = std::ptrdiff_t;
        using reference = IdType;
        using pointer = void;

        constexpr Iterator() = default;
        constexpr explicit Iterator(std::size_t index) : index_(index) {}
        constexpr IdType operator*() const { return IdType{index_}; }
        constexpr Iterator& operator++() {
            ++index_;
            return *this;
        }
        constexpr Iterator operator++(int) { return Iterator{index_++}; }
        constexpr bool operator==(const Iterator&) const = default;

    private:
        std::size_t index_ = 0;
    };

    constexpr explicit IdRange(std::size_t count) : end_(count) {}
    constexpr IdRange(IdType first, IdType end) : first_(first.index()), end_(end.index()) {}
    [[nodiscard]] constexpr Iterator begin() const { return Iterator{first_}; }
    [[nodiscard]] constexpr Iterator end() const { return Iterator{end_}; }
    [[nodiscard]] constexpr std::size_t size() const { return end_ - first_; }

private:
    std::size_t first_ = 0;
    std::size_t end_;
};

/// The engine's range for x and y, bounds included.
inline constexpr std::int32_t default_max_coord = 1'500'000;
/// The widest range in which the predicates below are exact.
inline constexpr std::int32_t largest_max_coord = 1'000'000'000;

/// A point in mesh units. Seen from above, x points right and y up the page; z is height.
struct Vertex {
    std::int32_t x = 0;
    std::int32_t y = 0;
    float z = 0;
    bool operator==(const Vertex&) const = default;
};

/// A point that need not lie on the integer grid.
struct Point {
    double x = 0;
    double y = 0;
    double z = 0;
    bool operator==(const Point&) const = default;
};

using Triangle = std::array<Vertex, 3>;

enum class FaceShape : std::uint8_t { clockwise, counter_clockwise, vertical, zero_area };

/// Twice the signed area from above: negative when a, b, c run clockwise. Needs x and y within ±largest_max_coord.
constexpr std::int64_t cross(const Vertex& a, const Vertex& b, const Vertex& c) {
    return (std::int64_t{b.x} - a.x) * (std::int64_t{c.y} - a.y) -
           (std::int64_t{b.y} - a.y) * (std::int64_t{c.x} - a.x);
}
/// The same for the corners of a face.
constexpr std::int64_t cross(const Triangle& corners) {
    return cross(corners[0], corners[1], corners[2]);
}

/// Which way a face points, decided exactly. Needs finite heights, and x and y within ±largest_max_coord.
FaceShape shape_of(const Triangle& corners);

/// The same position in doubles, which is exact.
constexpr Point to_point(const Vertex& vertex) {
    return {static_cast<double>(vertex.x), static_cast<double>(vertex.y), static_cast<double>(vertex.z)};
}

/// The mean of the corners.
Point centre(const Triangle& corners);

} // namespace navcheck

template <class Tag>
struct std::hash<navcheck::Id<Tag>> {
    std::size_t operator()(navcheck::Id<Tag> id) const noexcept { return id.index(); }
};
