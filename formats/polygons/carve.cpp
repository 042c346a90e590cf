// The second half of carving: shards become a mesh again. The sides on two lines that face each other meet wherever
// they overlap. A side gets a corner at each end of a meeting, so that every meeting becomes one pair of twins. The
// borders of tiles are joined in the same way, which is why a mesh without obstacles is carved too, to go into one
// tile.

#include "formats/polygons/carve.hpp"
#include "formats/polygons/carving.hpp"
#include "formats/polygons/reading.hpp"
#include "navmesh/polygon_geometry.hpp"

#include <algorithm>

namespace navcheck {
namespace carving {
namespace {

using ShardId = Id<struct ShardTag>;
/// Two edges that have the same one are twins.
using JoinId = Id<struct JoinTag>;

struct SideRef {
    LineId line;
    ShardId shard;
    std::uint32_t k = 0;
};

/// A part of a side, in shares of it.
struct Stretch {
    double from = 0;
    double to = 1;
    JoinId join{};
};

/// A corner of a piece, with what the edge that starts there is joined by.
struct PieceCorner {
    Point at;
    JoinId join{};
};
using Ring = std::vector<PieceCorner>;

/// Where a shard that is kept meets one that is removed.
struct Rim {
    ShardId kept;
    ShardId removed;
    std::array<Point, 2> ends;
};

class ShardJoiner {
public:
    explicit ShardJoiner(const PolygonMesh& mesh)
        : given_(mesh), work_(500, mesh.states.size() + 4 * mesh.obstacles.size() + mesh.links.size()),
          shards_(cut_into_shards(mesh, work_)), holes_(shards_.all.size()),
          carved_{{.engine = mesh.engine,
                   .lists_clockwise = mesh.lists_clockwise,
                   .placement = mesh.placement,
                   .bake = mesh.bake,
                   .agent_types = mesh.agent_types},
                  {},
                  {}} {}

    CarvedPolygons run() && {
        find_meetings();
        make_pieces();
        join_pieces();
        std::ranges::for_each(mesh_.polygon_ids(), [&](PolygonId piece) { add_detail(piece); });
        std::ranges::stable_sort(rims_, {}, [&](const Rim& rim) { return holes_.find(rim.removed.index()); });
        for (const Rim& rim : rims_) {
            add_bank(rim.removed, inside(rim.kept),
                     on_ground(shard(rim.kept).source, midpoint(rim.ends[0], rim.ends[1])));
        }
        std::ranges::for_each(given_.links, [&](const Link& link) { add_link(link); });
        found_.count = static_cast<std::uint32_t>(hole_numbers_.size());
        carved_.holes = std::make_shared<detail::Holes>(std::move(found_));
        return std::move(carved_);
    }

private:
    [[nodiscard]] const Shard& shard(ShardId id) const { return shards_.all[id.index()]; }
    [[nodiscard]] const Point& start(const SideRef& side) const { return shard(side.shard).corner(side.k); }
    [[nodiscard]] const Point& end(const SideRef& side) const { return shard(side.shard).corner(side.k + 1); }
    [[nodiscard]] Point on_ground(PolygonId polygon, const Point& at) const {
        return {at.x, nearest_on_detail(given_, polygon, at).y, at.z};
    }
    [[nodiscard]] Point inside(ShardId id) const { return on_ground(shard(id).source, shard(id).middle()); }

    void find_meetings() {
        for (const ShardId id : IdRange<ShardId>{shards_.all.size()}) {
            first_sides_.push_back(sides_.size());
            for (std::uint32_t k = 0; k < shard(id).sides.size(); ++k) {
                sides_.push_back({shard(id).sides[k].line, id, k});
            }
        }
        stretches_.resize(sides_.size());
        std::ranges::stable_sort(sides_, {}, &SideRef::line);
        for (const PolygonEdgeId edge : given_.edge_ids()) {
            if (given_.twin(edge) < edge) {
                face(LineId{edge.index()}, LineId{given_.twin(edge).index()}, true);
            }
        }
        std::vector<std::pair<PolygonEdgeId, PolygonEdgeId>> portals;
        for (const EdgeContact& contact : given_.contacts) {
            if (contact.kind == EdgeContact::Kind::portal) {
                portals.emplace_back(std::minmax(contact.from, contact.to));
            }
        }
        std::ranges::sort(portals);
        portals.erase(std::unique(portals.begin(), portals.end()), portals.end());
        for (const auto& [one, other] : portals) {
            face(LineId{one.index()}, LineId{other.index()}, false);
        }
        for (std::size_t cut = given_.corners.size(); cut < shards_.line_count; cut += 2) {
            face(LineId{cut}, LineId{cut + 1}, false);
        }
    }

