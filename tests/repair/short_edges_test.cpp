#include "query/walking.hpp"
#include "support/built_level.hpp"

namespace navcheck::test {
namespace {

RepairResult collapsed(const GroundMesh& mesh, double least) {
    return repair({mesh}, {.validation = {.min_edge = least}});
}

std::size_t count_short(const GroundMesh& mesh, double least) {
    return run_rule(mesh, "short-edge", {.min_edge = least}).count("short-edge");
}

/// Twice its Euler characteristic, which falls by two for each hole.
std::ptrdiff_t shape_number(const GroundMesh& mesh) {
    const MeshInfo info = measure(Document{mesh});
    return static_cast<std::ptrdiff_t>(2 * info.vertex_count + 2 * info.connection_count) -
           static_cast<std::ptrdiff_t>(4 * info.face_count);
}

} // namespace

TEST(ShortEdges, CollapsingKeepsRoutesHolesHeightsAndSurfaces) {
    std::mt19937 random{1};
    constexpr double least = 40;
    std::size_t before = 0;
    std::size_t after = 0;
    for (int round = 0; round < 120; ++round) {
        SCOPED_TRACE(round);
        GroundMesh mesh = fuzz::make_floor(picking(random), fuzz::FloorKind(round % 4), 100);
        for (const FaceId face : mesh.face_ids()) {
            mesh.set_attribute(face, FaceAttribute::surface_type, centre(mesh.triangle(face)).x > 200 ? 1 : 0);
        }
        const RepairResult result = collapsed(mesh, least);
        const GroundMesh& out = result.document.value().mesh;
        EXPECT_EQ(measure(*result.document).island_count, measure(Document{mesh}).island_count);
        EXPECT_EQ(shape_number(out), shape_number(mesh));
        EXPECT_FALSE(result.change_counts.contains("cut-route"));
        before += count_short(mesh, least);
        after += count_short(out, least);
        const Loaded loaded = load({out});
        const GroundIndex ground{loaded.mesh()};
        for (const FaceId face : mesh.face_ids()) {
            const Point at = centre(mesh.triangle(face));
            EXPECT_TRUE(ground.nearest_ground(at, std::hypot(least / 2, least / 5)));
        }
    }
    // Most of the rest are at steps and pillars.
    EXPECT_LT(after, 3 * before / 4);
}

TEST(ShortEdges, AWallIsNotStraightenedOverAnotherFloor) {
    // The first floor has a notch 10 deep, and the tip of the second stands in it.
    for (int degrees = 0; degrees < 360; degrees += 23) {
        std::vector<Vertex> vertices;
        for (const auto& [x, y] :
             {std::pair{0, 0}, {0, 400}, {300, 400}, {290, 380}, {300, 0}, {294, 380}, {700, 400}, {700, 300}}) {
            const double angle = degrees / 57.3;
            vertices.push_back({static_cast<int>(std::lround(x * std::cos(angle) - y * std::sin(angle))),
                                static_cast<int>(std::lround(x * std::sin(angle) + y * std::cos(angle))), 0});
        }
        const std::vector<FaceSpec> faces{{{1, 2, 3}}, {{0, 1, 3}}, {{0, 3, 4}}, {{5, 6, 7}}};
        const GroundMesh mesh = connected(mesh_of(vertices, faces));
        ASSERT_EQ(run_rule(mesh, "overlap").count("overlap"), 0U);
        const GroundMesh out = collapsed(mesh, 30).document.value().mesh;
        EXPECT_EQ(run_rule(out, "overlap").count("overlap"), 0U) << degrees;
    }
}

TEST(ShortEdges, OnStraightWallsAndFlatFloorsNothingMoves) {
    std::mt19937 random{1};
    for (int round = 0; round < 20; ++round) {
        BuiltLevel level{90.0 * round};
        std::vector<double> xs{0};
        while (xs.back() < 600) {
            xs.push_back(xs.back() + (pick(random, 0, 1) == 0 ? pick(random, 2, 9) : 100));
        }
        const double foot = xs[xs.size() / 2];
        for (std::size_t k = 1; k < xs.size(); ++k) {
            level.add_floor(xs[k - 1], 0, xs[k], 300, std::max(0.0, xs[k - 1] - foot) / 2,
                            std::max(0.0, xs[k] - foot) / 2);
        }
        const Document given = level.imported();
        const GroundMesh out = collapsed(given.mesh, 25).document.value().mesh;
        EXPECT_EQ(measure(Document{out}).area, measure(given).area);
        EXPECT_EQ(count_short(out, 25), 0);
        for (double x = 0.37; x < xs.back(); x += 7) {
            EXPECT_TRUE(level.face_at(out, {x, 150.21, std::max(0.0, x - foot) / 2}, 0.1)) << round << " " << x;
        }
    }
}

TEST(ShortEdges, ANarrowDoorAndASmallIslandStay) {
    BuiltLevel level{31};
    level.add({{0, 0}, {300, 0}, {300, 140}, {300, 150}, {300, 300}, {0, 300}});
    level.add({{300, 140}, {600, 0}, {600, 300}, {300, 150}});
    level.add({{900, 0}, {910, 0}, {900, 10}});
    const GroundMesh out = collapsed(level.imported().mesh, 25).document.value().mesh;
    EXPECT_TRUE(level.are_joined(out, {100, 101}, {500, 151}));
    EXPECT_EQ(count_short(out, 25), 4);
}

} // namespace navcheck::test
