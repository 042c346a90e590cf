// Each way that may have been shut is measured on both meshes. Nearly all lead a few steps along one wall, which a
// short search over faces shows. Those that are left are measured exactly on the ground near them, and the indexes of
// the whole meshes are built only for a way that leads further.

#include "compare/shut_ways.hpp"
#include "navmesh/face_search.hpp"
#include "navmesh/topology.hpp"
#include "query/scratch.hpp"

#include <set>

namespace navcheck::compare {
namespace {

/// The part of a mesh that touches some boxes, or with none all of it.
FilteredMesh part_near(const Version& version, std::span<const Box> boxes) {
    MeshArrays arrays = detail::MeshAccess::view(version.mesh, version.links).arrays();
    detail::OptionalColumn<std::int32_t> layers;
    const BoxTree tree{boxes};
    for (const FaceId face : boxes.empty() ? IdRange<FaceId>{0} : version.mesh.face_ids()) {
        const Box own = box_of(version.mesh.triangle(face));
        layers.set(face.index(),
                   int{tree.search([&](const BoxTree::Node& node, std::uint32_t) { return node.box.touches(own); },
                                   [&](std::uint32_t item) { return boxes[item].touches(own); })});
    }
    arrays.attributes[static_cast<std::size_t>(FaceAttribute::layers)] = layers.view();
    return {detail::MeshAccess::view(arrays), version.connections, {}};
}

/// A mesh or a part of it, with what exact routes need.
class Measured {
public:
    explicit Measured(const Version& version, std::span<const Box> near = {}) : part_(part_near(version, near)) {}

    [[nodiscard]] const HalfEdgeMesh& mesh() const { return part_.mesh(); }
    [[nodiscard]] GroundPoint own(const GroundPoint& point) const { return {part_.face_for(point.face), point.at}; }
    [[nodiscard]] GroundPoint on_whole(const GroundPoint& point) const {
        return {part_.source_of(point.face), point.at};
    }
    const GroundIndex& index() { return index_ ? *index_ : index_.emplace(mesh()); }
    Pathfinder& finder() { return finder_ ? *finder_ : finder_.emplace(RouteIndex{mesh(), part_.links()}); }

private:
    FilteredMesh part_;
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
        std::erase_if(ways, [&](const ShutWay& way) { return !may_have_grown(way); });
        if (ways.empty()) {
            return {};
        }
        std::vector<Box> near(ways.size());
        std::ranges::transform(ways, near.begin(), [&](const ShutWay& way) {
            const double aside = range_of(way) / 2 + 3 * agent_.radius_or_default() + agent_.reach_or_default();
            return box_of(way.ends[0].at, way.ends[1].at).grown({aside, aside, largest_max_coord});
        });
        Measured old_part{sides_.own.version(), near};
        Measured new_part{sides_.other.version(), near};
        const Progress progress = sides_.progress.part(0.55, 0.75);
        for (std::size_t done = 0; const ShutWay& way : ways) {
            progress.count(done++, ways.size());
            // Only a link makes one direction differ from the other.
            for (std::size_t from = 0; from < (sides_.other.links().empty() ? 1U : 2U) && !is_known(way); ++from) {
                const std::array ends{way.ends[from], way.ends[1 - from]};
                std::optional<Detour> measured = measure(old_part, new_part, ends);
                measured = measured && measured->after <= range_of(way) ? measured : measure(older_, newer_, ends);
                if (measured && measured->after >= too_long_for(measured->before)) {
                    measured->lost_area = way.lost_area;
                    of_stretch_.emplace(way.stretch, found_.size());
                    found_.push_back(*measured);
                }
            }
        }
        return std::move(found_);
    }

private:
    struct Step {
        double cost;
        double walked;
        FaceId face;
        Vec at;
        /// Among those that were taken.
        std::optional<std::size_t> before{};
    };

    [[nodiscard]] double too_long_for(double before) const {
        return before + std::max(before, sides_.options.least_detour.value_or(0));
    }

    /// No route of this length leaves the ground that counts as near the way.
    [[nodiscard]] double range_of(const ShutWay& way) const {
        return 3 * too_long_for(length_from_above(way.ends[1].at - way.ends[0].at));
    }

