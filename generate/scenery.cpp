#include "generate/scenery.hpp"
#include "base/disjoint_sets.hpp"
#include "generate/low_facets.hpp"
#include "geometry/vectors.hpp"
#include "navmesh/edge_groups.hpp"

#include <boost/container/small_vector.hpp>

namespace navcheck::generate {
namespace {

/// Faces this close in height are at one height.
constexpr double flush = 0.02;

/// The heights between which a column is in a shell.
struct Stretch {
    double bottom;
    double top;
    const Shell* shell;

    /// A floor is inside what rests on it, and not inside what it is the top of.
    [[nodiscard]] bool holds(double z) const { return bottom <= z + 1 && top > z + 1; }
};

/// What a column passes through. A solid lies between a face that points up and the next of the same shell that points
/// down, counted like brackets. That needs no shell to be watertight, and leaves a floor that has only a top as the
/// sheet that it is. A face that points down and closes no solid is the ceiling of a hollow.
class Matter {
public:
    Matter(const Scenery& scenery, std::span<const Hit> from_the_top) : scenery_(scenery) {
        for (const Hit& hit : from_the_top) {
            const Scenery::Facts& facts = scenery.facts(hit.face);
            const auto is_its_top = [&](const Hit& above) { return scenery.facts(above.face).shell == facts.shell; };
            if (facts.points_up) {
                floors_.push_back(hit);
            } else if (const auto top = std::find_if(floors_.rbegin(), floors_.rend(), is_its_top);
                       top != floors_.rend()) {
                solids_.push_back({hit.z, top->z, &scenery.shell_of(hit.face)});
                floors_.erase(std::next(top).base());
            } else {
                ceilings_.push_back(hit);
            }
        }
        std::ranges::stable_sort(solids_, {}, &Stretch::top);
    }

    /// Each height must be lower than the one before.
    bool is_solid_at(double z) {
        for (; !solids_.empty() && solids_.back().top > z + 1; solids_.pop_back()) {
            entered_.push_back(solids_.back());
        }
        const auto is_left = [&](const Stretch& solid) { return !solid.holds(z); };
        entered_.erase(std::remove_if(entered_.begin(), entered_.end(), is_left), entered_.end());
        const auto nearest_above = std::make_reverse_iterator(
            std::ranges::partition_point(ceilings_, [&](const Hit& ceiling) { return ceiling.z > z; }));
        return std::ranges::any_of(entered_, [&](const Stretch& solid) {
            return std::none_of(nearest_above, std::make_reverse_iterator(ceilings_.begin()), [&](const Hit& ceiling) {
                return ceiling.z <= solid.top + flush && hollow_under(ceiling, *solid.shell).holds(z);
            });
        });
    }

private:
    /// A hollow is cut only out of a solid that lies round it, so a crate in a room stays solid. Its floor may be a
    /// shell of its own.
    [[nodiscard]] Stretch hollow_under(const Hit& ceiling, const Shell& solid) const {
        const Shell& shell = scenery_.shell_of(ceiling.face);
        Stretch hollow{ceiling.z, ceiling.z, &shell};
        if (&shell == &solid || !solid.encloses(shell)) {
            return hollow;
        }
        hollow.bottom = shell.box().min.z;
        bool is_first = true;
        const auto is_above = [&](const Hit& floor) { return floor.z > ceiling.z + flush; };
        for (const Hit& floor : std::ranges::subrange{std::ranges::partition_point(floors_, is_above), floors_.end()}) {
            const Shell& its = scenery_.shell_of(floor.face);
            if (floor.z < ceiling.z && &its == &shell) {
                return {floor.z, ceiling.z, &shell};
            }
            if (floor.z < ceiling.z && solid.encloses(its) && std::exchange(is_first, false)) {
                hollow.bottom = std::min(hollow.bottom, floor.z);
            }
        }
        return hollow;
    }