    /// Finds the meetings on two lines. `are_alike` says that they have the same ends.
    void face(LineId one, LineId other, bool are_alike) {
        const std::span<SideRef> ours{std::ranges::equal_range(sides_, one, {}, &SideRef::line)};
        const std::span<SideRef> theirs{std::ranges::equal_range(sides_, other, {}, &SideRef::line)};
        if (ours.empty() || theirs.empty()) {
            return;
        }
        if (are_alike && ours.size() == 1 && theirs.size() == 1) {
            return meet({ours[0], theirs[0]}, {});
        }
        const auto way_of = [&](const SideRef& side) { return on_plan(end(side) - start(side)); };
        const Vec way = way_of(std::ranges::max(ours, {}, [&](const SideRef& side) { return squared(way_of(side)); }));
        if (way == Vec{}) {
            return;
        }
        const auto place = [&](const Point& at) { return along(on_plan(at), way) / norm(way); };
        const auto low = [&](const SideRef& side) { return std::min(place(start(side)), place(end(side))); };
        const auto high = [&](const SideRef& side) { return std::max(place(start(side)), place(end(side))); };
        std::ranges::stable_sort(ours, {}, low);
        std::ranges::stable_sort(theirs, {}, low);
        spend_on_carving(work_, ours.size() + theirs.size());
        for (auto our = ours.begin(), their = theirs.begin(); our != ours.end() && their != theirs.end();
             ++(high(*our) < high(*their) ? our : their)) {
            const double from = std::max(low(*our), low(*their));
            const double to = std::min(high(*our), high(*their));
            const auto stretch_of = [&](const SideRef& side) {
                const double first = place(start(side));
                const double span = place(end(side)) - first;
                const auto share = [&](double at) {
                    return std::abs(at - first) < hair / 2          ? 0
                           : std::abs(at - first - span) < hair / 2 ? 1
                                                                    : (at - first) / span;
                };
                return Stretch{std::min(share(from), share(to)), std::max(share(from), share(to))};
            };
            if (to - from > hair) {
                meet({*our, *their}, {stretch_of(*our), stretch_of(*their)});
            }
        }
    }

    void meet(const std::array<SideRef, 2>& sides, std::array<Stretch, 2> parts) {
        const std::array is_removed{shard(sides[0].shard).obstacle.has_value(),
                                    shard(sides[1].shard).obstacle.has_value()};
        const auto point_at = [&](std::size_t side, double share) {
            return start(sides[side]) + (end(sides[side]) - start(sides[side])) * share;
        };
        if (is_removed[0] && is_removed[1]) {
            holes_.unite(sides[0].shard.index(), sides[1].shard.index());
            return;
        }
        if (is_removed[0] || is_removed[1]) {
            const std::size_t kept = is_removed[0] ? 1 : 0;
            rims_.push_back({sides[kept].shard,
                             sides[1 - kept].shard,
                             {point_at(kept, parts[kept].from), point_at(kept, parts[kept].to)}});
            return;
        }
        const auto taken = [&](std::size_t side) -> std::vector<Stretch>& {
            return stretches_[first_sides_[sides[side].shard.index()] + sides[side].k];
        };
        const auto is_free = [&](std::size_t side) {
            const double length = norm(on_plan(end(sides[side]) - start(sides[side])));
            spend_on_carving(work_, taken(side).size() / 8);
            return std::ranges::none_of(taken(side), [&](const Stretch& other) {
                return (std::min(other.to, parts[side].to) - std::max(other.from, parts[side].from)) * length > hair;
            });
        };
        if (!is_free(0) || !is_free(1)) {
            forks_.push_back({std::pair{shard(sides[0].shard).source, point_at(0, (parts[0].from + parts[0].to) / 2)},
                              std::pair{shard(sides[1].shard).source, point_at(1, (parts[1].from + parts[1].to) / 2)}});
            return;
        }
        parts[0].join = parts[1].join = JoinId{join_count_++};
        taken(0).push_back(parts[0]);
        taken(1).push_back(parts[1]);
    }

