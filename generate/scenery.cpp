#include "generate/scenery.hpp"
#include "base/disjoint_sets.hpp"
#include "geometry/vectors.hpp"
#include "navmesh/edge_groups.hpp"

#include <boost/container/small_vector.hpp>

namespace navcheck::generate {
namespace {

/// Faces this close in height are at one height.
constexpr double flush = 0.02;

/// The heights between which a column is solid.
struct Solid {
    double bottom;
    double top;

    /// A floor is inside what rests on it, and not inside what it is the top of.
    [[nodiscard]] bool holds(double z) const { return bottom <= z + 1 && top > z + 1; }
};
using Solids = boost::container::small_vector<Solid, 16>;

/// A solid lies between a face that points up and the next of the same shell that points down, counted like brackets.
/// That needs no shell to be watertight, and leaves a floor that has only a top as the sheet that it is.
Solids solids_of(const Scenery& scenery, std::span<const Hit> from_the_top) {
    Solids solids;
    boost::container::small_vector<Hit, 16> open;
    for (const Hit& hit : from_the_top) {
        const Scenery::Facts& facts = scenery.facts(hit.face);
        const auto is_its_top = [&](const Hit& above) { return scenery.facts(above.face).shell == facts.shell; };
        if (facts.points_up) {
            open.push_back(hit);
        } else if (const auto top = std::find_if(open.rbegin(), open.rend(), is_its_top); top != open.rend()) {
            solids.push_back({hit.z, top->z});
            open.erase(std::next(top).base());
        }
    }
    return solids;
}

} // namespace

Scenery::Scenery(const Draft& level, const std::vector<bool>& walkable, const ImportOptions& options)
    : mesh(level.mesh), cell(options.cell_size_or_default()), headroom(options.agent.height_or_default()),
      step(std::max(options.agent.step_or_default(), 1.0)),
      steepest(std::tan(std::min(options.agent.slope_or_default(), 89.0) * std::numbers::pi / 180)),
      facts_(mesh.face_count()), shell_areas_(mesh.face_count()) {
    DisjointSets shells{mesh.face_count()};
    std::vector<std::pair<FaceId, FaceId>> neighbours;
    std::vector<std::uint8_t> smooth_edges(mesh.face_count());
    const auto is_walkable = [&](FaceId face) {
        return walkable[level.polygons[face.index()]] && cross(mesh.triangle(face)) < 0;
    };
    for_each_edge_group(mesh, [&](std::span<const HalfEdgeId> group) {
        if (group.size() == 2 && mesh.start(group[0]) != mesh.start(group[1]) && is_walkable(face_of(group[0])) &&
            is_walkable(face_of(group[1]))) {
            ++smooth_edges[face_of(group[0]).index()];
            ++smooth_edges[face_of(group[1]).index()];
        }
        for (const HalfEdgeId edge : group.subspan(1)) {
            const auto [one, other] = neighbours.emplace_back(face_of(group.front()), face_of(edge));
            shells.unite(one.index(), other.index());
        }
    });
    for (const FaceId face : mesh.face_ids()) {
        Facts& facts = facts_[face.index()];
        const Point normal = normal_of(mesh.triangle(face));
        facts = {shells.find(face.index()), normal.z > 0, is_walkable(face)};
        facts.is_small = normal.z / 2 < 16 * cell * cell;
        facts.is_seamless = smooth_edges[face.index()] == 3;
        facts.type = mesh.attribute(face, FaceAttribute::surface_type);
        if (facts.is_walkable) {
            // Rounding can leave a sliver of a gentle polygon at any slope.
            facts.gradient =
                from_above(normal) * (-1 / std::max(normal.z, length_from_above(normal) / (1.1 * steepest + 0.1)));
            shell_areas_[facts.shell] += normal.z / 2;
        }
    }
    find_terrain(neighbours);
}

void Scenery::find_terrain(std::span<const std::pair<FaceId, FaceId>> neighbours) {
    // More than rounding does to a plane.
    constexpr double least_turn = 0.02;
    std::vector<bool> has_bend(facts_.size());
    for (const auto& [one, other] : neighbours) {
        if (facts(one).is_walkable && facts(other).is_walkable &&
            norm(facts(one).gradient - facts(other).gradient) > least_turn) {
            for (const FaceId face : {one, other}) {
                facts_[face.index()].is_terrain = has_bend[face.index()] && facts(face).gradient != Vec{};
                has_bend[face.index()] = true;
            }
        }
    }
}

/// At one height the smaller floor is the one that was laid on the other, as a rug is.
bool Scenery::lies_on_top(FaceId one, FaceId other) const {
    const auto rank = [&](FaceId face) {
        return std::tuple{std::round(shell_areas_[facts(face).shell]), type_of(face), face};
    };
    return rank(one) < rank(other);
}

void Scenery::keep_floors(std::vector<Hit>& hits) const {
    if (hits.size() == 1) {
        hits.resize(facts(hits[0].face).is_walkable ? 1 : 0);
        return;
    }
    // Of the two sides of a sheet, the top comes first.
    std::ranges::sort(hits, {}, [&](const Hit& hit) {
        return std::pair{-hit.z - (facts(hit.face).points_up ? flush / 2 : 0), hit.face};
    });
    const std::size_t count = hits.size();
    const Solids solids = solids_of(*this, hits);
    for (std::size_t first = 0, last = 0; first < count; first = last) {
        std::optional<std::size_t> floor;
        for (last = first; last < count && hits[first].z - hits[last].z <= flush; ++last) {
            if (facts(hits[last].face).is_walkable && (!floor || lies_on_top(hits[last].face, hits[*floor].face))) {
                floor = last;
            }
        }
        if (floor && (first == 0 || (hits[first - 1].z - hits[first].z >= headroom - flush &&
                                     std::ranges::none_of(
                                         solids, [&](const Solid& solid) { return solid.holds(hits[*floor].z); })))) {
            const Hit found = hits[*floor];
            hits.push_back(found);
        }
    }
    hits.erase(hits.begin(), hits.begin() + static_cast<std::ptrdiff_t>(count));
}

} // namespace navcheck::generate