    /// The ends of such a way are the first places on either side where the agent fits.
    void add_narrowed_doors(std::vector<ShutWay>& ways) {
        const auto key_of = [](const Passage& door) {
            return std::array{door.walls[0].at.x, door.walls[0].at.y, door.walls[0].at.z, door.walls[1].at.x,
                              door.walls[1].at.y};
        };
        std::set<std::array<double, 5>> old_doors;
        std::ranges::transform(sides_.own.narrow_doors(), std::inserter(old_doors, old_doors.end()), key_of);
        std::vector<Passage> doors;
        std::vector<Box> near;
        constexpr int most_radii = 64;
        for (const Passage& door : sides_.other.narrow_doors()) {
            if (!old_doors.contains(key_of(door)) && door.width > 0) {
                doors.push_back(door);
                const double aside = (most_radii + 3) * agent_.radius_or_default() + agent_.reach_or_default();
                near.push_back(box_of(door.walls[0].at, door.walls[1].at).grown({aside, aside, largest_max_coord}));
            }
        }
        Measured part{sides_.other.version(), near};
        for (const Passage& door : doors) {
            const GroundPoint middle =
                cast_ray(part.mesh(), part.own(door.walls[0]), midpoint(door.walls[0].at, door.walls[1].at)).point;
            const Vec through = turned_left(from_above(door.walls[1].at - door.walls[0].at)) *
                                (agent_.radius_or_default() / door.width);
            const auto room_towards = [&](const Vec& heading) {
                std::optional<GroundPoint> fitted;
                for (int radii = 1; radii <= most_radii && !fitted; radii *= 2) {
                    fitted = part.finder().fit(
                        cast_ray(part.mesh(), middle, middle.at + Point{heading.x, heading.y} * radii).point, agent_);
                }
                return fitted;
            };
            if (const auto one = room_towards(through), other = room_towards(through * -1); one && other) {
                ways.push_back({{part.on_whole(*one), part.on_whole(*other)}});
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

    /// A* over the faces of the newer mesh, whose way is then pulled tight. What it finds can be walked, and it may
    /// miss a way.
    bool has_way_within(const GroundPoint& from, const GroundPoint& to, double most) {
        constexpr int most_faces = 2000;
        const HalfEdgeMesh& mesh = newer_.mesh();
        SparseArray<std::uint8_t>& is_done = is_done_ ? *is_done_ : is_done_.emplace(mesh.face_count(), 0);
        is_done.clear();
        waiting_.clear();
        taken_.clear();
        waiting_.push({0, 0, from.face, from_above(from.at)});
        for (int left = most_faces; left > 0 && !waiting_.empty(); --left) {
            const Step step = waiting_.pop();
            if (step.face == to.face) {
                return step.cost < most || pulled_tight(step, to) < most;
            }
            if (is_done[step.face.index()] != 0) {
                continue;
            }
            is_done.set(step.face.index(), 1);
            taken_.push_back(step);
            for (const HalfEdgeId edge : half_edges(step.face)) {
                const Vec at =
                    nearest_on_segment(step.at, from_above(mesh.corner(edge)), from_above(mesh.corner(next(edge))));
                const double walked = step.walked + norm(at - step.at);
                if (const double cost = walked + norm(from_above(to.at) - at); mesh.twin(edge) && cost < 2 * most) {
                    waiting_.push({cost, walked, face_of(mesh.twin(edge)), at, taken_.size() - 1});
                }
            }
        }
        return false;
    }

    /// The length of a way from its last step back, with a straight line wherever one can be walked.
    [[nodiscard]] double pulled_tight(const Step& last, const GroundPoint& to) const {
        GroundPoint corner = to;
        GroundPoint seen{last.face, {last.at.x, last.at.y}};
        double whole = 0;
        for (const Step* step = &last; step->before;) {
            step = &taken_[*step->before];
            const GroundPoint next{step->face, {step->at.x, step->at.y}};
            if (const RayEnd end = cast_ray(newer_.mesh(), corner, next.at);
                end.wall || std::abs(end.point.at.z - height_at(newer_.mesh().triangle(next.face), next.at)) >
                                sides_.options.max_step) {
                whole += length_from_above(seen.at - corner.at);
                corner = seen;
            }
            seen = next;
        }
        return whole + length_from_above(seen.at - corner.at);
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

    /// Nothing if the newer mesh has no way between the two. `before` is the same as `after` unless the way may be a
    /// detour.
    std::optional<Detour> measure(Measured& older, Measured& newer, const std::array<GroundPoint, 2>& ends) {
        const Route now = newer.finder().find_route(newer.own(ends[0]), newer.own(ends[1]), agent_);
        if (now.status != RouteStatus::open) {
            // More ground, further off, would give that end no more room.
            return now.no_room_at ? std::optional{Detour{}} : std::nullopt;
        }
        Detour way{{now.points.front(), now.points.back()}, now.length, now.length, {}};
        if (now.length < too_long_for(length_from_above(way.ends[1] - way.ends[0]))) {
            return way;
        }
        const auto on_older = [&](std::size_t end) {
            // On the very wall, it could be taken for the floor behind that.
            const Point inwards = centre(newer_.mesh().triangle(ends[end].face)) - way.ends[end];
            return older.index().stand(way.ends[end] +
                                           inwards * std::min(0.5, 0.25 / std::max(length(inwards), hairline)),
                                       {1, sides_.options.max_step});
        };
        const std::optional<GroundPoint> start = on_older(0);
        const std::optional<GroundPoint> goal = on_older(1);
        if (const Route then = start && goal ? older.finder().find_route(*start, *goal, agent_) : Route{};
            then.status == RouteStatus::open) {
            way.before = then.length;
            way.at = midpoint(then.points[then.points.size() / 2 - 1], then.points[then.points.size() / 2]);
        }
        return way;
    }

    const OneWay& sides_;
    const Agent& agent_;
    Measured older_;
    Measured newer_;
    std::optional<SparseArray<std::uint8_t>> is_done_;
    CheapestFirst<Step> waiting_;
    std::vector<Step> taken_;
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