    Ring ring_of(ShardId id) {
        Ring ring;
        const Shard& own = shard(id);
        for (std::size_t k = 0; k < own.sides.size(); ++k) {
            std::vector<Stretch>& stretches = stretches_[first_sides_[id.index()] + k];
            std::ranges::stable_sort(stretches, {}, &Stretch::from);
            const Point way = own.corner(k + 1) - own.corner(k);
            const auto is_apart = [&](double from, double to) { return (to - from) * norm(on_plan(way)) > hair; };
            ring.push_back({own.corner(k)});
            double reached = 0;
            for (const Stretch& stretch : stretches) {
                if (ring.back().join || is_apart(reached, stretch.from)) {
                    ring.push_back({own.corner(k) + way * stretch.from});
                }
                ring.back().join = stretch.join;
                reached = stretch.to;
                if (is_apart(reached, 1)) {
                    ring.push_back({own.corner(k) + way * reached});
                }
            }
        }
        for (PieceCorner& corner : ring) {
            corner.at = is_corner_of(own.source, corner.at) ? corner.at : on_ground(own.source, corner.at);
        }
        return ring;
    }

    [[nodiscard]] bool is_corner_of(PolygonId polygon, const Point& at) const {
        return std::ranges::any_of(
            IdRange<PolygonEdgeId>{given_.edge(polygon, 0), given_.edge(polygon, given_.size(polygon))},
            [&](PolygonEdgeId edge) { return given_.start(edge) == at; });
    }

    /// Cuts along the diagonal that leaves the most area on its smaller side, so that corners in line make no flat
    /// part.
    std::array<Ring, 2> halves_of(const Ring& ring) {
        const std::size_t size = ring.size();
        spend_on_carving(work_, size * size / 16);
        const auto swept = [&](std::size_t a, std::size_t b) {
            return leftward(on_plan(ring[a].at - ring[0].at), on_plan(ring[b].at - ring[0].at));
        };
        std::vector<double> areas(size);
        for (std::size_t k = 1; k < size; ++k) {
            areas[k] = areas[k - 1] + swept(k - 1, k);
        }
        std::tuple best{-1.0, std::size_t{0}, std::size_t{2}};
        for (std::size_t a = 0; a + 2 < size; ++a) {
            for (std::size_t b = a + 2; b < size - (a == 0 ? 1 : 0); ++b) {
                const double part = areas[b] - areas[a] + swept(b, a);
                best = std::max(best, {std::min(std::abs(part), std::abs(areas.back() - part)), a, b});
            }
        }
        const auto first = ring.begin() + static_cast<std::ptrdiff_t>(std::get<1>(best));
        const auto last = ring.begin() + static_cast<std::ptrdiff_t>(std::get<2>(best));
        std::array halves{Ring{first, last + 1}, Ring{last, ring.end()}};
        halves[1].insert(halves[1].end(), ring.begin(), first + 1);
        halves[0].back().join = halves[1].back().join = JoinId{join_count_++};
        return halves;
    }

    void make_pieces() {
        for (const ShardId id : IdRange<ShardId>{shards_.all.size()}) {
            std::vector<Ring> waiting;
            if (!shard(id).obstacle) {
                waiting.push_back(ring_of(id));
            }
            while (!waiting.empty()) {
                const Ring ring = std::move(waiting.back());
                waiting.pop_back();
                if (ring.size() > usual_most_corners) {
                    std::ranges::move(halves_of(ring), std::back_inserter(waiting));
                } else {
                    add_piece(shard(id).source, ring);
                }
            }
        }
        mesh_.groups = given_.groups;
        for (PolygonGroup& group : mesh_.groups) {
            group.first = PolygonId{static_cast<std::size_t>(std::ranges::lower_bound(carved_.sources, group.first) -
                                                             carved_.sources.begin())};
        }
    }

    void add_piece(PolygonId source, const Ring& ring) {
        require_room(mesh_, ring.size(), ring.size() + 1);
        for (const PieceCorner& corner : ring) {
            mesh_.corners.push_back(static_cast<std::uint32_t>(mesh_.vertices.size()));
            mesh_.vertices.push_back(corner.at);
            joins_.push_back(corner.join);
        }
        mesh_.end_polygon();
        mesh_.areas.push_back(given_.areas[source.index()]);
        mesh_.flags.push_back(given_.flags[source.index()]);
        carved_.sources.push_back(source);
    }

