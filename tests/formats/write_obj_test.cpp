#include "formats/importing.hpp"
#include "support/built_level.hpp"
#include "validate/joins.hpp"

#include <navcheck/load.hpp>

namespace navcheck::test {
namespace {

double distance_to_a_step(const GroundMesh& mesh, const Point& point) {
    const Links links{mesh};
    double nearest = INFINITY;
    for (const HalfEdgeId edge : mesh.half_edge_ids()) {
        if (links.twin(edge) && mesh.corner(edge).z != mesh.corner(next(links.twin(edge))).z) {
            const Segment step{mesh.corner(edge), mesh.corner(next(edge))};
            nearest = std::min(
                nearest, length_from_above(point - point_along(step, std::clamp(share_along(step, point), 0.0, 1.0))));
        }
    }
    return nearest;
}

} // namespace

RC_GTEST_PROP(WriteObj, ReadsBackAsTheSameGroundWithItsStepsConnected, ()) {
    std::mt19937 random = seeded();
    const GroundMesh level = shuffled(random_level(random, 4), random);
    const PlacementOptions placement{static_cast<UpAxis>(pick(random, 0, 1)), pick(random, 1, 999) / 7.0,
                                     Point{1.0 * pick(random, -99, 99), 0.5, 3}, pick(random, 0, 1) == 0,
                                     pick(random, 0, 1) == 0};
    const Document back = imported(encode({level}, Format::obj, {placement})->bytes, {placement});
    RC_ASSERT(errors_of(back.mesh).empty());
    RC_ASSERT(join_warnings(validate(back)) == 0U);
    RC_ASSERT(measure(back).island_count == measure({level}).island_count);
    for (const FaceId face : level.face_ids()) {
        RC_ASSERT(bool{tallest_step(level) > 0 || !level.corner_heights().values.empty() ||
                       back.mesh.triangle(face) == level.triangle(face)});
        for (const Point& sample : fuzz::samples_of(level, face)) {
            const auto is_same = [&](const fuzz::Hit& hit) {
                return std::abs(hit.height - sample.z) < 0.3 &&
                       back.mesh.attribute(hit.face, FaceAttribute::surface_type) ==
                           level.attribute(face, FaceAttribute::surface_type);
            };
            RC_ASSERT(bool{distance_to_a_step(level, sample) < 8 ||
                           std::ranges::any_of(fuzz::hits_at(back.mesh, sample), is_same)});
        }
    }
}

RC_GTEST_PROP(WriteObj, KeepsApartWhatWeldingWouldConnect, ()) {
    std::mt19937 random = seeded();
    // Slits of one edge and longer, whole seams, and a face that lies on another.
    GroundMesh level = random_level(random, 4);
    std::ranges::for_each(level.half_edge_ids(), [&](HalfEdgeId edge) { level.set_corner_height(edge, {}); });
    GroundMesh cut = unwelded(level);
    for (const HalfEdgeId edge : level.half_edge_ids()) {
        cut.set_connection(edge, pick(random, 0, 3) == 0 ? FaceId{} : level.connection(edge));
    }
    const auto [a, b, c] = level.triangle(FaceId{0});
    GroundMesh valid = repair({cut}).document.value().mesh;
    valid.add_face({valid.add_vertex(a), valid.add_vertex(b), valid.add_vertex(c)});
    const Document back = imported(encode({valid}, Format::obj)->bytes);
    RC_ASSERT(errors_of(back.mesh).empty());
    RC_ASSERT(measure(back).island_count == measure({valid}).island_count);
    RC_ASSERT(measure(back).connection_count - (back.mesh.face_count() - valid.face_count()) ==
              measure({valid}).connection_count);
}

TEST(WriteObj, NamesWhatItCannotHold) {
    GroundMesh mesh = square();
    add_room(mesh, 100, 0, 200, 100);
    mesh.set_corner_height(HalfEdgeId{0}, 9);
    EXPECT_THAT(encode(document_of(replaced(xml_of(mesh), "</mesh>", "<mine/></mesh>")), Format::obj)->notes,
                ElementsAre(HasSubstr("ramp at 1 edge"), HasSubstr("seams: raised 2 "), HasSubstr("<mine>")));
}

TEST(WriteObj, WritesNothingThatWouldReadBackAsAnotherMesh) {
    GroundMesh copies;
    for (int copy = 0; copy < 100; ++copy) {
        add_room(copies, 0, 0, 100, 100);
    }
    EXPECT_THAT(encode({copies}, Format::obj).failure().message,
                HasSubstr("too many unconnected faces meet at (0, 0, 0)"));
    EXPECT_THAT(encode({square()}, Format::obj, {{.offset = Point{1e18, 0, 0}}}).failure().message,
                HasSubstr("read back"));
}

} // namespace navcheck::test