    const Scenery& scenery_;
    /// Those that lie below the last height asked about, from the lowest top up, and those that hold it.
    boost::container::small_vector<Stretch, 16> solids_;
    boost::container::small_vector<Stretch, 16> entered_;
    /// The faces that bound no solid, from the top down.
    boost::container::small_vector<Hit, 16> floors_;
    boost::container::small_vector<Hit, 16> ceilings_;
};

} // namespace

Scenery::Scenery(const Draft& level, const std::vector<bool>& walkable, const ImportOptions& options)
    : mesh(level.mesh), cell(options.cell_size_or_default()), headroom(options.agent.height_or_default()),
      radius(options.agent.radius_or_default()), margin(std::max(radius, std::min(3.0, 0.6 * cell))),
      step(std::max(options.agent.step_or_default(), 1.0)),
      steepest(std::tan(std::min(options.agent.slope_or_default(), 89.0) * std::numbers::pi / 180)),
      triangles_(mesh.face_count()), facts_(mesh.face_count()) {
    std::ranges::transform(mesh.face_ids(), triangles_.begin(), [&](FaceId face) { return mesh.triangle(face); });
    std::vector<std::pair<FaceId, FaceId>> neighbours;
    // Of `neighbours`, those that alone have their edge, and run along it in opposite ways.
    std::vector<bool> is_plain;
    std::vector<std::uint8_t> open_edges(mesh.face_count());
    for_each_edge_group(mesh, [&](std::span<const HalfEdgeId> group) {
        if (group.size() == 1) {
            ++open_edges[face_of(group[0]).index()];
        }
        for (const HalfEdgeId edge : group.subspan(1)) {
            neighbours.emplace_back(face_of(group.front()), face_of(edge));
            is_plain.push_back(group.size() == 2 && mesh.start(group[0]) != mesh.start(edge));
        }
    });
    find_shells(neighbours, open_edges);
    for (const FaceId face : mesh.face_ids()) {
        Facts& facts = facts_[face.index()];
        facts.points_up = cross(triangle(face)) < 0;
        facts.is_small = area_from_above(triangle(face)) < 16 * cell * cell;
        facts.type = mesh.attribute(face, FaceAttribute::surface_type);
        if (facts.points_up && walkable[level.polygons[face.index()]]) {
            // Rounding can leave a sliver of a gentle polygon at any slope.
            make_walkable(face, 1.1 * steepest + 0.1);
        }
    }
    for (const FaceId face : low_facets(*this, neighbours)) {
        make_walkable(face, std::max(1.1 * steepest + 0.1, 3.0));
        facts_[face.index()].is_low_facet = true;
    }
    std::vector<std::uint8_t> smooth_edges(mesh.face_count());
    for (std::size_t index = 0; index < neighbours.size(); ++index) {
        if (const auto [one, other] = neighbours[index];
            is_plain[index] && facts(one).is_walkable && facts(other).is_walkable) {
            facts_[one.index()].is_seamless = ++smooth_edges[one.index()] == 3;
            facts_[other.index()].is_seamless = ++smooth_edges[other.index()] == 3;
        }
    }
    find_terrain(neighbours);
}

void Scenery::find_shells(std::span<const std::pair<FaceId, FaceId>> neighbours,
                          std::span<const std::uint8_t> open_edges) {
    DisjointSets sets{mesh.face_count()};
    std::ranges::for_each(neighbours, [&](const auto& pair) { sets.unite(pair.first.index(), pair.second.index()); });
    for (const FaceId face : mesh.face_ids()) {
        ShellId& shell = facts_[face.index()].shell;
        shell = sets.is_root(face.index()) ? ShellId{shells_.size()} : facts_[sets.find(face.index())].shell;
        shells_.resize(std::max<std::size_t>(shells_.size(), shell.index() + 1));
        shells_[shell.index()].add(triangle(face), open_edges[face.index()]);
    }
    shell_areas_.resize(shells_.size());
}

void Scenery::make_walkable(FaceId face, double most_slope) {
    Facts& facts = facts_[face.index()];
    const Point normal = normal_of(triangle(face));
    facts.is_walkable = true;
    facts.gradient = from_above(normal) * (-1 / std::max(normal.z, length_from_above(normal) / most_slope));
    shell_areas_[facts.shell.index()] += normal.z / 2;
}

void Scenery::find_terrain(std::span<const std::pair<FaceId, FaceId>> neighbours) {
    // More than rounding does to a plane.
    constexpr double least_turn = 0.02;
    std::vector<bool> has_bend(facts_.size());
    for (const auto& [one, other] : neighbours) {
        if (facts(one).is_walkable && facts(other).is_walkable &&
            norm(facts(one).gradient - facts(other).gradient) > least_turn) {
            for (const auto& [face, beyond] : {std::pair{one, other}, std::pair{other, one}}) {
                // A bevel along a ramp does not make terrain of it.
                if (!facts(beyond).is_low_facet || facts(face).is_small) {
                    facts_[face.index()].is_terrain = has_bend[face.index()] && facts(face).gradient != Vec{};
                    has_bend[face.index()] = true;
                }
            }
        }
    }
    std::ranges::for_each(facts_, [](Facts& facts) { facts.is_terrain = facts.is_terrain || facts.is_low_facet; });
}

/// At one height the smaller floor is the one that was laid on the other, as a rug is.
bool Scenery::lies_on_top(FaceId one, FaceId other) const {
    const auto rank = [&](FaceId face) {
        return std::tuple{std::round(shell_areas_[facts(face).shell.index()]), type_of(face), face};
    };
    return rank(one) < rank(other);
}

void Scenery::keep_floors(std::vector<Hit>& hits) const {
    if (std::ranges::none_of(hits, [&](const Hit& hit) { return facts(hit.face).is_walkable; })) {
        hits.clear();
    }
    if (hits.size() <= 1) {
        return;
    }
    // Of the two sides of a sheet, the top comes first.
    std::ranges::sort(hits, {}, [&](const Hit& hit) {
        return std::pair{-hit.z - (facts(hit.face).points_up ? flush / 2 : 0), hit.face};
    });
    const std::size_t count = hits.size();
    Matter matter{*this, hits};
    for (std::size_t first = 0, last = 0; first < count; first = last) {
        std::optional<std::size_t> floor;
        for (last = first; last < count && hits[first].z - hits[last].z <= flush; ++last) {
            if (facts(hits[last].face).is_walkable && (!floor || lies_on_top(hits[last].face, hits[*floor].face))) {
                floor = last;
            }
        }
        if (floor && (first == 0 ||
                      (hits[first - 1].z - hits[first].z >= headroom - flush && !matter.is_solid_at(hits[*floor].z)))) {
            const Hit found = hits[*floor];
            hits.push_back(found);
        }
    }
    hits.erase(hits.begin(), hits.begin() + static_cast<std::ptrdiff_t>(count));
}

} // namespace navcheck::generate