    /// Each corner has a vertex to itself, with the number of its edge.
    void join_pieces() {
        std::vector<PolygonEdgeId> firsts(join_count_);
        DisjointSets places{mesh_.vertices.size()};
        for (const PolygonEdgeId edge : mesh_.edge_ids()) {
            const JoinId join = joins_[edge.index()];
            if (const PolygonEdgeId twin = join ? std::exchange(firsts[join.index()], edge) : PolygonEdgeId{}) {
                make_twins(mesh_, edge, twin);
                const bool is_opposite = heads_opposite(mesh_, edge, twin);
                places.unite(edge.index(), (is_opposite ? mesh_.next(twin) : twin).index());
                places.unite(mesh_.next(edge).index(), (is_opposite ? twin : mesh_.next(twin)).index());
            }
        }
        for (std::uint32_t vertex = 0; vertex < mesh_.vertices.size(); ++vertex) {
            const Point place = mesh_.vertices[places.find(vertex)];
            Point& at = mesh_.vertices[vertex];
            at = {place.x, std::abs(at.y - place.y) < hair ? place.y : at.y, place.z};
        }
        for (const auto& [one, other] : forks_) {
            const PolygonEdgeId from = nearest_edge(one.first, one.second);
            const PolygonEdgeId to = nearest_edge(other.first, other.second);
            mesh_.contacts.insert(mesh_.contacts.end(),
                                  {{from, to, EdgeContact::Kind::stray}, {to, from, EdgeContact::Kind::stray}});
        }
    }

    [[nodiscard]] IdRange<PolygonId> pieces_of(PolygonId source) const {
        const auto [first, last] = std::equal_range(carved_.sources.begin(), carved_.sources.end(), source);
        return {PolygonId{static_cast<std::size_t>(first - carved_.sources.begin())},
                PolygonId{static_cast<std::size_t>(last - carved_.sources.begin())}};
    }

    /// Among those of the pieces of a polygon, which must have one.
    PolygonEdgeId nearest_edge(PolygonId source, const Point& at) {
        std::pair nearest{std::numeric_limits<double>::infinity(), PolygonEdgeId{}};
        for (const PolygonId piece : pieces_of(source)) {
            spend_on_carving(work_);
            for (std::uint32_t k = 0; k < mesh_.size(piece); ++k) {
                const PolygonEdgeId edge = mesh_.edge(piece, k);
                nearest = std::min(
                    nearest,
                    {squared_distance(on_plan(at), on_plan(mesh_.start(edge)), on_plan(mesh_.end(edge))), edge});
            }
        }
        return nearest.second;
    }

    void add_detail(PolygonId piece) {
        const PolygonId source = carved_.sources[piece.index()];
        if (piece.index() == 0 || carved_.sources[piece.index() - 1] != source) {
            source_detail_ = detail_mesh_of(given_, source);
        }
        const std::span corners = std::span{mesh_.vertices}.subspan(mesh_.edge(piece, 0).index(), mesh_.size(piece));
        const bool is_whole =
            std::ranges::equal(corners, std::span{source_detail_.points}.first(source_detail_.corner_count),
                               [](const Point& a, const Point& b) { return norm(on_plan(a - b)) <= hair; });
        spend_on_carving(work_, is_whole ? 0 : source_detail_.triangles.size());
        const DetailMesh made =
            is_whole ? source_detail_ : detail_mesh_like({corners.begin(), corners.end()}, {&source_detail_, 1});
        PolygonDetail& detail = mesh_.detail;
        detail.ranges.push_back({static_cast<std::uint32_t>(detail.vertices.size()),
                                 static_cast<std::uint32_t>(detail.triangles.size()),
                                 static_cast<std::uint8_t>(made.points.size() - made.corner_count),
                                 static_cast<std::uint8_t>(made.triangles.size())});
        std::ranges::copy(std::span{made.points}.subspan(made.corner_count), std::back_inserter(detail.vertices));
        for (const auto& [a, b, c, marks] : made.triangles) {
            detail.triangles.push_back({a, b, c});
        }
    }

    void add_bank(ShardId removed, const Point& inside_ground, const Point& at) {
        const auto hole =
            hole_numbers_.try_emplace(holes_.find(removed.index()), static_cast<std::uint32_t>(hole_numbers_.size()))
                .first;
        found_.banks.push_back({hole->second, shard(removed).obstacle.value_or(0),
                                to_mesh_units(given_.placement, inside_ground), to_mesh_units(given_.placement, at)});
    }

