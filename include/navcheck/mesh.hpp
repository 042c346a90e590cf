#pragma once

// The ground: as a file says it, as half-edges, and with the links and the agents on it.

#include <navcheck/geometry.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace navcheck {

/// A view of values of which any may be absent. Entries past the end are absent.
template <class T>
struct OptionalSpan {
    std::span<const T> values;
    /// One bit for each value, lowest bit first.
    std::span<const std::uint8_t> present;

    [[nodiscard]] std::optional<T> operator[](std::size_t index) const {
        if (index < values.size() && ((unsigned{present[index / 8]} >> (index % 8)) & 1U) != 0) {
            return values[index];
        }
        return std::nullopt;
    }
};

namespace detail {

/// The storage behind an OptionalSpan. It holds no memory until a value is set.
template <class T>
class OptionalColumn {
public:
    void set(std::size_t index, std::optional<T> value) {
        if (index >= values_.size()) {
            if (!value) {
                return;
            }
            // They mostly come in order, and adding one is far quicker than resizing.
            if (index != values_.size()) {
                values_.resize(index);
            }
            values_.emplace_back();
            if (index / 8 >= present_.size()) {
                present_.resize(index / 8 + 1);
            }
        }
        values_[index] = value.value_or(T{});
        const unsigned bit = 1U << (index % 8);
        std::uint8_t& bits = present_[index / 8];
        bits = static_cast<std::uint8_t>(value ? bits | bit : bits & ~bit);
    }

    [[nodiscard]] OptionalSpan<T> view() const { return {values_, present_}; }

private:
    std::vector<T> values_;
    std::vector<std::uint8_t> present_;
};

} // namespace detail

/// The most vertices, and the most faces, that a reader accepts.
inline constexpr std::size_t max_mesh_elements = 50'000'000;

enum class FaceAttribute : std::uint8_t {
    surface_type,
    section_id,
    user_data,
    layers, ///< one bit for each of Godot's navigation layers, or Detour's flags. Absent counts as 1
    map,    ///< which world of a Godot scene, or agent type of Unity's. Absent counts as 0
};
/// Those that PathEngine's files have.
inline constexpr std::array face_attributes{FaceAttribute::surface_type, FaceAttribute::section_id,
                                            FaceAttribute::user_data};
inline constexpr std::array all_face_attributes{FaceAttribute::surface_type, FaceAttribute::section_id,
                                                FaceAttribute::user_data, FaceAttribute::layers, FaceAttribute::map};

/// What a file says, right or wrong: its corners and connections may name things that do not exist.
/// An id passed *to* a member must exist; test with `contains`.
class GroundMesh {
public:
    VertexId add_vertex(const Vertex& vertex) {
        vertices_.push_back(vertex);
        return VertexId{vertices_.size() - 1};
    }
    /// `connections[k]` is the face across edge k, or a default id for none.
    FaceId add_face(const std::array<VertexId, 3>& corners, const std::array<FaceId, 3>& connections = {}) {
        for (std::size_t k = 0; k < 3; ++k) {
            corners_.push_back(corners[k]);
            connections_.push_back(connections[k]);
        }
        return FaceId{face_count() - 1};
    }
    void reserve(std::size_t vertices, std::size_t faces) {
        vertices_.reserve(vertices);
        corners_.reserve(3 * faces);
        connections_.reserve(3 * faces);
    }

    void set_vertex(VertexId id, const Vertex& vertex) { vertices_[id.index()] = vertex; }
    void set_start(HalfEdgeId edge, VertexId vertex) { corners_[edge.index()] = vertex; }
    void set_connection(HalfEdgeId edge, FaceId face) { connections_[edge.index()] = face; }
    void set_corner_height(HalfEdgeId edge, std::optional<float> height) { heights_.set(edge.index(), height); }
    void set_attribute(FaceId face, FaceAttribute which, std::optional<std::int32_t> value) {
        attributes_[static_cast<std::size_t>(which)].set(face.index(), value);
    }
    void clear_attribute(FaceAttribute which) { attributes_[static_cast<std::size_t>(which)] = {}; }

    [[nodiscard]] std::size_t vertex_count() const { return vertices_.size(); }
    [[nodiscard]] std::size_t face_count() const { return corners_.size() / 3; }
    [[nodiscard]] IdRange<VertexId> vertex_ids() const { return IdRange<VertexId>{vertex_count()}; }
    [[nodiscard]] IdRange<FaceId> face_ids() const { return IdRange<FaceId>{face_count()}; }
    [[nodiscard]] IdRange<HalfEdgeId> half_edge_ids() const { return IdRange<HalfEdgeId>{corners_.size()}; }
    [[nodiscard]] bool contains(VertexId vertex) const { return vertex.index() < vertex_count(); }
    [[nodiscard]] bool contains(FaceId face) const { return 3 * std::uint64_t{face.index()} < corners_.size(); }

