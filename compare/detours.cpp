// Each way that may have been shut is measured on both meshes. Nearly all lead a few steps along one wall, which a
// short search over faces shows. The indexes for exact routes are built only if some way is left after that.

#include "compare/shut_ways.hpp"
#include "navmesh/topology.hpp"
#include "query/scratch.hpp"

#include <set>

namespace navcheck::compare {
namespace {

/// One of the two meshes, with what exact routes need.
class Measured {
public:
    explicit Measured(const Version& version)
        : version_(version), mesh_(detail::MeshAccess::view(version.mesh, version.links)) {}

    [[nodiscard]] const HalfEdgeMesh& mesh() const { return mesh_; }
    const GroundIndex& index() { return index_ ? *index_ : index_.emplace(mesh_); }
    Pathfinder& finder() { return finder_ ? *finder_ : finder_.emplace(RouteIndex{mesh_, version_.connections}); }

private:
    const Version& version_;
    HalfEdgeMesh mesh_;
    std::optional<GroundIndex> index_;
    std::optional<Pathfinder> finder_;
};

class DetourFinder {
public:
    explicit DetourFinder(const OneWay& sides)
        : sides_(sides), agent_(sides.options.agent), older_(sides.own.version()), newer_(sides.other.version()) {}

    std::vector<Detour> find(std::vector<ShutWay> ways) && {
        add_narrowed_doors(ways);
        std::ranges::stable_sort(ways, {}, [](const ShutWay& way) { return length(way.ends[1].at - way.ends[0].at); });
        for (const ShutWay& way : ways) {
            // Only a link makes one direction differ from the other.
            if (may_have_grown(way) && !is_known(way) && !measure(way, way.ends[0], way.ends[1]) &&
                !sides_.other.links().empty()) {
                measure(way, way.ends[1], way.ends[0]);
            }
        }
        return std::move(found_);
    }

private:
    [[nodiscard]] double too_long_for(double before) const {
        return before + std::max(before, sides_.options.least_detour.value_or(0));
    }

    /// The ends of such a way are the first places on either side where the agent fits.
    void add_narrowed_doors(std::vector<ShutWay>& ways) {
        const auto key_of = [](const Passage& door) {
            return std::array{door.walls[0].at.x, door.walls[0].at.y, door.walls[0].at.z, door.walls[1].at.x,
                              door.walls[1].at.y};
        };
        std::set<std::array<double, 5>> old_doors;
        std::ranges::transform(sides_.own.narrow_doors(), std::inserter(old_doors, old_doors.end()), key_of);
        for (const Passage& door : sides_.other.narrow_doors()) {
            if (old_doors.contains(key_of(door)) || door.width <= 0) {
                continue;
            }
            const GroundPoint middle =
                cast_ray(newer_.mesh(), door.walls[0], midpoint(door.walls[0].at, door.walls[1].at)).point;
            const Vec through = turned_left(from_above(door.walls[1].at - door.walls[0].at)) *
                                (agent_.radius_or_default() / door.width);
            const auto room_towards = [&](const Vec& heading) {
                std::optional<GroundPoint> fitted;
                for (int radii = 1; radii <= 64 && !fitted; radii *= 2) {
                    fitted = newer_.finder().fit(
                        cast_ray(newer_.mesh(), middle, middle.at + Point{heading.x, heading.y} * radii).point, agent_);
                }
                return fitted;
            };
            if (const auto one = room_towards(through), other = room_towards(through * -1); one && other) {
                ways.push_back({{*one, *other}});
            }
        }
    }

    bool may_have_grown(const ShutWay& way) {
        const auto& [from, to] = way.ends;
        if (agent_.radius > 0) {
            return true;
        }
        // What is cut off altogether is a lost route.
        return sides_.other.zone(PlateId{from.face.index()}) == sides_.other.zone(PlateId{to.face.index()}) &&
               !has_way_within(from, to, too_long_for(length_from_above(to.at - from.at)));
    }

