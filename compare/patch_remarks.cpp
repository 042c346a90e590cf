#include "compare/patch_remarks.hpp"
#include "base/say.hpp"
#include "navmesh/topology.hpp"
#include "validate/filters.hpp"

#include <navcheck/document.hpp>

#include <fmt/format.h>

namespace navcheck {

Remark remark_on(compare::Patch patch, std::string_view sentence, FaceId face) {
    Remark remark{.message = say(fmt::runtime(sentence), Area{patch.area}),
                  .subject = face,
                  .position = patch.middle,
                  .area = patch.area};
    remark.ground.reserve(patch.pieces.size());
    for (compare::Piece& piece : patch.pieces) {
        remark.ground.push_back(std::move(piece.corners));
    }
    return remark;
}

FaceId NearestWalls::face_near(const Point& point) {
    const GroundMesh& mesh = level_.ground().mesh;
    if (!walls_) {
        std::vector<Wall> walls;
        for (const HalfEdgeId edge : mesh.half_edge_ids()) {
            if (!level_.twins().twin(edge) && !has_missing_vertex(mesh, face_of(edge))) {
                walls.push_back({edge, to_point(mesh.corner(edge)), to_point(mesh.corner(next(edge)))});
            }
        }
        std::erase_if(walls, [](const Wall& wall) { return !is_finite(wall.start) || !is_finite(wall.end); });
        walls_.emplace(std::move(walls));
    }
    WorkLimit work{1, mesh.face_count()};
    const std::optional<WallGap> gap = walls_->gap_to(std::array{Wall{{}, point, point}}, work);
    return gap ? face_of(gap->from_wall) : FaceId{};
}

double cell_size_of(const Document& document) {
    return bake_of(document).value_or(Bake{}).cell_size;
}

} // namespace navcheck
