// Faces that add no ground: the other side of a floor, and a face too many on top of it.

#include "geometry/carver.hpp"
#include "repair/face_tree.hpp"
#include "repair/steps.hpp"

#include <set>

namespace navcheck {
namespace {

/// `covered` is the sum of the floors' areas within the face. Alone it would let an overlap make up for a gap.
bool is_covered_once(const Triangle& corners, const std::vector<Triangle>& floors, double covered) {
    const double area = area_from_above(corners);
    const double rounding = 1e-6 * area + 1e-3;
    return std::abs(covered - area) <= rounding && bare_area(corners, floors) <= rounding;
}

/// A fold points down too, but has two layers of ground at its height: the one that it leaves and the one that it
/// joins. An underside has one. Where it rises above that floor or is connected to it, as the other diagonal of a quad
/// is, it must also have the floor's own corners and outline.
bool is_underside(const EditMesh& mesh, FaceId face, const FaceTree& ground, double tallest_step) {
    const Triangle corners = turned_up(mesh.triangle(face));
    const double area = area_from_above(corners);
    double covered = 0;
    bool touches_floor = false;
    std::vector<Triangle> floors;
    ground.search(corners, tallest_step, [&](FaceId, const Triangle& floor) {
        const std::vector<Point> piece = common_piece(corners, floor);
        if (const auto [least, most] = height_above(piece, floor); least <= tallest_step && most >= -tallest_step) {
            floors.push_back(floor);
            touches_floor = touches_floor || most > 1;
            covered += polygon_area(piece);
        }
        return covered > 1.5 * area;
    });
    const auto is_in_a_floor = [&](const Vertex& a, const Vertex& b) {
        return std::ranges::any_of(floors, [&](const Triangle& floor) {
            return std::ranges::count(floor, a) != 0 && std::ranges::count(floor, b) != 0;
        });
    };
    bool has_its_outline = true;
    for (const HalfEdgeId edge : half_edges(face)) {
        const HalfEdgeId twin = mesh.twin(edge);
        touches_floor = touches_floor || (twin && mesh.cross_of(face_of(twin)) < 0 && !is_upright(mesh.triangle(twin)));
        has_its_outline = has_its_outline && is_in_a_floor(mesh.at(edge), mesh.at(twin ? edge : next(edge)));
    }
    return !is_upright(corners) && (!touches_floor || has_its_outline) && is_covered_once(corners, floors, covered);
}

bool lies_in_other_faces(const EditMesh& mesh, FaceId face, const FaceTree& ground) {
    const Triangle corners = mesh.triangle(face);
    double covered = 0;
    std::vector<Triangle> floors;
    ground.search(corners, same_height, [&](FaceId other, const Triangle& floor) {
        const std::vector<Point> piece = common_piece(corners, floor);
        const auto [least, most] = height_above(piece, floor);
        // Ground that has neighbours is never dropped here, so two faces cannot each be dropped for the other.
        if (std::max(most, -least) <= same_height &&
            attributes_of(mesh.input(), face) == attributes_of(mesh.input(), other) && !mesh.is_alone(other)) {
            floors.push_back(floor);
            covered += polygon_area(piece);
        }
        return covered > 1.5 * area_from_above(corners);
    });
    return is_covered_once(corners, floors, covered);
}

/// Those of some faces whose centres lie in a face that has neighbours. Boxes cannot tell the pages of a book apart,
/// but a plane meets few of a tree of points.
std::vector<FaceId> with_covered_centres(const EditMesh& mesh, const std::vector<FaceId>& faces) {
    std::vector<Box> centres(faces.size());
    std::ranges::transform(faces, centres.begin(), [&](FaceId face) {
        const Point at = centre(mesh.triangle(face));
        return Box{at, at}.grown({1, 1, same_height});
    });
    const BoxTree tree{centres};
    std::set<FaceId> covered;
    for (const FaceId other : mesh.faces_where(
             [&](FaceId face) { return !faces.empty() && mesh.cross_of(face) < 0 && !mesh.is_alone(face); })) {
        const std::array corners = points_of(mesh.triangle(other));
        const Box extent = box_round(corners);
        const Point normal = normal_of(mesh.triangle(other));
        const auto is_met = [&](const Box& box) {
            return box.touches(extent) && reaches_into(box, corners, 0) &&
                   std::abs(dot(normal, midpoint(box.min, box.max) - corners[0])) <=
                       dot(highest(normal, normal * -1), box.max - box.min) / 2;
        };
        tree.search([&](const BoxTree::Node& node, std::uint32_t) { return is_met(node.box); },
                    [&](std::uint32_t item) {
                        if (is_met(centres[item])) {
                            covered.insert(faces[item]);
                        }
                        return false;
                    });
    }
    return {covered.begin(), covered.end()};
}

} // namespace

void drop_undersides(EditMesh& mesh, double tallest_step, RepairLog& log) {
    const std::vector<FaceId> down = mesh.faces_where([&](FaceId face) { return mesh.cross_of(face) > 0; });
    const double reach = std::max(tallest_step, 1.0);
    const FaceTree ground = ground_near(mesh, down, reach);
    for (const std::vector<FaceId>& patch : mesh.patches_of(down)) {
        if (std::ranges::all_of(patch, [&](FaceId face) { return is_underside(mesh, face, ground, reach); })) {
            for (const FaceId face : patch) {
                mesh.remove(face);
                log.change("drop-duplicate", face, "dropped {}, which is the underside of a floor", face);
            }
        }
    }
}

void drop_spare_faces(EditMesh& mesh, const Links& links, RepairLog& log) {
    std::set<FaceId> alone;
    for (const UnpairedConnection& connection : links.unpaired()) {
        for (const HalfEdgeId edge : {connection.edge, connection.other}) {
            if (edge && mesh.is_live(face_of(edge)) && mesh.is_alone(face_of(edge)) &&
                mesh.cross_of(face_of(edge)) < 0) {
                alone.insert(face_of(edge));
            }
        }
    }
    const std::vector<FaceId> suspects = with_covered_centres(mesh, {alone.begin(), alone.end()});
    const FaceTree ground = ground_near(mesh, suspects, same_height);
    for (const FaceId face : suspects) {
        if (lies_in_other_faces(mesh, face, ground)) {
            mesh.remove(face);
            log.change("drop-duplicate", face, "dropped {}, which lies wholly in other faces", face);
        }
    }
}

} // namespace navcheck
