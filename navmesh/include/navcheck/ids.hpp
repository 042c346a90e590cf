#pragma once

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
constexpr std::array<HalfEdgeId, 3> half_edges(FaceId face) {
    return {half_edge(face, 0), half_edge(face, 1), half_edge(face, 2)};
}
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

    constexpr explicit IdRange(std::size_t count) : count_(count) {}
    [[nodiscard]] constexpr Iterator begin() const { return Iterator{0}; }
    [[nodiscard]] constexpr Iterator end() const { return Iterator{count_}; }
    [[nodiscard]] constexpr std::size_t size() const { return count_; }

private:
    std::size_t count_;
};

} // namespace navcheck

template <class Tag>
struct std::hash<navcheck::Id<Tag>> {
    std::size_t operator()(navcheck::Id<Tag> id) const noexcept { return id.index(); }
};