    [[nodiscard]] const Vertex& vertex(VertexId id) const { return vertices_[id.index()]; }
    [[nodiscard]] VertexId start(HalfEdgeId edge) const { return corners_[edge.index()]; }
    [[nodiscard]] VertexId end(HalfEdgeId edge) const { return start(next(edge)); }
    /// The face that this edge declares as its neighbour. The other side usually declares nothing.
    [[nodiscard]] FaceId connection(HalfEdgeId edge) const { return connections_[edge.index()]; }
    /// The height that replaces the vertex's own at this corner, if any.
    [[nodiscard]] std::optional<float> corner_height(HalfEdgeId edge) const { return heights_.view()[edge.index()]; }
    [[nodiscard]] std::optional<std::int32_t> attribute(FaceId face, FaceAttribute which) const {
        return attributes(which)[face.index()];
    }
    /// Where an edge starts, with its corner height applied. Its start vertex must exist.
    [[nodiscard]] Vertex corner(HalfEdgeId edge) const {
        Vertex at = vertex(start(edge));
        at.z = corner_height(edge).value_or(at.z);
        return at;
    }
    /// The three corners of a face, whose vertices must exist.
    [[nodiscard]] Triangle triangle(FaceId face) const {
        return {corner(half_edge(face, 0)), corner(half_edge(face, 1)), corner(half_edge(face, 2))};
    }

    [[nodiscard]] std::span<const Vertex> vertices() const { return vertices_; }
    [[nodiscard]] std::span<const VertexId> corners() const { return corners_; }
    [[nodiscard]] OptionalSpan<float> corner_heights() const { return heights_.view(); }
    [[nodiscard]] OptionalSpan<std::int32_t> attributes(FaceAttribute which) const {
        return attributes_[static_cast<std::size_t>(which)].view();
    }

private:
    std::vector<Vertex> vertices_;
    std::vector<VertexId> corners_;
    std::vector<FaceId> connections_;
    detail::OptionalColumn<float> heights_;
    std::array<detail::OptionalColumn<std::int32_t>, all_face_attributes.size()> attributes_;
};

/// True when both say the same, heights bit for bit.
bool operator==(const GroundMesh& a, const GroundMesh& b);

/// A declared connection that did not become a pair of twins.
struct UnpairedConnection {
    enum class Cause : std::uint8_t {
        broken_face, ///< one of the two faces names a vertex that does not exist, or one vertex twice
        no_target,   ///< the face named does not exist, or is the declaring face
        same_way,    ///< the face named has the edge, but runs it in the same direction
        no_edge,     ///< the face named has no edge between the two vertices
        crowded,     ///< the edges match, but one of them is connected to a third
    };
    HalfEdgeId edge;
    /// The edge found on the face named, for `same_way` and `crowded`.
    HalfEdgeId other;
    Cause cause = Cause::no_target;
};

/// The half-edge structure of any GroundMesh, valid or not. Built in linear time.
class Links {
public:
    explicit Links(const GroundMesh& mesh);

    /// The half-edge across a connection, or none. Twins are always mutual.
    [[nodiscard]] HalfEdgeId twin(HalfEdgeId edge) const { return twins_[edge.index()]; }
    [[nodiscard]] std::span<const HalfEdgeId> twins() const { return twins_; }
    /// For each vertex, a half-edge that starts there, external if any is; none for an unused vertex.
    [[nodiscard]] std::span<const HalfEdgeId> vertex_edges() const { return vertex_edges_; }
    /// The declared connections that did not become twins, in the order of their declaring edges.
    [[nodiscard]] std::span<const UnpairedConnection> unpaired() const { return unpaired_; }

private:
    std::vector<HalfEdgeId> twins_;
    std::vector<HalfEdgeId> vertex_edges_;
    std::vector<UnpairedConnection> unpaired_;
};

namespace detail {
struct MeshAccess;
} // namespace detail

/// The flat arrays behind a HalfEdgeMesh.
struct MeshArrays {
    std::span<const Vertex> vertices;
    /// For each half-edge, its start vertex.
    std::span<const VertexId> corners;
    /// For each half-edge, the one across it, or none.
    std::span<const HalfEdgeId> twins;
    /// For each vertex, a half-edge that starts there, external if any is.
    std::span<const HalfEdgeId> vertex_edges;
    OptionalSpan<float> corner_heights;
    /// Indexed by FaceAttribute.
    std::array<OptionalSpan<std::int32_t>, all_face_attributes.size()> attributes;
};

