#include "engine_files.hpp"
#include "support/damaged_polygons.hpp"

#include <navcheck/pathfinder.hpp>
#include <navcheck/profile.hpp>

#include <set>

namespace navcheck::test {
namespace {

/// A level's ground, for asking where it is and what it connects.
struct Walked {
    explicit Walked(const std::string& bytes)
        : loaded(load(*run_bytes(bytes).document())), ground(loaded.mesh()),
          finder(RouteIndex{loaded.mesh(), loaded.document()->links}) {}

    Loaded loaded;
    GroundIndex ground;
    Pathfinder finder;
};

/// At the middle of each large face of `sound`, the mended file has ground as high, and connects what that one does.
void expect_ground_of(const std::string& sound, const std::string& mended, double rise, std::mt19937& random) {
    Walked before{sound};
    Walked after{mended};
    std::vector<std::pair<GroundPoint, GroundPoint>> places;
    for (const FaceId face : before.loaded.mesh().face_ids()) {
        const Triangle corners = before.loaded.mesh().triangle(face);
        if (cross(corners) < -6000) {
            const std::optional<GroundPoint> found = after.ground.nearest_ground(centre(corners), rise + 1);
            ASSERT_TRUE(found) << "no ground at " << Message{centre(corners)};
            places.emplace_back(GroundPoint{face, centre(corners)}, *found);
        }
    }
    for (int trip = 0; trip < 30 && !places.empty(); ++trip) {
        const auto &from = places[random() % places.size()], &to = places[random() % places.size()];
        EXPECT_EQ(after.finder.reaches(from.second, to.second), before.finder.reaches(from.first, to.first));
    }
    EXPECT_NEAR(measure(*after.loaded.document()).area / measure(*before.loaded.document()).area, 1, 0.02);
}

std::multiset<std::vector<std::array<double, 3>>> outlines_of(const std::string& bytes) {
    const Outcome outcome = run_bytes(bytes);
    const PolygonMesh& mesh = *outcome.document()->polygons;
    std::multiset<std::vector<std::array<double, 3>>> outlines;
    for (const PolygonId polygon : mesh.polygon_ids()) {
        std::vector<std::array<double, 3>> corners;
        for (std::uint32_t k = 0; k < mesh.size(polygon); ++k) {
            const Point& at = mesh.start(mesh.edge(polygon, k));
            corners.push_back({at.x, at.y, at.z});
        }
        outlines.insert(corners);
    }
    return outlines;
}

/// On a grid or at odd angles, and level or rough.
GroundMesh floor_for_patching(std::mt19937& random, bool is_level) {
    GroundMesh floor = fuzz::make_floor(picking(random), fuzz::FloorKind(pick(random, 0, 1)), 300);
    for (const VertexId id : floor.vertex_ids()) {
        floor.set_vertex(
            id, {floor.vertex(id).x, floor.vertex(id).y, is_level ? 0.0F : static_cast<float>(pick(random, 0, 20))});
    }
    return floor;
}

} // namespace

RC_GTEST_PROP(Patch, MendsSeededDamageAndKeepsAllElse, ()) {
    std::mt19937 random = seeded();
    const int version = pick(random, 1, 3);
    const auto bytes_of = [&](const Soup& soup) { return version == 1 ? soup.as_godot() : soup.as_polyanya(version); };
    Soup soup{floor_for_patching(random, version != 1), random};
    const std::string sound = bytes_of(soup);
    RC_PRE(polygon_faults_of(sound).empty());
    RC_ASSERT(fixed_bytes(sound)->bytes == sound);
    const int faults = pick(random, 1, 4);
    for (int left = faults; left > 0; --left) {
        soup.damage(random);
    }
    const std::string damaged = bytes_of(soup);
    RC_LOG() << damaged;
    const Result<Encoded> mended = fixed_bytes(damaged);
    RC_ASSERT((mended ? "" : mended.failure().message) == "");
    RC_ASSERT(polygon_faults_of(mended->bytes).empty());
    RC_ASSERT(fixed_bytes(mended->bytes)->bytes == mended->bytes);
    // The damage itself may have parted some of Godot's polygons, or covered ground twice.
    RC_ASSERT(measure(*run_bytes(mended->bytes).document()->polygons).island_count <=
              measure(*run_bytes(damaged).document()->polygons).island_count + faults);
    std::vector<std::vector<std::array<double, 3>>> changed;
    std::ranges::set_difference(outlines_of(damaged), outlines_of(mended->bytes), std::back_inserter(changed));
    RC_ASSERT(changed.size() <= 12U * faults);
    if (measure(*run_bytes(damaged).document()->polygons).area <
        measure(*run_bytes(sound).document()->polygons).area * 1.005) {
        expect_ground_of(sound, mended->bytes, 20, random);
    }
    RC_ASSERT(!testing::Test::HasFailure());
}

RC_GTEST_PROP(Patch, JoinsAFloorThatWasCutIntoPiecesAsItWas, ()) {
    std::mt19937 random = seeded();
    const int version = pick(random, 1, 3);
    const auto bytes_of = [&](const Soup& soup) { return version == 1 ? soup.as_godot() : soup.as_polyanya(version); };
    const Soup whole{floor_for_patching(random, version != 1), random};
    RC_PRE(faults_of(run_bytes(bytes_of(whole))).empty());
    // Some polygons get vertices of their own, a little off.
    Soup cracked = whole;
    for (std::vector<int>& corners : cracked.polygons) {
        for (int& vertex : random() % 4 == 0 ? std::span{corners} : std::span<int>{}) {
            std::array at = cracked.vertices[vertex];
            at[0] += pick(random, -4, 4) / 1000.0F;
            at[2] += pick(random, -4, 4) / 1000.0F;
            cracked.vertices.push_back(at);
            vertex = cracked.vertices.size() - 1;
        }
    }
    RC_LOG() << bytes_of(cracked);
    const Result<Encoded> joined = fixed_bytes(bytes_of(cracked), {.join = true});
    RC_ASSERT((joined ? "" : joined.failure().message) == "");
    RC_ASSERT(polygon_faults_of(joined->bytes).empty());
    expect_ground_of(bytes_of(whole), joined->bytes, 2, random);
    RC_ASSERT(!testing::Test::HasFailure());
    // Where floors only touch at a corner, they may now overlap a little.
    Counts left = faults_of(run_bytes(joined->bytes));
    left.erase("overlap");
    RC_ASSERT(left == Counts{});
}

RC_GTEST_PROP(Patch, MergesRoomsThatOverlapAtAnyAngle, ()) {
    std::mt19937 random = seeded();
    // Each room has the middle of the one before it inside it, so together they are one floor.
    Soup soup{GroundMesh{}, random};
    std::array<double, 2> middle{};
    for (int room = pick(random, 2, 5); room > 0; --room) {
        const double angle = random() % 2 == 0 ? 0 : pick(random, 1, 359) / 57.3;
        const std::array<double, 2> half{pick(random, 20, 60) / 10.0, pick(random, 20, 60) / 10.0};
        middle = {middle[0] + pick(random, -12, 12) / 10.0, middle[1] + pick(random, -12, 12) / 10.0};
        std::vector<int>& corners = soup.polygons.emplace_back();
        for (const auto& [x, z] : {std::pair{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}) {
            corners.push_back(soup.vertices.size());
            soup.vertices.push_back(
                {static_cast<float>(middle[0] + x * half[0] * std::cos(angle) - z * half[1] * std::sin(angle)), 0,
                 static_cast<float>(middle[1] + x * half[0] * std::sin(angle) + z * half[1] * std::cos(angle))});
        }
    }
    const std::string rooms = random() % 2 == 0 ? soup.as_godot() : soup.as_polyanya(2);
    RC_LOG() << rooms;
    const Result<Encoded> merged = fixed_bytes(rooms, {.join = true});
    RC_ASSERT((merged ? "" : merged.failure().message) == "");
    const Outcome outcome = run_bytes(merged->bytes);
    RC_ASSERT(polygon_faults_of(merged->bytes).empty());
    RC_ASSERT(measure(*outcome.document()->polygons).island_count == 1U);
    // The ground repair merges by another method, in whole units.
    const Outcome as_ground = run_bytes(rooms, {.task = Task::repair, .to = Format::xml, .join = true});
    RC_ASSERT(
        std::abs(measure(*outcome.document()->polygons).area / measure(Document{as_ground.document()->mesh}).area - 1) <
        0.005);
}

RC_GTEST_PROP(Patch, CollapsesShortEdgesAndKeepsEveryRoute, ()) {
    std::mt19937 random = seeded();
    const bool is_godot = random() % 2 == 0;
    const Soup soup{floor_for_patching(random, !is_godot), random};
    const std::string sound = is_godot ? soup.as_godot() : soup.as_polyanya(2);
    RC_PRE(faults_of(run_bytes(sound)).empty());
    const double least = pick(random, 50, 250);
    RC_LOG() << sound << least;
    const Result<Encoded> coarse = fixed_bytes(sound, {.validation = {.min_edge = least}});
    RC_ASSERT((coarse ? "" : coarse.failure().message) == "");
    const Outcome outcome = run_bytes(coarse->bytes);
    RC_ASSERT(polygon_faults_of(coarse->bytes).empty());
    RC_ASSERT(outcome.report.count("overlap") == 0U);
    RC_ASSERT(measure(*outcome.document()).island_count == measure(*run_bytes(sound).document()).island_count);
    const Walked before{sound};
    const Walked after{coarse->bytes};
    RC_ASSERT(boundary_loops(after.loaded.mesh()).size() == boundary_loops(before.loaded.mesh()).size());
    for (const HalfEdgeMesh mesh = before.loaded.mesh(); const Vertex& at : mesh.arrays().vertices) {
        RC_ASSERT(after.ground.nearest_ground(to_point(at), least * 0.55 + 1).has_value());
    }
}

} // namespace navcheck::test