    /// A* over the faces of the newer mesh. What it finds can be walked, and it may miss a way.
    bool has_way_within(const GroundPoint& from, const GroundPoint& to, double most) {
        constexpr int most_faces = 2000;
        const HalfEdgeMesh& mesh = newer_.mesh();
        SparseArray<std::uint8_t>& is_done = is_done_ ? *is_done_ : is_done_.emplace(mesh.face_count(), 0);
        is_done.clear();
        waiting_.clear();
        waiting_.push({0, 0, from.face, from_above(from.at)});
        for (int left = most_faces; left > 0 && !waiting_.empty(); --left) {
            const Step step = waiting_.pop();
            if (step.face == to.face) {
                return true;
            }
            if (is_done[step.face.index()] != 0) {
                continue;
            }
            is_done.set(step.face.index(), 1);
            for (const HalfEdgeId edge : half_edges(step.face)) {
                const Vec at =
                    nearest_on_segment(step.at, from_above(mesh.corner(edge)), from_above(mesh.corner(next(edge))));
                const double walked = step.walked + norm(at - step.at);
                if (const double cost = walked + norm(from_above(to.at) - at); mesh.twin(edge) && cost < most) {
                    waiting_.push({cost, walked, face_of(mesh.twin(edge)), at});
                }
            }
        }
        return false;
    }

    /// One wall shuts many ways.
    [[nodiscard]] bool is_known(const ShutWay& way) const {
        const auto is_near = [&](const auto& entry) {
            sides_.work.spend();
            const Detour& known = found_[entry.second];
            return length(midpoint(way.ends[0].at, way.ends[1].at) - known.at) < known.after / 2;
        };
        // A way that crosses no lost ground may belong to any stretch. Those come first in the map.
        const auto [first, last] =
            way.stretch ? of_stretch_.equal_range(way.stretch) : std::pair{of_stretch_.begin(), of_stretch_.end()};
        return std::any_of(first, last, is_near) ||
               std::any_of(of_stretch_.begin(), of_stretch_.upper_bound(std::nullopt), is_near);
    }

    bool measure(const ShutWay& way, const GroundPoint& from, const GroundPoint& to) {
        const Route now = newer_.finder().find_route(from, to, agent_);
        if (now.status != RouteStatus::open ||
            now.length < too_long_for(length_from_above(now.points.back() - now.points.front()))) {
            return false;
        }
        const std::array ends{now.points.front(), now.points.back()};
        const auto on_older = [&](const GroundPoint& given, const Point& at) {
            // On the very wall, it could be taken for the floor behind that.
            const Point inwards = centre(newer_.mesh().triangle(given.face)) - at;
            return older_.index().stand(at + inwards * std::min(0.5, 0.25 / std::max(length(inwards), hairline)),
                                        {1, sides_.options.max_step});
        };
        const std::optional<GroundPoint> start = on_older(from, ends[0]);
        const std::optional<GroundPoint> goal = on_older(to, ends[1]);
        const Route then = start && goal ? older_.finder().find_route(*start, *goal, agent_) : Route{};
        if (then.status != RouteStatus::open || now.length < too_long_for(then.length)) {
            return false;
        }
        of_stretch_.emplace(way.stretch, found_.size());
        const std::size_t half = then.points.size() / 2;
        found_.push_back(
            {ends, then.length, now.length, midpoint(then.points[half - 1], then.points[half]), way.lost_area});
        return true;
    }

    struct Step {
        double cost;
        double walked;
        FaceId face;
        Vec at;
    };

    const OneWay& sides_;
    const Agent& agent_;
    Measured older_;
    Measured newer_;
    std::optional<SparseArray<std::uint8_t>> is_done_;
    CheapestFirst<Step> waiting_;
    std::vector<Detour> found_;
    std::multimap<std::optional<std::uint32_t>, std::size_t> of_stretch_;
};

} // namespace

std::vector<Detour> find_detours(const OneWay& sides, std::span<const PlateId> new_equals,
                                 std::span<const Piece> lost) {
    if (sides.own.version().mesh.face_count() == 0 || sides.other.version().mesh.face_count() == 0) {
        return {};
    }
    std::vector<ShutWay> ways = find_shut_ways(sides, new_equals, lost);
    if (const std::vector<Link> gone = links_only_in(sides.own.version(), sides.other.version(), sides.options);
        !gone.empty()) {
        const GroundIndex ground{detail::MeshAccess::view(sides.other.version().mesh, sides.other.version().links)};
        for (const Link& link : gone) {
            if (const auto from = ground.stand(link.from.at), to = ground.stand(link.to.at); from && to) {
                ways.push_back({{*from, *to}});
            }
        }
    }
    return DetourFinder{sides}.find(std::move(ways));
}

} // namespace navcheck::compare
