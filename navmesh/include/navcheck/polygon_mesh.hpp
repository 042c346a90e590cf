#pragma once

#include <navcheck/finding.hpp>
#include <navcheck/import_options.hpp>
#include <navcheck/link.hpp>

#include <memory>
#include <span>

namespace navcheck {

namespace detail {
/// What an engine's own code keeps of a file beside its polygons.
struct EngineData {
    virtual ~EngineData() = default;
};
} // namespace detail

/// Whether a polygon is walked on and, if not, why.
enum class PolygonState : std::uint8_t {
    ground,
    too_few_corners,
    bad_corner,       ///< a corner does not exist, or is not finite
    after_bad_corner, ///< Godot drops the rest of a region after such a polygon
    obstacle,         ///< the file, or `--walkable-only`, says that it is no floor
    set_aside,        ///< its region is disabled, or `--object` chose another. It still takes part in joining
    duplicate,        ///< a repair dropped it
};

/// A tile, a region, or all of a file that has neither.
struct PolygonGroup {
    enum class Kind : std::uint8_t { whole, tile, region };
    Kind kind = Kind::whole;
    /// A tile's "x, y" or "x, y, layer"; a region's node path.
    std::string name{};
    PolygonId first{0};
    /// What the file calls that polygon.
    std::uint32_t first_number = 0;
    /// Where its polygons are stored, if that is not the input itself.
    std::string file{};
    /// Where the first polygon stands in the input, and how far apart polygons are, unless they have `offsets`.
    std::optional<std::uint64_t> offset{};
    std::uint32_t stride = 0;
    /// For Godot: only regions on one map are joined, and across a margin only if both allow it.
    std::uint32_t map = 0;
    bool uses_margin = true;
    /// One bit for each of a Godot region's navigation layers.
    std::uint32_t layers = 1;
};

/// A way from one edge to another, in one direction, where the two are not simply twins.
struct EdgeContact {
    enum class Kind : std::uint8_t {
        portal, ///< across the border of a Detour tile
        margin, ///< between the free edges of two Godot regions
        stray,  ///< to a stored neighbour that does not agree
    };
    PolygonEdgeId from;
    PolygonEdgeId to;
    Kind kind = Kind::portal;
};

struct BadNeighbour {
    enum class Cause : std::uint8_t { missing, not_walkable, no_shared_edge, not_mutual };
    PolygonEdgeId edge;
    /// As the file numbers polygons.
    std::int64_t number = 0;
    Cause cause = Cause::missing;
};

/// Detour's detail meshes, which give heights.
struct PolygonDetail {
    struct Range {
        std::uint32_t first_vertex = 0;
        std::uint32_t first_triangle = 0;
        std::uint8_t vertex_count = 0;
        std::uint8_t triangle_count = 0;
    };
    /// One for each polygon, or none at all.
    std::vector<Range> ranges;
    std::vector<Point> vertices;
    /// An index below the polygon's number of corners is that corner. The rest count on through its own vertices.
    std::vector<std::array<std::uint8_t, 3>> triangles;
};

/// What an engine's file says, right or wrong, in its own numbers, and how that engine joins it.
struct PolygonMesh {
    /// Whose rules joined it, and judge it.
    const EngineProfile* engine = nullptr;

    /// How a polygon that faces up is listed, seen from above. In a plane, most of each group's area decides.
    bool lists_clockwise = false;
    /// From the file's coordinates to mesh units.
    Placement placement{};

    std::vector<Point> vertices{};
    /// For each edge, the vertex at its start. Only that of a polygon with a bad corner may not exist.
    std::vector<std::uint32_t> corners{};
    /// For each edge, its polygon.
    std::vector<PolygonId> owners{};
    /// For each polygon its first edge, and then the number of edges.
    std::vector<std::uint32_t> first_edges{0};
    std::vector<PolygonState> states{};
    /// In the order of their polygons. There is at least one.
    std::vector<PolygonGroup> groups{};
    /// Each of these is for each polygon, or empty: where it stands in the input, and Detour's area and flags.
    std::vector<std::uint64_t> offsets{};
    std::vector<std::uint8_t> areas{};
    std::vector<std::uint16_t> flags{};
    PolygonDetail detail{};
    /// In a source that has other names for its polygons than numbers, what one is called.
    std::function<std::string(std::size_t)> name_of{};

    /// For each edge, the one that it is joined to from end to end and both ways, or none.
    std::vector<PolygonEdgeId> twins{};
    std::vector<EdgeContact> contacts{};
    /// The off-mesh connections that the engine attaches, with their ends where it puts them, in mesh units.
    std::vector<Link> links{};

    /// The stored neighbours that could not be joined.
    std::vector<BadNeighbour> bad_neighbours{};

    /// Of the first tile or region.
    std::optional<Bake> bake{};
    /// For the library's own use.
    std::shared_ptr<const detail::EngineData> engine_data{};

    /// Makes a polygon of the corners that were appended since the last one.
    PolygonId end_polygon();

    [[nodiscard]] IdRange<PolygonId> polygon_ids() const { return IdRange<PolygonId>{states.size()}; }
    [[nodiscard]] IdRange<PolygonEdgeId> edge_ids() const { return IdRange<PolygonEdgeId>{corners.size()}; }
    [[nodiscard]] PolygonState state(PolygonId polygon) const { return states[polygon.index()]; }
    [[nodiscard]] bool is_ground(PolygonId polygon) const { return state(polygon) == PolygonState::ground; }
    [[nodiscard]] std::uint32_t size(PolygonId polygon) const {
        return first_edges[polygon.index() + 1] - first_edges[polygon.index()];
    }
    /// Edge k runs from corner k to the next.
    [[nodiscard]] PolygonEdgeId edge(PolygonId polygon, std::uint32_t k) const {
        return PolygonEdgeId{first_edges[polygon.index()] + k};
    }
    [[nodiscard]] PolygonId owner(PolygonEdgeId id) const { return owners[id.index()]; }
    [[nodiscard]] std::uint32_t number(PolygonEdgeId id) const { return id.index() - first_edges[owner(id).index()]; }
    [[nodiscard]] PolygonEdgeId next(PolygonEdgeId id) const {
        const std::uint32_t polygon = owner(id).index();
        return PolygonEdgeId{id.index() + 1 == first_edges[polygon + 1] ? first_edges[polygon] : id.index() + 1};
    }
    [[nodiscard]] PolygonEdgeId twin(PolygonEdgeId id) const { return twins[id.index()]; }
    /// The vertex must exist.
    [[nodiscard]] const Point& start(PolygonEdgeId id) const { return vertices[corners[id.index()]]; }
    [[nodiscard]] const Point& end(PolygonEdgeId id) const { return start(next(id)); }
    [[nodiscard]] const PolygonGroup& group(PolygonId polygon) const;
};

struct PolygonInfo {
    /// Those that are walked on.
    std::size_t polygon_count = 0;
    /// As the engine connects them, without off-mesh connections.
    std::size_t island_count = 0;
    /// From above, in square mesh units.
    double area = 0;
};

PolygonInfo measure(const PolygonMesh& mesh);

} // namespace navcheck
