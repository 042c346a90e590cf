#include "repair_promises.hpp"
#include "support/built_level.hpp"

namespace navcheck::test {
namespace {

/// Two floors of 1000 by 1000, with a wall at x = 1000 whose top is `lean` further on. The foot and the top have
/// corners at different places along it.
void add_terrace(BuiltLevel& level, std::mt19937& random, double rise, double lean) {
    const auto corners_along = [&](double x, double z) {
        std::vector<Point> along{{x, 0, z}};
        while (along.back().y < 1000) {
            along.push_back({x, std::min(along.back().y + between(random, 60, 900), 1000.0), z});
        }
        if (along.size() > 2 && along[along.size() - 2].y > 940) {
            along.erase(along.end() - 2);
        }
        return along;
    };
    const std::vector<Point> foot = corners_along(1000, 0);
    const std::vector<Point> top = corners_along(1000 + lean, rise);
    std::vector<Point> lower{{0, 1000, 0}, {0, 0, 0}};
    lower.insert(lower.end(), foot.begin(), foot.end());
    level.add(lower);
    std::vector<Point> upper{{2000, 0, rise}, {2000, 1000, rise}};
    upper.insert(upper.end(), top.rbegin(), top.rend());
    level.add(upper);
    for (std::size_t low = 0, high = 0; low + 1 < foot.size() || high + 1 < top.size();) {
        if (high + 1 == top.size() || (low + 1 < foot.size() && foot[low + 1].y < top[high + 1].y)) {
            level.add({foot[low], top[high], foot[low + 1]});
            ++low;
        } else {
            level.add({foot[low], top[high], top[high + 1]});
            ++high;
        }
    }
}

GroundMesh double_sided(bool other_diagonal, double bend) {
    BuiltLevel level{0};
    const std::vector<Point> front{{0, 0, 0}, {900, 0, bend}, {900, 500, 0}, {0, 500, 0}};
    level.add(front, 0);
    level.add(other_diagonal ? std::vector{front[3], front[2], front[1], front[0]}
                             : std::vector{front[0], front[3], front[2], front[1]},
              1);
    return level.imported().mesh;
}

} // namespace

RC_GTEST_PROP(Heights, AWallIsAStepOrAWallWhicheverWayItLeans, ()) {
    std::mt19937 random = seeded();
    BuiltLevel level{random};
    const double rise = pick(random, 0, 1) == 0 ? between(random, 15, 39) : between(random, 51, 500);
    const double lean = pick(random, 0, 1) == 0 ? 0 : between(random, -1, 1) * (rise / 6 - 2);
    add_terrace(level, random, rise, lean);
    const Document input = level.imported();
    RC_LOG() << rise << " " << lean << "\n" << xml_of(input.mesh);
    RC_ASSERT(fuzz::broken_repair_promise(input, {{.max_step = 40}}) == "");
    const GroundMesh mesh = repair(input, {{.max_step = 40}}).document.value().mesh;
    for (int sample = 0; sample < 20; ++sample) {
        const double away = std::abs(lean) + 2 + std::pow(between(random, 0, 30), 2);
        RC_ASSERT(bool{level.face_at(mesh, {1000 - away, between(random, 2, 998), 0})});
        RC_ASSERT(bool{level.face_at(mesh, {1000 + away, between(random, 2, 998), rise})});
    }
    RC_ASSERT(measure({mesh}).island_count == (rise < 40 ? 1U : 2U));
    if (!load(input) && rise > 50) {
        RC_ASSERT(repair(input).refusals.at(0).action == "tall-riser");
    }
}

RC_GTEST_PROP(Heights, FoldsInRoughTerrainMoveItByLessThanAStep, ()) {
    std::mt19937 random = seeded();
    GroundMesh mesh = random_level(random, 5);
    for (const VertexId id : mesh.vertex_ids()) {
        const Vertex at = mesh.vertex(id);
        const int reach = pick(random, 0, 5) == 0 ? 130 : 0;
        // Half of it is level, and must stay so.
        mesh.set_vertex(id, {at.x + pick(random, -reach, reach), at.y + pick(random, -reach, reach),
                             std::floor(at.z / 300) * 300 + (at.x < 250 ? 0 : pick(random, 0, 70))});
    }
    RC_LOG() << xml_of(mesh);
    RC_ASSERT(fuzz::broken_repair_promise({mesh}, {}) == "");
    RC_ASSERT(fuzz::broken_repair_promise({mesh}, {{.max_step = 20}}) == "");
}

TEST(Heights, ALoneSteepSliverIsAFoldAndNeedsNoOption) {
    for (const int overhang : {0, 2}) {
        const GroundMesh mesh = connected(mesh_of({{0, 0}, {0, 900}, {-500, 450}, {-overhang, 450, 70}, {500, 450, 30}},
                                                  {{{0, 2, 1}}, {{0, 1, 3}}, {{0, 3, 4}}, {{3, 1, 4}}}));
        EXPECT_EQ(fuzz::broken_repair_promise({mesh}, {}), "");
        EXPECT_EQ(measure(repair({mesh}).document.value()).island_count, 1U);
        EXPECT_EQ(measure(repair({mesh}, {{.max_step = 40}}).document.value()).island_count, 1U);
    }
}

TEST(Heights, TheFloorUnderAnOverhangIsKept) {
    std::mt19937 random{3};
    BuiltLevel level{20};
    add_terrace(level, random, 300, -400);
    EXPECT_EQ(repair(level.imported()).refusals.at(0).action, "tall-riser");
    const Document repaired = repair(level.imported(), {{.max_step = 40}}).document.value();
    EXPECT_NEAR(measure(repaired).area, 1'000'000 + 1'400'000, 3000);
    EXPECT_FALSE(level.are_joined(repaired.mesh, {900, 500, 0}, {900, 500, 300}));
}

TEST(Heights, APlateauWithWallsAllRoundIsNoSolid) {
    BuiltLevel level{33};
    const std::array<Point, 4> ring{{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}};
    const auto at = [&](std::size_t k, double size, double z) {
        return Point{ring[k % 4].x * size, ring[k % 4].y * size, z};
    };
    level.add_floor(-300, -300, 300, 300, 200, 200);
    for (std::size_t k = 0; k < 4; ++k) {
        level.add({at(k, 900, 0), at(k + 1, 900, 0), at(k + 1, 300, 0), at(k, 300, 0)});
        level.add({at(k, 300, 0), at(k + 1, 300, 0), at(k + 1, 300, 200), at(k, 300, 200)});
    }
    const MeshInfo info = measure(repair(level.imported(), {{.max_step = 40}}).document.value());
    EXPECT_EQ(info.island_count, 2U);
    EXPECT_NEAR(info.area, 1800 * 1800, 4000);
}

TEST(Sides, OfADoubleSidedFloorTheFrontIsKeptWhole) {
    for (const bool other_diagonal : {false, true}) {
        for (const double bend : {0, 30, -30}) {
            const MeshInfo info = measure(repair({double_sided(other_diagonal, bend)}).document.value());
            EXPECT_EQ(info.area, 450'000);
            EXPECT_EQ(info.island_count, 1U);
            EXPECT_THAT(info.surface_types, ElementsAre(std::pair{0, 2}));
        }
    }
}

TEST(Sides, TheUndersideOfABalconyDoesNotTakeItsTop) {
    BuiltLevel level{10};
    level.add_floor(-3000, 0, 0, 500, 0, 0);
    level.add_floor(0, 0, 200, 500, 0, 0);
    level.add_floor(200, 0, 200, 500, 0, -20);
    level.add_floor(200, 0, 0, 500, -20, -20);
    const Document repaired = repair(level.imported()).document.value();
    EXPECT_TRUE(level.face_at(repaired.mesh, {190, 240, 0}));
    EXPECT_NEAR(measure(repaired).area, 3200 * 500, 3000);
}

TEST(Sides, ACeilingIsRefusedWhicheverFaceComesFirst) {
    BuiltLevel level{0};
    level.add_floor(0, 0, 100, 1000, 0, 0);
    level.add_floor(5000, 0, 60, 1000, 300, 300);
    std::mt19937 random{1};
    for (int round = 0; round < 8; ++round) {
        EXPECT_EQ(repair({shuffled(level.imported().mesh, random)}).refusals.at(0).action, "ceiling");
    }
}

TEST(Sides, ThousandsOfStackedReversedFacesAreTurned) {
    GroundMesh mesh;
    for (int storey = 0; storey < 20'000; ++storey) {
        const auto z = static_cast<float>(300 * storey);
        mesh.add_face({mesh.add_vertex({0, 0, z}), mesh.add_vertex({900, 0, z}), mesh.add_vertex({0, 900, z})});
    }
    EXPECT_EQ(repair({mesh}, {{.max_findings = 1}}).change_counts.at("reverse-face"), 20'000U);
}

RC_GTEST_PROP(Sides, SteepGroundWithReversedFacesIsNoSolid, ()) {
    std::mt19937 random = seeded();
    GroundMesh sound = random_level(random, 4);
    for (const VertexId id : sound.vertex_ids()) {
        const Vertex at = sound.vertex(id);
        sound.set_vertex(id, {at.x, at.y, 10 * at.z + 2 * static_cast<float>(std::max(at.y - 100, 0))});
    }
    std::ranges::for_each(sound.half_edge_ids(), [&](HalfEdgeId edge) { sound.set_corner_height(edge, {}); });
    GroundMesh mesh = sound;
    for (const FaceId face : mesh.face_ids()) {
        if (face.index() % 4 != 0 && pick(random, 0, 1) == 0) {
            reverse_face(mesh, face);
        }
    }
    RC_ASSERT(fuzz::ground_of(repair({mesh}).document.value().mesh) == fuzz::ground_of(sound));
}

RC_GTEST_PROP(Sides, AnExtraFaceInAnExportIsDroppedWhereverItStands, ()) {
    std::mt19937 random = seeded();
    const std::vector<Point> at{{0, 0}, {450, -450}, {600, 100}, {150, 450}, {-400, 300}, {-300, -400}};
    std::vector<std::array<int, 3>> faces{{0, 1, 2}, {0, 2, 3}, {0, 3, 4}, {0, 4, 5}, {0, 5, 1}, {0, 1, 3}};
    std::ranges::shuffle(faces, random);
    BuiltLevel level{random};
    for (const auto& [a, b, c] : faces) {
        level.add({at[a], at[b], at[c]});
    }
    const RepairResult result = repair(level.imported());
    RC_ASSERT(labels(result.report) == Names{});
    RC_ASSERT(result.document->mesh.face_count() == 5U);
}

} // namespace navcheck::test