/// Up to three faces.
class Neighbours {
public:
    [[nodiscard]] const FaceId* begin() const { return faces_.data(); }
    [[nodiscard]] const FaceId* end() const { return faces_.data() + size_; }
    [[nodiscard]] std::size_t size() const { return size_; }

private:
    friend class HalfEdgeMesh;
    std::array<FaceId, 3> faces_;
    std::size_t size_ = 0;
};

/// The faces round one vertex, clockwise from above.
class FaceFan {
public:
    class Iterator {
    public:
        using iterator_category = std::forward_iterator_tag;
        using value_type = FaceId;
        using difference_type = std::ptrdiff_t;
        using reference = FaceId;
        using pointer = void;

        Iterator() = default;
        FaceId operator*() const { return face_of(edge_); }
        /// The half-edge of the current face that starts at the vertex.
        [[nodiscard]] HalfEdgeId edge() const { return edge_; }
        Iterator& operator++() {
            const HalfEdgeId across = twins_[previous(edge_).index()];
            edge_ = across == first_ ? HalfEdgeId{} : across;
            return *this;
        }
        Iterator operator++(int) {
            const Iterator before = *this;
            ++*this;
            return before;
        }
        bool operator==(const Iterator& other) const { return edge_ == other.edge_; }

    private:
        friend class HalfEdgeMesh;
        std::span<const HalfEdgeId> twins_;
        HalfEdgeId first_;
        HalfEdgeId edge_;
    };

    [[nodiscard]] Iterator begin() const { return first_; }
    [[nodiscard]] static Iterator end() { return {}; }

private:
    friend class HalfEdgeMesh;
    Iterator first_;
};

/// A view of a valid mesh. It is cheap to copy, owns nothing, and checks nothing: pass only ids that exist.
class HalfEdgeMesh {
public:
    /// A mesh with no faces.
    HalfEdgeMesh() = default;

    [[nodiscard]] std::size_t vertex_count() const { return arrays_.vertices.size(); }
    [[nodiscard]] std::size_t face_count() const { return arrays_.corners.size() / 3; }
    [[nodiscard]] IdRange<VertexId> vertex_ids() const { return IdRange<VertexId>{vertex_count()}; }
    [[nodiscard]] IdRange<FaceId> face_ids() const { return IdRange<FaceId>{face_count()}; }
    [[nodiscard]] IdRange<HalfEdgeId> half_edge_ids() const { return IdRange<HalfEdgeId>{arrays_.corners.size()}; }
    [[nodiscard]] const MeshArrays& arrays() const { return arrays_; }

    [[nodiscard]] const Vertex& vertex(VertexId id) const { return arrays_.vertices[id.index()]; }
    [[nodiscard]] VertexId start(HalfEdgeId edge) const { return arrays_.corners[edge.index()]; }
    [[nodiscard]] VertexId end(HalfEdgeId edge) const { return start(next(edge)); }
    /// The half-edge across a connection, or none at an external edge.
    [[nodiscard]] HalfEdgeId twin(HalfEdgeId edge) const { return arrays_.twins[edge.index()]; }
    [[nodiscard]] bool is_external(HalfEdgeId edge) const { return !twin(edge); }

    /// The height that replaces the vertex's own at this corner, if any.
    [[nodiscard]] std::optional<float> corner_height(HalfEdgeId edge) const {
        return arrays_.corner_heights[edge.index()];
    }
    /// Where an edge starts, with its corner height applied.
    [[nodiscard]] Vertex corner(HalfEdgeId edge) const {
        const Vertex& at = vertex(start(edge));
        return {at.x, at.y, corner_height(edge).value_or(at.z)};
    }
    [[nodiscard]] Triangle triangle(FaceId face) const {
        const auto [a, b, c] = half_edges(face);
        return {corner(a), corner(b), corner(c)};
    }
    [[nodiscard]] std::optional<std::int32_t> attribute(FaceId face, FaceAttribute which) const {
        return arrays_.attributes[static_cast<std::size_t>(which)][face.index()];
    }

