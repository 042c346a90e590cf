#pragma once

// Questions about a valid mesh: where a point is, how to get from one to another, and who fits on the way.

#include <navcheck/mesh.hpp>
#include <navcheck/sections.hpp>

#include <algorithm>
#include <limits>
#include <memory>
#include <optional>
#include <string_view>

namespace navcheck {

struct RayEnd {
    GroundPoint point;
    /// The external edge that stopped the ray, or none if it got all the way.
    HalfEdgeId wall;
};

/// Finds points on a mesh. Any number of threads may query it at once, and no query allocates.
/// The mesh must outlive it. Copies share their data. A point that is not finite is on no ground.
class GroundIndex {
public:
    explicit GroundIndex(const HalfEdgeMesh& mesh);

    [[nodiscard]] const HalfEdgeMesh& mesh() const { return mesh_; }

    /// The ground straight over or under a point, edges included. Of stacked floors, the one nearest in height.
    [[nodiscard]] std::optional<GroundPoint> ground_at(const Point& point) const;
    /// The point of the ground that is nearest in space.
    [[nodiscard]] std::optional<GroundPoint>
    nearest_ground(const Point& point, double max_distance = std::numeric_limits<double>::infinity()) const;

    /// Where a marker stands: on the nearest floor in reach. Distance downwards counts half, and a marker over a slope
    /// stands straight below itself.
    [[nodiscard]] std::optional<GroundPoint> stand(const Point& marker, Reach reach = {}) const;
    /// The same for a place with no height: on the nearest floor from above and, of several, the one nearest height 0.
    [[nodiscard]] std::optional<GroundPoint> stand(double x, double y, Reach reach = {}) const;

private:
    struct Tree;
    HalfEdgeMesh mesh_;
    std::shared_ptr<const Tree> tree_;
};

/// Goes along the ground in a line that is straight from above, until it is over or under `towards` or meets a wall.
/// A wall that it only grazes does not stop it. It takes time for each face that it crosses, and does not allocate.
RayEnd cast_ray(const HalfEdgeMesh& mesh, const GroundPoint& from, const Point& towards);

/// Which ground and links an agent may use. The defaults bar only what is on no layer.
struct Filter {
    /// It uses what is on any of `layers` and on none of `not_layers`. For Detour they are its include and exclude
    /// flags.
    std::uint32_t layers = UINT32_MAX;
    std::uint32_t not_layers = 0;
    /// A face that has no surface type counts as 0.
    std::vector<std::int32_t> not_surfaces{};
    /// An edge is a wall if its step is higher than this anywhere.
    std::optional<double> max_step{};
    /// In degrees. Steeper ground bars the way if it rises by more than a step: `max_step`, or else 50.
    std::optional<double> max_slope{};
    /// Of several maps, the only one that it is on.
    std::optional<std::uint32_t> map{};
    bool operator==(const Filter&) const = default;

    [[nodiscard]] bool admits_layers(std::uint32_t own) const { return (own & layers) != 0 && (own & not_layers) == 0; }
    [[nodiscard]] bool admits_surface(std::int32_t type) const {
        return std::ranges::find(not_surfaces, type) == not_surfaces.end();
    }
    /// By its own layers and surface type, whatever it starts and ends on.
    [[nodiscard]] bool admits(const Link& link) const {
        return admits_layers(link.layers) && (!link.surface || admits_surface(*link.surface));
    }
};

/// The ground and the links that a filter leaves, as a mesh of its own in which all that is barred is wall. Index that
/// mesh, and every query heeds the filter at no further cost. Making it takes linear time. The given mesh must outlive
/// it. Copies share their data.
class FilteredMesh {
public:
    /// An end of a link that has no face is placed on the given mesh, as by `place_links`.
    FilteredMesh(const HalfEdgeMesh& given, std::span<const Link> links, const Filter& filter);

    /// It may have no faces. If the filter bars no ground, it is the given mesh.
    [[nodiscard]] const HalfEdgeMesh& mesh() const { return mesh_; }
    /// Those that the agent can take, placed on `mesh()`.
    [[nodiscard]] std::span<const Link> links() const;
    /// The same ground with its connections declared. Null if `mesh()` is the given mesh.
    [[nodiscard]] const GroundMesh* own_mesh() const;
    /// The face of the given mesh that one of `mesh()` is.
    [[nodiscard]] FaceId source_of(FaceId face) const;
    /// The other way. None for a face that is barred.
    [[nodiscard]] FaceId face_for(FaceId source) const;

private:
    struct Data;
    HalfEdgeMesh mesh_;
    std::shared_ptr<const Data> data_;
};

namespace detail {
struct RouteData;
} // namespace detail

/// Stands both ends of each link on the ground, as markers do. Nothing if one of them is off the mesh.
std::optional<std::vector<Link>> place_links(const GroundIndex& ground, std::span<const Link> links);

/// What a Pathfinder needs to know of a mesh, for agents of every size. It never changes, so threads may share it.
/// The mesh must outlive it. Copies share their data.
class RouteIndex {
public:
    /// An end of a link that has no face is placed as by `place_links`. If it is off the mesh, the link leads nowhere.
    explicit RouteIndex(const HalfEdgeMesh& mesh, std::span<const Link> links = {});

