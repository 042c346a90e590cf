#include "base/disjoint_sets.hpp"
#include "repair/face_tree.hpp"
#include "repair/steps.hpp"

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
    /// For one with no area: its disagreeing neighbours that are the right way round, less those that are not.
    int votes = 0;

    /// Flat faces have no side of their own, and take their neighbours'.
    [[nodiscard]] bool is_reversed() const { return has_area ? area_down > 0 && faces_down > 0 : votes > 0; }
};

FaceId floor_under(const EditMesh& mesh, FaceId face, const FaceTree& ground) {
    const Triangle corners = turned_up(mesh.triangle(face));
    const Box box = box_of(corners);
    // Floors that meet at a ledge can overlap by a unit, once they are rounded.
    const double least_area = std::min(area_from_above(corners) / 2, length_from_above(box.max - box.min));
    double covered = 0;
    FaceId below;
    const bool found = ground.search(corners, -INFINITY, box.max.z - 1, [&](FaceId other, const Triangle& floor) {
        if (const std::vector<Point> piece = common_piece(corners, floor); height_above(piece, floor).second > 1) {
            covered += polygon_area(piece);
            below = other;
        }
        return covered > least_area;
    });
    return found ? below : FaceId{};
}

/// A floor listed backwards and a ceiling look the same, unless a neighbour disagrees or nothing lies below.
void refuse_ceilings(const EditMesh& mesh, std::span<const Region> regions, std::span<const std::uint32_t> region_of,
                     RepairLog& log) {
    const std::vector<FaceId> suspects = mesh.faces_where([&](FaceId face) {
        const Region& region = regions[region_of[face.index()]];
        return region.is_reversed() && !region.disagrees && mesh.cross_of(face) > 0;
    });
    const FaceTree ground = ground_near(mesh, suspects, INFINITY);
    std::vector<bool> is_refused(regions.size());
    for (const FaceId face : suspects) {
        const std::uint32_t region = region_of[face.index()];
        if (const FaceId below = is_refused[region] ? FaceId{} : floor_under(mesh, face, ground)) {
            log.refuse(
                "ceiling", face,
                "{} points down over the floor at {}, and may be a ceiling: reverse it or leave it out in the source",
                face, below);
            is_refused[region] = true;
        }
    }
}

void sever_disagreeing(EditMesh& mesh, std::span<const std::pair<FaceId, FaceId>> disagreeing, RepairLog& log) {
    for (const auto& pair : disagreeing) {
        for (const HalfEdgeId edge : half_edges(pair.first)) {
            if (mesh.twin(edge) && !runs_opposite(mesh, edge)) {
                log.change("drop-connection", pair.first,
                           "left {} unconnected to {}, which runs their edge the same way", pair.first,
                           face_of(mesh.twin(edge)));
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
        }
    }
    for (const auto& [a, b] : disagreeing) {
        for (const auto& [face, neighbour] : {std::pair{a, b}, std::pair{b, a}}) {
            Region& region = regions[region_of[face.index()]];
            const Region& other = regions[region_of[neighbour.index()]];
            region.disagrees = true;
            if (other.has_area) {
                region.votes += other.is_reversed() ? -1 : 1;
            }
        }
    }
    refuse_ceilings(mesh, regions, region_of, log);

    for (const FaceId face : mesh.face_ids()) {
        if (regions[region_of[face.index()]].is_reversed()) {
            mesh.reverse(face);
            log.change("reverse-face", face, "reversed {}", face);
        }
    }
    sever_disagreeing(mesh, disagreeing, log);
}

} // namespace navcheck