    /// The faces connected to this one, in the order of its edges.
    [[nodiscard]] Neighbours neighbours(FaceId face) const {
        Neighbours found;
        for (const HalfEdgeId edge : half_edges(face)) {
            if (const HalfEdgeId across = twin(edge)) {
                found.faces_[found.size_++] = face_of(across);
            }
        }
        return found;
    }
    /// Every face that uses the vertex, starting at its external edge if it has one.
    [[nodiscard]] FaceFan faces_around(VertexId vertex) const {
        FaceFan fan;
        fan.first_.twins_ = arrays_.twins;
        fan.first_.first_ = fan.first_.edge_ = arrays_.vertex_edges[vertex.index()];
        return fan;
    }
    /// The external edge that starts where this external edge ends.
    [[nodiscard]] HalfEdgeId next_external(HalfEdgeId edge) const { return arrays_.vertex_edges[end(edge).index()]; }

private:
    friend struct detail::MeshAccess;
    MeshArrays arrays_;
};

/// Each closed chain of external edges. Outlines run clockwise and holes counter-clockwise.
std::vector<std::vector<HalfEdgeId>> boundary_loops(const HalfEdgeMesh& mesh);

/// A point on the ground in mesh units, with the face that it is on.
struct GroundPoint {
    FaceId face{};
    Point at{};
    bool operator==(const GroundPoint&) const = default;
};

/// An off-mesh connection, such as a jump or a lift. In a route it costs its length from above, and takes an agent of
/// any width. Each format gives the members that it has, and the rest keep their defaults.
struct Link {
    /// The faces are none until the link has been placed on a mesh.
    GroundPoint from{};
    GroundPoint to{};
    bool both_ways = false;
    /// How far from an end the engine looks for ground, in mesh units.
    double radius = 0;
    /// One bit for each of Godot's navigation layers, or Detour's flags.
    std::uint32_t layers = 1;
    /// Detour's area.
    std::optional<std::int32_t> surface{};
    /// What PathEngine adds to the cost of a path that takes it.
    std::int32_t penalty = 0;
    /// Detour's user id.
    std::optional<std::uint32_t> id{};
    /// In another engine's file, the polygons to which that engine attaches the two ends.
    PolygonId from_polygon{};
    PolygonId to_polygon{};
    /// That of its node, in a scene.
    std::string name{};
    /// What a glTF node has beside its place, as in SourcePart.
    std::string properties{};
    /// It is no jump, and stands for polygons that the engine connects where no edge of the ground can.
    bool is_seam = false;
    bool operator==(const Link&) const = default;
};

/// How far from the ground the end of a link may be, in mesh units, and a place in height.
inline constexpr double default_reach = 100;

/// How far from the ground a place may be, in mesh units.
struct Reach {
    /// It is small, so that a place in a room that is gone does not pass for one in the next room.
    double sideways = 30;
    /// The ground may be so far above it, and twice as far below.
    double upwards = default_reach;

    constexpr Reach() = default;
    /// One number stands for both.
    constexpr Reach(double both) : sideways(both), upwards(both) {} // NOLINT(*-explicit-*)
    constexpr Reach(double aside, double up) : sideways(aside), upwards(up) {}
};

/// A character, as a route, a bake or a comparison takes it. Lengths are in mesh units. What was not given is empty,
/// and then the file's own bake or the default stands in. A Pathfinder heeds only the radius and the reach.
struct Agent {
    /// From above it is a disc that may touch a wall, so it fits a door of just its diameter. In a route, a radius
    /// below 0.01 counts as 0.
    std::optional<double> radius{};
    /// An end of a route that is too near a wall is moved to where the agent fits, in a straight line of at most
    /// radius + reach.
    std::optional<double> reach{};
    /// The headroom that it needs.
    std::optional<double> height{};
    /// The highest step that it takes.
    std::optional<double> max_step{};
    /// The steepest slope that it walks, in degrees.
    std::optional<double> max_slope{};
    bool operator==(const Agent&) const = default;

    [[nodiscard]] double radius_or_default() const { return radius.value_or(0); }
    [[nodiscard]] double reach_or_default() const { return reach.value_or(default_reach); }
    [[nodiscard]] double height_or_default() const { return height.value_or(180); }
    [[nodiscard]] double step_or_default() const { return max_step.value_or(50); }
    [[nodiscard]] double slope_or_default() const { return max_slope.value_or(45); }
};

/// What is known of how a mesh was baked or generated.
struct Bake {
    Agent agent{};
    /// The spacing of its samples, in mesh units; 0 if that is not known.
    double cell_size = 0;
    /// The step is just the engine's default, so the mesh may never have been baked, and have higher ones.
    bool step_is_assumed = false;
    /// The baker drops islands of less than this area, but keeps them at the border of a tile. 0 if it has no tiles.
    double scrap_area = 0;
};

} // namespace navcheck