    /// The shard of a polygon that a point is deepest in, or else nearest to.
    ShardId shard_at(PolygonId polygon, const Point& at) {
        std::pair best{std::numeric_limits<double>::infinity(), ShardId{}};
        for (const Shard& one : std::ranges::equal_range(shards_.all, polygon, {}, &Shard::source)) {
            spend_on_carving(work_);
            double outside = -INFINITY;
            for (std::size_t k = 0; k < one.sides.size(); ++k) {
                const Vec side = on_plan(one.corner(k + 1) - one.corner(k));
                outside = std::max(outside, -leftward(side, on_plan(at - one.corner(k))) / std::max(norm(side), hair));
            }
            best = std::min(best, {outside, ShardId{static_cast<std::size_t>(&one - shards_.all.data())}});
        }
        return best.second;
    }

    struct End {
        ShardId shard;
        Point at;
    };

    /// Where an end of a link is once the holes are cut. Its shard is removed if no ground is within the radius.
    End end_on(PolygonId polygon, const Point& in_mesh_units, double radius) {
        const Point at = to_source_units(given_.placement, in_mesh_units);
        End end{shard_at(polygon, at), at};
        if (!shard(end.shard).obstacle) {
            return end;
        }
        double least = radius / given_.placement.scale;
        for (const Rim& rim : std::ranges::equal_range(rims_, holes_.find(end.shard.index()), {}, [&](const Rim& one) {
                 return holes_.find(one.removed.index());
             })) {
            spend_on_carving(work_);
            const Point near = rim.ends[0] + (rim.ends[1] - rim.ends[0]) *
                                                 nearest_share(on_plan(at), on_plan(rim.ends[0]), on_plan(rim.ends[1]));
            // An obstacle that stands right on the end has grown by just the radius, and does shut it.
            if (const double distance = norm(on_plan(near - at)); distance < least - hair) {
                least = distance + hair;
                end = {rim.kept, on_ground(shard(rim.kept).source, near)};
            }
        }
        return end;
    }

    PolygonId piece_at(const End& end) {
        std::pair best{std::numeric_limits<double>::infinity(), PolygonId{}};
        for (const PolygonId piece : pieces_of(shard(end.shard).source)) {
            spend_on_carving(work_);
            best = std::min(best, {norm(on_plan(nearest_on_detail(mesh_, piece, end.at) - end.at)), piece});
        }
        return best.second;
    }

    void add_link(Link link) {
        const std::array ends{end_on(link.from_polygon, link.from.at, link.radius),
                              end_on(link.to_polygon, link.to.at, link.radius)};
        const std::array is_lost{shard(ends[0].shard).obstacle.has_value(), shard(ends[1].shard).obstacle.has_value()};
        if (!is_lost[0] && !is_lost[1]) {
            link.from.at = to_mesh_units(given_.placement, ends[0].at);
            link.to.at = to_mesh_units(given_.placement, ends[1].at);
            link.from_polygon = piece_at(ends[0]);
            link.to_polygon = piece_at(ends[1]);
            mesh_.links.push_back(std::move(link));
        } else if (is_lost[0] != is_lost[1]) {
            // The link would lead into the hole, so its other end is a bank.
            const End& lost = ends[is_lost[0] ? 0 : 1];
            add_bank(lost.shard, inside(ends[is_lost[0] ? 1 : 0].shard), lost.at);
        }
    }

    const PolygonMesh& given_;
    WorkLimit work_;
    Shards shards_;
    /// The removed shards that hang together.
    DisjointSets holes_;
    CarvedPolygons carved_;
    PolygonMesh& mesh_ = carved_.mesh;

    /// In the order of their lines.
    std::vector<SideRef> sides_;
    /// For each side in the order of the shards, the stretches on which it is joined; and each shard's first.
    std::vector<std::vector<Stretch>> stretches_;
    std::vector<std::size_t> first_sides_;
    std::size_t join_count_ = 0;
    /// For each edge of the pieces.
    std::vector<JoinId> joins_;
    /// The meetings on stretches that were taken already, each as a polygon and a point for its two sides.
    std::vector<std::array<std::pair<PolygonId, Point>, 2>> forks_;
    /// In the order of their holes, once those are known.
    std::vector<Rim> rims_;
    std::map<std::uint32_t, std::uint32_t> hole_numbers_;
    detail::Holes found_;
    DetailMesh source_detail_;
};

} // namespace
} // namespace carving

CarvedPolygons carve(const PolygonMesh& mesh) {
    return carving::ShardJoiner{mesh}.run();
}

} // namespace navcheck
