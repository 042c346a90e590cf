#include "ingest/mismatches.hpp"

#include <navcheck/ground_index.hpp>

#include "base/say.hpp"
#include "geometry/vectors.hpp"

#include <fmt/format.h>

#include <map>

namespace navcheck::generate {

std::vector<Finding> find_mismatches(const HalfEdgeMesh& mesh, std::span<const std::uint32_t> islands,
                                     std::span<const std::vector<Probe>> tiles, const Allowed& allowed) {
    std::vector<Finding> mismatches;
    const auto add = [&](const Point& at, Message message) {
        mismatches.push_back({{.message = std::move(message), .position = at}, "generation-mismatch"});
    };
    const GroundIndex ground{mesh};
    const double tolerance = allowed.height_error;
    for (const std::vector<Probe>& probes : tiles) {
        // For each floor of the level, its first probe on each island of the mesh.
        std::map<std::pair<std::uint32_t, std::uint32_t>, Point> met;
        for (const Probe& probe : probes) {
            const Point at = to_point(probe.at);
            // Off the grid, so that a probe on a tile's border is in the next tile.
            const std::optional<GroundPoint> found = ground.ground_at(at + Point{0.01, 0.007});
            if (!found || std::abs(found->at.z - at.z) > tolerance + 1e-6 * std::abs(at.z)) {
                add(at, "the level has floor here, and the mesh has " +
                            (found ? say("it at a height of {}", Length{found->at.z}) : "none"));
                continue;
            }
            const auto first = met.lower_bound({probe.floor, 0});
            const bool is_known = first != met.end() && first->first.first == probe.floor;
            if (met.try_emplace({probe.floor, islands[found->face.index()]}, at).second && is_known) {
                add(at, say("the level leads from here to {}, and the mesh does not", first->second));
            }
        }
    }
    for (const HalfEdgeId edge : mesh.half_edge_ids()) {
        const double rise =
            mesh.is_external(edge) ? 0 : double{mesh.corner(edge).z} - mesh.corner(next(mesh.twin(edge))).z;
        if (std::abs(rise) > allowed.step) {
            add(to_point(mesh.corner(edge)), say("the mesh is connected over a step of {}", Length{std::abs(rise)}));
        }
    }
    return mismatches;
}

} // namespace navcheck::generate
