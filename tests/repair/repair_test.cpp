#include "navmesh/mesh_info.hpp"
#include "repair_promises.hpp"
#include "support/built_level.hpp"
#include "support/saved_level.hpp"
#include "xml/xml.hpp"

namespace navcheck::test {
namespace {

/// Islands and area after a repair that must succeed.
std::pair<int, double> repaired(const GroundMesh& mesh, const RepairOptions& options = {}) {
    EXPECT_EQ(fuzz::broken_repair_promise({mesh}, options), "");
    const MeshInfo info = measure(repair({mesh}, options).document.value());
    return {info.island_count, info.area};
}

GroundMesh two_rooms(int x, int y0, int y1, float z = 0) {
    GroundMesh mesh = square();
    add_room(mesh, x, y0, x + 100, y1, z);
    return mesh;
}

GroundMesh with_riser(float height) {
    GroundMesh mesh = two_rooms(100, 0, 100, height);
    mesh.add_face({VertexId{3}, VertexId{2}, VertexId{5}});
    mesh.add_face({VertexId{3}, VertexId{5}, VertexId{4}});
    return connected(mesh);
}

void damage(GroundMesh& mesh, std::mt19937& random) {
    const HalfEdgeId edge{random() % mesh.corners().size()};
    const Vertex a = mesh.vertex(mesh.start(edge));
    const Vertex b = mesh.vertex(mesh.end(edge));
    switch (pick(random, 0, 7)) {
    case 0:
        return reverse_face(mesh, face_of(edge));
    case 1:
        return mesh.set_vertex(mesh.start(edge), {a.x + pick(random, -130, 130), a.y + pick(random, -130, 130), a.z});
    case 2:
        return mesh.set_vertex(mesh.start(edge), {b.x, b.y, a.z});
    case 3:
        return mesh.set_connection(edge, FaceId(pick(random, -1, mesh.face_count())));
    case 4:
        return mesh.set_start(edge, mesh.add_vertex(a));
    case 5:
        mesh.add_face({mesh.start(edge), mesh.end(edge), mesh.start(previous(edge))}, {mesh.connection(edge)});
        return;
    case 6:
        return mesh.set_start(edge, mesh.end(edge));
    default:
        mesh.add_vertex(a);
    }
}

} // namespace

TEST(Repair, ReversesAFaceAndKeepsItsCornerHeights) {
    GroundMesh mesh = square();
    mesh.set_corner_height(HalfEdgeId{3}, 9);
    const GroundMesh sound = mesh;
    reverse_face(mesh, FaceId{1});
    const RepairResult result = repair({mesh});
    EXPECT_THAT(actions(result), ElementsAre("reverse-face f1"));
    EXPECT_TRUE(result.document->mesh == sound);
}

TEST(Repair, RetriangulatesRoundAFold) {
    GroundMesh mesh =
        connected(mesh_of({{0, 0}, {0, 100}, {100, 100}, {100, 0}, {30, 50}, {20, 50}},
                          {{{0, 1, 4}}, {{1, 5, 4}}, {{1, 2, 5}}, {{2, 3, 5}}, {{3, 0, 5}}, {{0, 4, 5}}}));
    ASSERT_THAT(errors_of(mesh), ElementsAre("face-winding f1", "face-winding f5"));
    EXPECT_EQ(repaired(mesh), std::pair(1, 10000.0));
}

TEST(Repair, KeepsARouteThatLedThroughFlatFaces) {
    const GroundMesh mesh =
        connected(mesh_of({{0, 0}, {0, 90}, {-50, 40}, {0, 30}, {0, 60}, {50, 40}},
                          {{{0, 2, 1}}, {{0, 1, 4}}, {{0, 4, 3}}, {{0, 3, 5}}, {{3, 4, 5}}, {{4, 1, 5}}}));
    EXPECT_EQ(repaired(mesh), std::pair(1, 4500.0));
}

TEST(Repair, ARiserIsAStepAWallOrAQuestion) {
    const RepairResult step = repair({with_riser(50)});
    EXPECT_THAT(actions(step), ElementsAre("remove-flat-face f4", "remove-flat-face f5", "make-step f2"));
    EXPECT_EQ(step.document->mesh.triangle(FaceId{2}), with_riser(50).triangle(FaceId{2}));
    EXPECT_EQ(repaired(with_riser(50)), std::pair(1, 20000.0));
    EXPECT_THAT(repair({with_riser(51)}).refusals.at(0).message, HasSubstr("--max-step"));
    EXPECT_EQ(repaired(with_riser(51), {{.max_step = 60}}).first, 1);
    EXPECT_THAT(actions(repair({with_riser(51)}, {{.max_step = 50}})),
                testing::IsSupersetOf({"make-wall f2", "cut-route f2"}));
}

TEST(Repair, KeepsThePairThatContinuesTheSurface) {
    const GroundMesh mesh = mesh_of({{0, 0}, {0, 100}, {100, 100}, {100, 0, 90}, {100, 0, 5}},
                                    {{{0, 1, 2}}, {{0, 2, 3}, {0, -1, -1}}, {{0, 2, 4}, {0, -1, -1}}});
    const RepairResult result = repair({mesh});
    EXPECT_EQ(result.document->mesh.connection(HalfEdgeId{6}), FaceId{0});
    EXPECT_THAT(actions(result),
                ElementsAre("drop-connection f1e0", "cut-route f1", "split-vertex v0", "split-vertex v2"));
}

TEST(Repair, ConnectsWeldsAndDropsDuplicates) {
    std::mt19937 random{5};
    const GroundMesh sound = random_level(random);
    GroundMesh loose = sound;
    for (const HalfEdgeId edge : loose.half_edge_ids()) {
        loose.set_connection(edge, {});
    }
    EXPECT_TRUE(repair({loose}).document->mesh == sound);

    GroundMesh unwelded = square();
    unwelded.set_start(HalfEdgeId{4}, unwelded.add_vertex({100, 100}));
    EXPECT_TRUE(repair({unwelded}).document->mesh == square());

    GroundMesh doubled = square();
    doubled.add_face({VertexId{2}, VertexId{3}, VertexId{0}});
    doubled.add_face({VertexId{2}, VertexId{1}, VertexId{0}});
    EXPECT_THAT(actions(repair({doubled})), ElementsAre("drop-duplicate f2", "drop-duplicate f3"));
}

/// Two rooms cover a quarter of the last face twice and leave a quarter bare, so their areas there add up to its own.
GroundMesh partly_covered_twice(float z) {
    GroundMesh mesh;
    add_room(mesh, 0, 50, 100, 150);
    add_room(mesh, 50, 0, 150, 100);
    add_room(mesh, 500, 0, 600, 100);
    mesh.add_face({mesh.add_vertex({0, 0, z}), mesh.add_vertex({100, 100, z}), mesh.add_vertex({100, 0, z})});
    return mesh;
}

TEST(Repair, KeepsAFaceThatIsPartlyCoveredTwiceAndPartlyBare) {
    GroundMesh mesh = partly_covered_twice(0);
    mesh.set_connection(half_edge(FaceId{6}, 0), FaceId{4});
    EXPECT_EQ(repaired(mesh), std::pair(4, 35000.0));

    GroundMesh below = partly_covered_twice(-10);
    reverse_face(below, FaceId{6});
    EXPECT_THAT(actions(repair({below})), ElementsAre("reverse-face f6"));
}

TEST(Repair, DropsASpareFaceThatManySmallOnesCover) {
    GroundMesh mesh;
    for (int cell = 0; cell < 40 * 40; ++cell) {
        const int x = cell % 40 * 10;
        const int y = cell / 40 * 10;
        add_room(mesh, x, y, x + 10, y + 10);
    }
    const FaceId spare =
        mesh.add_face({mesh.add_vertex({3, 7}), mesh.add_vertex({171, 389}), mesh.add_vertex({397, 53})});
    mesh.set_connection(half_edge(spare, 0), FaceId{0});
    EXPECT_EQ(measure(repair({mesh}).document.value()).area, 160000);
}

TEST(Repair, AFloorThatShowsBetweenSlatsIsNotBuriedByASecondLayerOfThem) {
    GroundMesh mesh = two_rooms(50, 0, 100);
    for (int x = 0; x < 150; x += 10) {
        add_room(mesh, x, 0, x + 6, 100, 15);
        add_room(mesh, x, 0, x + 6, 100, 30);
    }
    EXPECT_EQ(repaired(mesh, {{.max_step = 5}, true}), std::pair(31, 15000.0 + 30 * 600));
}

TEST(Repair, RefusesWhatItWouldHaveToGuess) {
    GroundMesh far = square();
    far.set_vertex(VertexId{1}, {0, 2'000'000});
    EXPECT_THAT(actions(repair({far})), ElementsAre("unknown-place v1"));
    GroundMesh roofed = square();
    add_room(roofed, 100, 0, 0, 100, 250);
    EXPECT_THAT(actions(repair({roofed})), ElementsAre("ceiling f2"));
    EXPECT_THAT(actions(repair(
                    {mesh_of({{0, 0, 0}, {0, 0, 9}, {9, 0, 9}, {9, 0, 0}}, {{{0, 1, 2}}, {{0, 2, 3}, {0, -1, -1}}})})),
                ElementsAre("wrong-up-axis"));
    EXPECT_THAT(actions(repair({})), ElementsAre("nothing-left"));
    GroundMesh far_orphan = square();
    far_orphan.add_vertex({9'000'000, 0});
    EXPECT_THAT(actions(repair({far_orphan})), ElementsAre("drop-orphan v4"));
}

TEST(Repair, JoinsOnlyWhenAsked) {
    const RepairOptions join{.join = true};
    EXPECT_EQ(repaired(two_rooms(100, 0, 100)).first, 2);
    EXPECT_EQ(repaired(two_rooms(100, 0, 100), join), std::pair(1, 20000.0));
    EXPECT_EQ(repaired(two_rooms(102, 0, 100), join), std::pair(1, 20200.0));
    EXPECT_EQ(repaired(two_rooms(100, 20, 60), join), std::pair(1, 14000.0));
    EXPECT_EQ(repaired(two_rooms(101, 50, 150), join).first, 1);
    EXPECT_EQ(repaired(two_rooms(103, 0, 100), join).first, 2);
    EXPECT_EQ(repaired(two_rooms(100, 0, 100, 15), join).first, 2);
    const RepairResult kerb = repair({two_rooms(100, 0, 100, 15)}, {{.max_step = 20}, true});
    EXPECT_EQ(kerb.document->mesh.vertex_count(), 6U);
    EXPECT_EQ(kerb.document->mesh.corner_height(HalfEdgeId{6}), 15);
}

TEST(Repair, RenumbersSectionsOrRefusesToLetThemGoStale) {
    GroundMesh mesh;
    mesh.add_vertex({});
    add_room(mesh, 0, 0, 100, 100);
    const std::string costs = "<baseSurfaceTypeCosts/>";
    EXPECT_EQ(*write_xml(*repair(document_of(with_sections(mesh, room_cells(1, 1) + costs))).document),
              *write_xml(document_of(with_sections(square(), room_cells(1) + costs))));
    EXPECT_THAT(actions(repair(document_of(with_sections(mesh, room_cells(1))))),
                ElementsAre("drop-orphan v0", "remake-cells"));
    reverse_face(mesh, FaceId{0});
    const Document stale =
        document_of(replaced(with_sections(mesh, room_cells(1, 1) + costs + "<mine/>"), "<vert ", "<vert w='1' "));
    EXPECT_THAT(repair(stale).refusals.at(0).message, HasSubstr("<mine>"));
    const RepairResult dropped = repair(stale, {.drop_sections = true});
    EXPECT_THAT(measure(*dropped.document).sections, ElementsAre("baseSurfaceTypeCosts"));
    EXPECT_EQ(dropped.document->extra_attributes.size(), 4U);
    EXPECT_EQ(dropped.changes.at(0).place.line, 11U);
}

RC_GTEST_PROP(Repair, KeepsItsPromises, ()) {
    std::mt19937 random = seeded();
    GroundMesh level = shuffled(random_level(random, 4), random);
    for (int faults = pick(random, 0, 6); faults > 0; --faults) {
        damage(level, random);
    }
    for (const GroundMesh& mesh : {level, random_soup(random), random_soup(random)}) {
        RC_LOG() << xml_of(mesh);
        RC_ASSERT(fuzz::broken_repair_promise({mesh}, {}) == "");
        RC_ASSERT(fuzz::broken_repair_promise({mesh}, {{.max_step = 12}, true}) == "");
    }
}

RC_GTEST_PROP(Repair, AFoldInsideAFloorCostsNoAreaAndNoRoute, ()) {
    std::mt19937 random = seeded();
    GroundMesh mesh = random_level(random);
    const MeshInfo before = measure({mesh});
    const Loaded sound = load({mesh});
    for (const VertexId id : mesh.vertex_ids()) {
        // No face is level, since a level one is kept as it is even at the cost of the outline.
        mesh.set_vertex(id, {mesh.vertex(id).x, mesh.vertex(id).y,
                             mesh.vertex(id).z + 0.017F * static_cast<float>(id.index() % 14)});
        if (!sound.mesh().is_external(sound.mesh().arrays().vertex_edges[id.index()]) && pick(random, 0, 5) == 0) {
            const Vertex at = mesh.vertex(id);
            mesh.set_vertex(id, {at.x + pick(random, -110, 110), at.y + pick(random, -110, 110), at.z});
        }
    }
    RC_LOG() << xml_of(mesh);
    const RepairResult result = repair({mesh}, {{.max_step = 100}});
    const MeshInfo after = measure(result.document.value());
    RC_ASSERT(after.island_count == before.island_count);
    RC_ASSERT(after.area == before.area);
}

RC_GTEST_PROP(Repair, NoResultDependsOnTheOrderOfTheFaces, ()) {
    std::mt19937 random = seeded();
    GroundMesh level = random_level(random, 4);
    for (int faults = pick(random, 1, 8); faults > 0; --faults) {
        damage(level, random);
    }
    RC_LOG() << xml_of(level);
    const auto outcome = [](const GroundMesh& mesh, const RepairOptions& options) {
        const RepairResult result = repair({mesh}, options);
        return result ? fuzz::ground_of(result.document->mesh) : Names{result.refusals.at(0).action};
    };
    for (const RepairOptions& options : {RepairOptions{}, RepairOptions{{.max_step = 12}, true}}) {
        RC_ASSERT(outcome(shuffled(level, random), options) == outcome(level, options));
    }
}

} // namespace navcheck::test
