#pragma once

#include "geometry/plane.hpp"

#include <array>
#include <cstddef>

namespace navcheck {

template <class Edge>
struct WalkEnd {
    /// An edge of the last face: if the walk was stopped, the wall that stopped it.
    Edge edge;
    bool is_stopped = false;
};

/// Follows the line from `from`, in the face of `edge`, to `to` (Devillers, Pion and Teillaud, "Walking in a
/// triangulation", 2002). Going from face to face keeps it on its own storey. A point that is within `slack` beyond a
/// wall counts as inside. The mesh gives `at(edge)`, `twin(edge)` and `face_count()`.
template <class Mesh, class Edge>
WalkEnd<Edge> walk_straight(const Mesh& mesh, Edge edge, const Vec& from, const Vec& to, double slack) {
    for (std::size_t steps = 0; steps <= mesh.face_count(); ++steps) {
        const std::array edges{edge, next(edge), previous(edge)};
        const std::array corners{mesh.at(edges[0]), mesh.at(edges[1]), mesh.at(edges[2])};
        std::array<bool, 3> is_beyond{};
        // It never leaves a face by the edge that it came in by.
        for (std::size_t k = steps == 0 ? 0 : 1; k < 3; ++k) {
            const Vec side = corners[(k + 1) % 3] - corners[k];
            const double out = leftward(side, to - corners[k]);
            is_beyond[k] = out > 0 && (mesh.twin(edges[k]) || out > slack * rough_norm(side));
        }
        std::size_t exit = 0;
        while (exit < 3 && !(is_beyond[exit] && !is_beyond[(exit + 2) % 3])) {
            ++exit;
        }
        if (exit == 3) {
            return {edge, false};
        }
        if (const std::size_t after = (exit + 1) % 3;
            is_beyond[after] && leftward(to - from, corners[after] - from) >= 0) {
            exit = after;
        }
        if (!mesh.twin(edges[exit])) {
            return {edges[exit], true};
        }
        edge = mesh.twin(edges[exit]);
    }
    return {edge, false};
}

} // namespace navcheck
