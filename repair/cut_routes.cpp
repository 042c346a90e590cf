#include "geometry/vectors.hpp"
#include "navmesh/islands.hpp"
#include "repair/steps.hpp"

namespace navcheck {

void log_cut_routes(const EditMesh& mesh, const Links& links, RepairLog& log) {
    if (mesh.severed_faces().empty()) {
        return;
    }
    DisjointSets parts = mesh.islands();
    const auto is_in_first_part = [&](FaceId face) { return !mesh.is_live(face) || parts.find(face.index()) == 0; };
    if (std::ranges::all_of(mesh.face_ids(), is_in_first_part)) {
        return;
    }

    struct Piece {
        double area = 0;
        /// Beside the cut, if that is known.
        FaceId face;
    };
    const Islands before = find_islands(mesh.input(), links);
    const auto key_of = [&](FaceId face) {
        return std::pair{before.of_face[mesh.source(face).index()], parts.find(face.index())};
    };
    std::map<std::pair<std::uint32_t, std::uint32_t>, Piece> pieces;
    for (const FaceId face : mesh.face_ids()) {
        if (mesh.is_live(face)) {
            pieces.try_emplace(key_of(face), Piece{0, face}).first->second.area += area_from_above(mesh.triangle(face));
        }
    }
    for (const FaceId face : mesh.severed_faces()) {
        if (mesh.is_live(face)) {
            pieces[key_of(face)].face = face;
        }
    }
    for (auto first = pieces.begin(); first != pieces.end();) {
        const auto last = pieces.lower_bound({first->first.first + 1, 0});
        const auto largest =
            std::max_element(first, last, [](const auto& a, const auto& b) { return a.second.area < b.second.area; });
        for (; first != last; ++first) {
            if (first != largest) {
                const FaceId face = mesh.source(first->second.face);
                log.change("cut-route", face, "cut the route from {} to {}: an area of {} is no longer connected", face,
                           mesh.source(largest->second.face), Area{first->second.area});
            }
        }
    }
}

} // namespace navcheck
