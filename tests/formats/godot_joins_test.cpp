#include "engine_files.hpp"
#include "ground_truth.hpp"

#include "base/disjoint_sets.hpp"
#include "formats/godot/origin.hpp"

#include <navcheck/pathfinder.hpp>
#include <navcheck/profile.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace navcheck::test {
namespace {

using Float3 = std::array<float, 3>;
using Triangles = std::vector<std::array<Float3, 3>>;

Triangles in_metres(const GroundMesh& mesh) {
    Triangles triangles;
    for (const FaceId face : mesh.face_ids()) {
        std::ranges::transform(mesh.triangle(face), triangles.emplace_back().begin(), [](const Vertex& at) {
            return Float3{at.x / 100.0F, at.z / 100, -at.y / 100.0F};
        });
    }
    return triangles;
}

std::string resource_of(const Triangles& triangles) {
    Names numbers;
    Names polygons;
    for (const auto& corners : triangles) {
        const std::size_t first = numbers.size();
        polygons.push_back(fmt::format("PackedInt32Array({}, {}, {})", first, first + 1, first + 2));
        for (const Float3& at : corners) {
            numbers.push_back(fmt::format("{:.9g}", fmt::join(at, ", ")));
        }
    }
    return fmt::format("[gd_resource type=\"NavigationMesh\" format=3]\n[resource]\n"
                       "vertices = PackedVector3Array({})\npolygons = [{}]\n",
                       fmt::join(numbers, ", "), fmt::join(polygons, ", "));
}

Triangles triangles_of(const PolygonMesh& mesh) {
    Triangles triangles(mesh.states.size());
    for (const PolygonEdgeId edge : mesh.edge_ids()) {
        const Point& at = mesh.start(edge);
        triangles[mesh.owner(edge).index()].at(mesh.number(edge)) = {static_cast<float>(at.x), static_cast<float>(at.y),
                                                                     static_cast<float>(at.z)};
    }
    return triangles;
}

/// One region's joins, by comparing every edge with every earlier one.
struct NaiveGodot {
    NaiveGodot(const Triangles& triangles, const EngineProfile* const engine)
        : parts(triangles.size()), islands(triangles.size()) {
        const float cell = engine == engine_named("godot") ? 0.25F * 0.1F : 0.25F;
        std::vector<std::array<Float3, 2>> keys;
        for (std::size_t edge = 0; edge < 3 * triangles.size(); ++edge) {
            std::array key{triangles[edge / 3][edge % 3], triangles[edge / 3][(edge + 1) % 3]};
            for (Float3& end : key) {
                std::ranges::for_each(end, [&](float& value) { value = std::floor(value / cell); });
            }
            std::ranges::sort(key);
            if (const auto earlier = std::ranges::count(keys, key); earlier == 1) {
                islands -= parts.unite(edge / 3, (std::ranges::find(keys, key) - keys.begin()) / 3) ? 1 : 0;
            } else if (earlier > 1) {
                refused.push_back(edge);
            }
            keys.push_back(key);
        }
    }
    DisjointSets parts;
    std::size_t islands;
    std::vector<std::size_t> refused;
};

RunSettings for_godot(const EngineProfile* const engine, Task task = Task::check) {
    return {.task = task, .import = {.engine = engine}};
}

/// With cells near the size of the engine's grid, so that keys collide.
GroundMesh fine_floor(std::mt19937& random, int round) {
    return fuzz::make_floor(picking(random), fuzz::FloorKind(round % 2), pick(random, 40, 120));
}

} // namespace

TEST(GodotJoins, RefusedEdgesAndIslandsAreThoseOfBruteForce) {
    std::mt19937 random{1};
    std::size_t errors = 0;
    for (int round = 0; round < 80; ++round) {
        Triangles triangles = in_metres(fine_floor(random, round));
        triangles.push_back(triangles[random() % triangles.size()]);
        std::ranges::shuffle(triangles, random);
        const EngineProfile* const engine = round % 4 < 2 ? engine_named("godot") : engine_named("godot-4.4");
        const NaiveGodot truth{triangles, engine};
        const Outcome outcome = run_bytes(resource_of(triangles), for_godot(engine));
        std::vector<std::size_t> refused;
        for (const godot::RefusedEdge& entry : godot::origin_of(*outcome.document()->polygons)->refused_edges) {
            refused.push_back(entry.edge.index());
        }
        EXPECT_EQ(refused, truth.refused);
        EXPECT_EQ(outcome.report.count("edge-merge"), truth.refused.size());
        EXPECT_EQ(measure(*outcome.document()->polygons).island_count, truth.islands);
        errors += refused.size();
    }
    EXPECT_GT(errors, 200);
}

