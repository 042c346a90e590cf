// Detour links what it can and drops the rest without a word, so the tiles are read back, linked by its rules, and held
// against the mesh.

#include "base/disjoint_sets.hpp"
#include "formats/detour/detour.hpp"
#include "formats/detour/tiling.hpp"
#include "navmesh/face_search.hpp"
#include "navmesh/link_text.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace navcheck::tiling {
namespace {

/// `faces` has the face of each polygon.
void require_attached(const Job& job, std::span<const std::uint32_t> stored_links, const PolygonMesh& loaded,
                      std::span<const FaceId> faces) {
    const auto is_at = [&](PolygonId polygon, const Point& end) {
        const FaceId face = faces[polygon.index()];
        const double height =
            job.ground != nullptr ? job.ground->under(face).height_at(end) : height_at(job.mesh.triangle(face), end);
        return std::abs(height - end.z) <= 1;
    };
    // The reader lists the connections that attach in the order in which they are stored.
    std::vector<bool> is_attached(job.links.size());
    auto found = loaded.links.begin();
    for (const std::uint32_t number : stored_links) {
        const Link& link = job.links[number];
        if (found != loaded.links.end() && found->id == link.id.value_or(number)) {
            is_attached[number] = is_at(found->from_polygon, link.from.at) && is_at(found->to_polygon, link.to.at);
            ++found;
        }
    }
    if (const auto lost = std::find(is_attached.begin(), is_attached.end(), false); lost != is_attached.end()) {
        refuse(FailureKind::unsupported,
               "Detour does not attach {} to its floors; move its ends away from edges, or lower --max-step",
               link_text(job.links[static_cast<std::size_t>(lost - is_attached.begin())]));
    }
}

/// Borders run through faces, so a true link across one joins two parts of one face. Returns the faces of the rest.
std::set<std::pair<FaceId, FaceId>> require_joined(const Job& job, const PolygonMesh& loaded,
                                                   std::span<const FaceId> faces) {
    DisjointSets joined{faces.size()};
    for (const PolygonEdgeId edge : loaded.edge_ids()) {
        if (loaded.twin(edge) < edge) {
            joined.unite(loaded.owner(edge).index(), loaded.owner(loaded.twin(edge)).index());
        }
    }
    std::set<std::pair<std::uint32_t, std::uint32_t>> crossings;
    std::set<std::pair<FaceId, FaceId>> strays;
    for (const EdgeContact& contact : loaded.contacts) {
        const std::uint32_t own = loaded.owner(contact.from).index();
        const std::uint32_t far = loaded.owner(contact.to).index();
        if (faces[own] != faces[far]) {
            strays.insert(std::minmax(faces[own], faces[far]));
        } else if (contact.kind != EdgeContact::Kind::portal || crossings.contains({far, own})) {
            joined.unite(own, far);
        } else {
            crossings.emplace(own, far);
        }
    }
    std::vector<std::optional<std::uint32_t>> roots(job.mesh.face_count());
    for (std::uint32_t polygon = 0; polygon < faces.size(); ++polygon) {
        const std::uint32_t root = joined.find(polygon);
        if (const FaceId face = faces[polygon]; std::exchange(roots[face.index()], root).value_or(root) != root) {
            refuse(FailureKind::unsupported,
                   "Detour does not link the tiles that {} at {} lies in; give a larger --tile-size or --scale", face,
                   centre(job.mesh.triangle(face)));
        }
    }
    return strays;
}

} // namespace

void prove_links(const Job& job, std::span<const FaceId> faces, std::span<const std::uint32_t> stored_links,
                 DetourTiles& set) {
    const Source file = Source::from_string(file_of(set));
    const PolygonMesh loaded = read_detour({&file, 1}, {}).mesh;
    require_attached(job, stored_links, loaded, faces);
    if (const std::set<std::pair<FaceId, FaceId>> strays = require_joined(job, loaded, faces); !strays.empty()) {
        const auto [face, other] = *strays.begin();
        set.notes.push_back(say("Detour also links {} that the mesh does not connect, since they overlap at one height "
                                "on the border of a tile; the first are {} and {}, at {}",
                                strays.size() == 1 ? "2 faces" : fmt::format("{} pairs of faces", strays.size()),
                                face.index(), other.index(), centre(job.mesh.triangle(face))));
    }
}

} // namespace navcheck::tiling
