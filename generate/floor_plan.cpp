#include "generate/floor_plan.hpp"
#include "generate/collapser.hpp"
#include "navmesh/topology.hpp"

#include <set>

namespace navcheck::generate {
namespace {

/// Heights play no part. Each face bears its share, by area, of the vertices that were removed from under it.
class BurdenJudge {
public:
    BurdenJudge(const Patch& patch, const HalfEdgeMesh& ground)
        : burdens(patch.sources.size()), patch_(patch), ground_(ground) {}

    std::vector<double> burdens;
    double most_burden = 0;

    /// A face keeps its number in the ground until the patch is packed.
    [[nodiscard]] bool are_alike(FaceId one, FaceId other) const {
        return attributes_of(ground_, one) == attributes_of(ground_, other);
    }
    [[nodiscard]] static bool is_on_border(const Vertex& /*at*/) { return false; }

    /// The account is the burden of a unit of area.
    [[nodiscard]] bool weigh(Side& side) const {
        double burden = 1;
        double area = 0;
        double largest = 0;
        for (const HalfEdgeId corner : side.corners) {
            burden += burdens[face_of(corner).index()];
            area += area_made(side, corner);
            largest = std::max(largest, area_made(side, corner));
        }
        side.account = area > 0 ? burden / area : 0;
        return side.account * largest <= most_burden;
    }

    void accept(const Side& side) {
        for (const HalfEdgeId corner : side.corners) {
            burdens[face_of(corner).index()] = side.account * area_made(side, corner);
        }
    }

    bool accepts_flip(HalfEdgeId edge) {
        const HalfEdgeId twin = patch_.twin(edge);
        const auto [a, b, c] = patch_.triangle(edge);
        const Vertex d = patch_.at(previous(twin));
        const double burden = burdens[face_of(edge).index()] + burdens[face_of(twin).index()];
        const double share = area_from_above({d, c, a}) / (area_from_above({d, c, a}) + area_from_above({c, d, b}));
        if (burden * std::max(share, 1 - share) > most_burden) {
            return false;
        }
        burdens[face_of(edge).index()] = burden * share;
        burdens[face_of(twin).index()] = burden * (1 - share);
        return true;
    }

private:
    [[nodiscard]] double area_made(const Side& side, HalfEdgeId corner) const {
        const std::optional<Triangle> made = side.made_of(patch_, corner);
        return made ? area_from_above(*made) : 0;
    }

    const Patch& patch_;
    const HalfEdgeMesh& ground_;
};

/// Exact, for two clockwise convex polygons, of which one may be a mere segment.
bool reach_into_each_other(std::span<const Vertex> one, std::span<const Vertex> other) {
    const auto has_side_between = [](std::span<const Vertex> own, std::span<const Vertex> far) {
        for (std::size_t k = 0; k < own.size(); ++k) {
            const Vertex& end = own[k + 1 == own.size() ? 0 : k + 1];
            if (std::ranges::all_of(far, [&](const Vertex& corner) { return cross(own[k], end, corner) >= 0; })) {
                return true;
            }
        }
        return false;
    };
    return !has_side_between(one, other) && !has_side_between(other, one);
}

std::pair<std::int32_t, std::int32_t> plan_key(const Vertex& at) {
    return {at.x, at.y};
}

} // namespace

FloorPlan::FloorPlan(const HalfEdgeMesh& ground, std::size_t most_corners, double most_vertices) : ground_(ground) {
    Patch patch;
    std::ranges::for_each(ground.face_ids(), [&](FaceId face) { patch.add(ground.triangle(face), face); });
    for (const HalfEdgeId edge : ground.half_edge_ids()) {
        patch.corners[edge.index()].twin = ground.twin(edge);
        corners_.push_back(edge);
    }
    std::ranges::stable_sort(corners_, {}, [&](HalfEdgeId corner) { return plan_key(ground.corner(corner)); });

    BurdenJudge judge{patch, ground};
    Collapser collapser{patch, judge};
    // Faces that grow at one pace stay fat. Two of them are to fit in a polygon.
    for (const double share : {0.04, 0.15, 0.45}) {
        judge.most_burden = share * most_vertices;
        // A step whose two ends are level would vanish with the vertices between them.
        collapser.run({.inwards = 1.5, .outwards = 0, .step = -1, .seam = 0});
    }
    Patch packed;
    packed.append(patch);
    mesh_ = mesh_of(packed);
    std::vector<double> burdens;
    for (const FaceId face : packed.face_ids()) {
        copy_attributes(ground, packed.sources[face.index()], mesh_, face);
        burdens.push_back(judge.burdens[packed.sources[face.index()].index()]);
    }
    links_.emplace(mesh_);
    paving_ = {mesh(), most_corners, [&](std::span<const HalfEdgeId>, FaceId one, FaceId other) {
                   const double burden = burdens[one.index()] + burdens[other.index()];
                   if (burden > most_vertices) {
                       return false;
                   }
                   burdens[std::min(one, other).index()] = burden;
                   return true;
               }};
}

HalfEdgeMesh FloorPlan::mesh() const {
    return detail::MeshAccess::view(mesh_, links_.value());
}

std::vector<FaceId> FloorPlan::faces_under(FaceId polygon) const {
    std::vector<Vertex> outline;
    std::ranges::transform(paving_.sides(polygon), std::back_inserter(outline),
                           [&](HalfEdgeId side) { return mesh_.corner(side); });
    // Each corner is one of the ground's. From there, only edges inside the polygon are crossed, which keeps to one
    // storey.
    std::vector<FaceId> found;
    std::set<FaceId> seen;
    for (const Vertex& at : outline) {
        for (const HalfEdgeId corner : std::ranges::equal_range(
                 corners_, plan_key(at), {}, [&](HalfEdgeId other) { return plan_key(ground_.corner(other)); })) {
            if (std::abs(ground_.corner(corner).z - at.z) < 0.5F &&
                reach_into_each_other(outline, ground_.triangle(face_of(corner))) &&
                seen.insert(face_of(corner)).second) {
                found.push_back(face_of(corner));
            }
        }
    }
    for (std::size_t index = 0; index < found.size(); ++index) {
        for (const HalfEdgeId edge : half_edges(found[index])) {
            const HalfEdgeId twin = ground_.twin(edge);
            if (twin && reach_into_each_other(outline, std::array{ground_.corner(edge), ground_.corner(twin)}) &&
                seen.insert(face_of(twin)).second) {
                found.push_back(face_of(twin));
            }
        }
    }
    return found;
}

} // namespace navcheck::generate