    [[nodiscard]] const HalfEdgeMesh& mesh() const;

private:
    friend class Pathfinder;
    std::shared_ptr<const detail::RouteData> data_;
};

// Lengths are in mesh units, measured from above. A wall is an external edge of the floor that the agent is on.

enum class RouteStatus : std::uint8_t {
    open,
    too_narrow, ///< only a smaller agent gets there
    blocked,
    off_mesh, ///< an end is on no ground. A Pathfinder never says so, since it is given points on the ground
    too_far,  ///< there is a way, and the engine gives up before it finds it. Only a run says so
};

/// "open", "too-narrow", "blocked", "off-mesh" or "too-far".
std::string_view to_string(RouteStatus status);

/// A place that is narrower than the ground on both sides of it.
struct Passage {
    double width = 0;
    /// The two points on walls that set the width.
    std::array<GroundPoint, 2> walls;
};

enum class RouteEnd : std::uint8_t { start, goal };

/// A link that a route takes.
struct LinkTaken {
    /// Its number among those that the RouteIndex was given.
    std::size_t link = 0;
    /// The numbers of the route's points at which it starts and ends.
    std::size_t take_off = 0;
    std::size_t landing = 0;
};

struct Route {
    RouteStatus status = RouteStatus::blocked;
    double length = 0;
    /// When open: the ends, each turn, and both ends of each link taken. They last until the Pathfinder's next query.
    std::span<const Point> points{};
    /// When open or too narrow: the passage that limits the widest agent on any way, if one lies between the ends.
    std::optional<Passage> narrowest{};
    /// When too narrow: the end near which the agent fits nowhere, if that is why.
    std::optional<RouteEnd> no_room_at{};
    /// When open: the links on the way, in order. They last as the points do.
    std::span<const LinkTaken> links{};
};

/// A place with room for an agent, which a point can reach and the agent cannot.
struct ShutPlace {
    /// What keeps the agent out. Nothing if that is a link with no room at an end.
    std::optional<Passage> passage;
    /// A point in the passage, or the start of the link.
    GroundPoint entrance;
    /// The area of the place and all that lies behind it, in square mesh units.
    double area = 0;
};

struct ShutPlaces {
    std::vector<ShutPlace> places;
    /// False if the agent fits nowhere on the ground that a point can reach.
    bool fits_anywhere = false;
};

/// Answers questions about one RouteIndex, for one thread. Making it takes time and memory for the whole mesh. After
/// that a query costs what its route does, and allocates only while it needs more memory than any before it.
class Pathfinder {
public:
    explicit Pathfinder(const RouteIndex& index);
    Pathfinder(Pathfinder&& other) noexcept;
    Pathfinder& operator=(Pathfinder&& other) noexcept;
    ~Pathfinder();

    /// Whether any way leads from one to the other, links included.
    bool reaches(const GroundPoint& from, const GroundPoint& to);
    /// The shortest way at any angle, exactly, for an agent with no radius. It leaves `narrowest` out.
    Route find_path(const GroundPoint& from, const GroundPoint& to);
    /// The shortest way for any agent, and what limits its width. With a radius it follows arcs round corners, as
    /// chords that cut them by at most a quarter of a unit.
    Route find_route(const GroundPoint& from, const GroundPoint& to, const Agent& agent = {});
    /// The passage whose width is that of the widest agent that can make the trip, found without a search for the
    /// path. Nothing when no passage lies between, or no way does.
    std::optional<Passage> narrowest_passage(const GroundPoint& from, const GroundPoint& to);

    /// The distance to the nearest wall.
    double clearance_at(const GroundPoint& point);
    /// The point itself if the agent fits there, or else where it would be moved to as the end of a route. That is
    /// never through a passage that is too narrow for it.
    std::optional<GroundPoint> fit(const GroundPoint& point, const Agent& agent);

    /// Surveys the whole mesh for an agent that starts at a point.
    ShutPlaces shut_places(const GroundPoint& start, const Agent& agent);
    /// The same for one that starts in the largest place on a face's island that has room for it.
    ShutPlaces shut_places(FaceId island, const Agent& agent);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace navcheck
