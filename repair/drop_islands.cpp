#include "base/say.hpp"
#include "base/text.hpp"
#include "navmesh/face_search.hpp"
#include "navmesh/origins.hpp"
#include "navmesh/topology.hpp"
#include "repair/rebuild.hpp"
#include "repair/steps.hpp"
#include "validate/island_survey.hpp"

namespace navcheck {
namespace {

/// The input's off-mesh connections, on the faces that its ground has now.
std::vector<Link> carried_links(const Document& input, const Links& links, const EditMesh& mesh,
                                const Rebuilt& rebuilt) {
    if (count_links(input) == 0) {
        return {};
    }
    std::vector<FaceId> heirs(input.mesh.face_count());
    for (const FaceId face : rebuilt.mesh.face_ids()) {
        heirs[mesh.source(rebuilt.edit_faces[face.index()]).index()] = face;
    }
    std::vector<Link> carried = ground_links(input, links, find_islands(input.mesh, links));
    std::vector<GroundPoint*> orphans;
    std::vector<Point> places;
    for (Link& link : carried) {
        for (GroundPoint* const end : {&link.from, &link.to}) {
            if (end->face && !heirs[end->face.index()]) {
                orphans.push_back(end);
                places.push_back(end->at);
            }
            end->face = end->face ? heirs[end->face.index()] : FaceId{};
        }
    }
    const std::vector<FaceId> faces = nearest_faces(rebuilt.mesh, places);
    for (std::size_t index = 0; index < orphans.size(); ++index) {
        orphans[index]->face = faces[index];
    }
    return carried;
}

} // namespace

std::vector<bool> drop_islands(EditMesh& mesh, const Document& input, const Links& links, const RepairOptions& options,
                               RepairLog& log) {
    const Rebuilt rebuilt = rebuild(mesh);
    const Links new_links{rebuilt.mesh};
    const detail::Analysis analysis{rebuilt.mesh, new_links, options.validation};
    const IslandSurvey survey{analysis, find_islands(rebuilt.mesh, new_links),
                              carried_links(input, links, mesh, rebuilt)};
    const std::optional<Point>& start = options.validation.start;
    const std::optional<std::uint32_t> main = start ? survey.island_at(*start) : survey.largest();
    if (!main) {
        log.refuse("start-off-mesh", {},
                   "no ground lies over or under --start {}, so which ground to keep is not known", *start);
        return {};
    }
    std::vector<bool> is_kept = survey.reached_from(*main, Following::forwards);
    // A mesh on other layers or on another map is for another agent, and was never meant to be reached.
    std::uint32_t layers = 0;
    for (const FaceId face : rebuilt.mesh.face_ids()) {
        layers |= survey.island_of(face) == main ? layers_of(rebuilt.mesh, face) : 0;
    }
    std::vector<bool> is_for_others(is_kept.size(), true);
    for (const FaceId face : rebuilt.mesh.face_ids()) {
        if ((layers_of(rebuilt.mesh, face) & layers) != 0 &&
            map_of(rebuilt.mesh, face) == map_of(rebuilt.mesh, survey.facts()[*main].first_face)) {
            is_for_others[survey.island_of(face)] = false;
        }
    }
    for (std::size_t island = 0; island < is_kept.size(); ++island) {
        const IslandFacts& facts = survey.facts()[island];
        is_kept[island] =
            is_kept[island] || is_for_others[island] || (!options.drop_islands && facts.area >= options.min_area);
        if (!is_kept[island]) {
            const FaceId face = mesh.source(rebuilt.edit_faces[facts.first_face.index()]);
            log.change("drop-island", face, "dropped the island{} at {}, with an area of {}",
                       polygon_of(input, face) ? "" : " of " + count_text(facts.faces, "face"), face, Area{facts.area});
        }
    }
    std::vector<bool> is_dropped(input.mesh.face_count());
    for (const FaceId face : rebuilt.mesh.face_ids()) {
        if (!is_kept[survey.island_of(face)]) {
            is_dropped[mesh.source(rebuilt.edit_faces[face.index()]).index()] = true;
            mesh.remove(rebuilt.edit_faces[face.index()]);
        }
    }
    return is_dropped;
}

} // namespace navcheck