TEST(GodotJoins, FixEndsEveryErrorAndCutsNoRoute) {
    std::mt19937 random{2};
    std::size_t errors = 0;
    std::size_t routes = 0;
    for (int round = 0; round < 80; ++round) {
        SCOPED_TRACE(round);
        const GroundMesh floor = fine_floor(random, round);
        const Triangles given = in_metres(floor);
        const EngineProfile* const engine = round % 8 < 2 ? engine_named("godot") : engine_named("godot-4.4");
        NaiveGodot before{given, engine};
        errors += before.refused.size();
        const RunSettings settings = for_godot(engine, Task::repair);
        const Result<Encoded> written = fixed_bytes(resource_of(given), settings);
        ASSERT_TRUE(written) << written.failure().message;
        const Outcome back = run_bytes(written->bytes, for_godot(engine));
        EXPECT_THAT(NaiveGodot(triangles_of(*back.document()->polygons), engine).refused, IsEmpty());
        EXPECT_NEAR(measure(*back.document()).area / measure(Document{floor}).area, 1, 0.1);
        const Loaded loaded = load(*back.document());
        const GroundIndex ground{loaded.mesh()};
        Pathfinder finder{RouteIndex{loaded.mesh(), loaded.document()->links}};
        for (int trip = 0; trip < 30; ++trip) {
            const FaceId a{random() % given.size()};
            const FaceId b{random() % given.size()};
            if (before.parts.find(a.index()) == before.parts.find(b.index()) &&
                std::max(cross(floor.triangle(a)), cross(floor.triangle(b))) < -1500) {
                EXPECT_TRUE(finder.reaches(ground.nearest_ground(centre(floor.triangle(a))).value(),
                                           ground.nearest_ground(centre(floor.triangle(b))).value()));
                ++routes;
            }
        }
    }
    EXPECT_GT(errors, 50);
    EXPECT_GT(routes, 500);
}

TEST(GodotJoins, AGroundMeshIsWrittenSoThatGodotJoinsItAsItIsConnected) {
    std::mt19937 random{3};
    for (int round = 0; round < 60; ++round) {
        SCOPED_TRACE(round);
        const Document document{fuzz::make_floor(picking(random), fuzz::FloorKind(round % 4), 300)};
        const EngineProfile* const engine = round % 8 < 4 ? engine_named("godot") : engine_named("godot-4.4");
        const Outcome back = run_bytes(write_godot(document, {.engine = engine})->bytes, for_godot(engine));
        const NaiveGodot godot{triangles_of(*back.document()->polygons), engine};
        EXPECT_THAT(godot.refused, IsEmpty());
        EXPECT_EQ(godot.islands, measure(document).island_count);
        EXPECT_EQ(back.report.count("polygon-winding"), 0);
        EXPECT_NEAR(measure(*back.document()).area / measure(document).area, 1, 0.01);
    }
}

TEST(GodotJoins, ALedgeWhoseTwoWallsShareAKeyKeepsItsGround) {
    GroundMesh ledge;
    add_room(ledge, 1, 1, 24, 300);
    const RunSettings settings = for_godot(engine_named("godot-4.4"), Task::repair);
    const Outcome mended = run_bytes(resource_of(in_metres(ledge)), settings);
    const Outcome back =
        run_bytes(encode_outcome(mended, Format::godot, settings)->bytes, for_godot(engine_named("godot-4.4")));
    EXPECT_EQ(back.report.status, Status::valid);
    EXPECT_EQ(measure(*back.document()).island_count, 1);
    EXPECT_NEAR(measure(*back.document()).area, 23 * 299, 400);
}

TEST(GodotJoins, ACrackOfOneFloatIsShownAndKept) {
    const float under = std::nextafter(4.0F, 0.0F);
    const Triangles triangles{{{{0, 0, 0}, {under, 0, 0}, {under, 0, 4}}}, {{{4, 0, 0}, {8, 0, 0}, {4, 0, 4}}}};
    const Outcome outcome = run_bytes(resource_of(triangles));
    EXPECT_EQ(measure(*outcome.document()).island_count, 2);
    EXPECT_EQ(faults_of(outcome), (Counts{{"unconnected-edge", 1}}));
    const Triangles thrice{triangles[0], triangles[0], triangles[0]};
    EXPECT_THAT(run_bytes(resource_of(thrice)).report.findings.at(0).detail, HasSubstr("3.9999998"));
}

} // namespace navcheck::test
