#include "repair/src/steps.hpp"

#include "navmesh/src/disjoint_sets.hpp"
#include "navmesh/src/face_search.hpp"
#include "navmesh/src/vectors.hpp"

namespace navcheck {
namespace {

bool runs_opposite(const EditMesh& mesh, HalfEdgeId edge) {
    const HalfEdgeId twin = mesh.twin(edge);
    return mesh.start(edge) == mesh.end(twin) || same_from_above(mesh.at(edge), mesh.at(next(twin)));
}

/// Faces whose edges agree with each other. A face that points down within one that points up is a fold.
struct Region {
    double area_down = 0;
    std::int64_t faces_down = 0;
    bool has_area = false;
    /// It has an edge that disagrees with a neighbour's.
    bool disagrees = false;
    bool is_reversed = false;
    FaceId down_face;
};

/// A floor listed backwards and a ceiling look the same, unless a neighbour disagrees or nothing lies below.
void refuse_ceilings(const EditMesh& mesh, const std::vector<Region>& regions, RepairLog& log) {
    std::vector<FaceId> faces;
    std::vector<Point> centres;
    for (const Region& region : regions) {
        if (region.is_reversed && !region.disagrees) {
            faces.push_back(region.down_face);
            centres.push_back(centre(mesh.triangle(region.down_face)));
        }
    }
    for_each_face_at(mesh.input(), centres, [&](std::size_t index, FaceId below, double height) {
        if (faces[index] && height < centres[index].z - 1 && mesh.cross_of(below) < 0) {
            log.refuse("ceiling", faces[index],
                       "face {} points down over the floor at face {}, and may be a ceiling: reverse it or leave it "
                       "out in the source",
                       faces[index].index(), below.index());
            faces[index] = {};
        }
    });
}

void sever_disagreeing(EditMesh& mesh, std::span<const std::pair<FaceId, FaceId>> disagreeing, RepairLog& log) {
    for (const auto& pair : disagreeing) {
        for (const HalfEdgeId edge : half_edges(pair.first)) {
            if (mesh.twin(edge) && !runs_opposite(mesh, edge)) {
                log.change("drop-connection", pair.first,
                           "left face {} unconnected to face {}, which runs their edge the same way",
                           pair.first.index(), face_of(mesh.twin(edge)).index());
                mesh.sever(edge);
            }
        }
    }
}

} // namespace

void orient_faces(EditMesh& mesh, RepairLog& log) {
    DisjointSets agreeing{mesh.face_ids().size()};
    std::vector<std::pair<FaceId, FaceId>> disagreeing;
    for (const HalfEdgeId edge : mesh.half_edge_ids()) {
        if (const HalfEdgeId twin = mesh.twin(edge); twin < edge && runs_opposite(mesh, edge)) {
            agreeing.unite(face_of(edge).index(), face_of(twin).index());
        } else if (twin < edge) {
            disagreeing.emplace_back(face_of(edge), face_of(twin));
        }
    }
    std::vector<std::uint32_t> region_of(mesh.face_ids().size());
    std::vector<Region> regions;
    for (const FaceId face : mesh.face_ids()) {
        if (agreeing.is_root(face.index())) {
            region_of[face.index()] = static_cast<std::uint32_t>(regions.size());
            regions.emplace_back();
        }
        Region& region = regions[region_of[face.index()] = region_of[agreeing.find(face.index())]];
        if (const std::int64_t area = mesh.is_live(face) ? mesh.cross_of(face) : 0; area != 0) {
            region.area_down += static_cast<double>(area);
            region.faces_down += area > 0 ? 1 : -1;
            region.has_area = true;
            region.down_face = area > 0 ? std::min(region.down_face, face) : region.down_face;
            region.is_reversed = region.area_down > 0 && region.faces_down > 0;
        }
    }
    for (const auto& [a, b] : disagreeing) {
        for (const auto& [face, neighbour] : {std::pair{a, b}, std::pair{b, a}}) {
            Region& region = regions[region_of[face.index()]];
            const Region& other = regions[region_of[neighbour.index()]];
            region.disagrees = true;
            // Flat faces have no side of their own, and take their neighbour's.
            region.is_reversed = region.has_area || !other.has_area ? region.is_reversed : !other.is_reversed;
        }
    }
    refuse_ceilings(mesh, regions, log);

    for (const FaceId face : mesh.face_ids()) {
        if (regions[region_of[face.index()]].is_reversed) {
            mesh.reverse(face);
            log.change("reverse-face", face, "reversed face {}", face.index());
        }
    }
    sever_disagreeing(mesh, disagreeing, log);
}

} // namespace navcheck
