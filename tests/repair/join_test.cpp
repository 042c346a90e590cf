#include "repair_promises.hpp"
#include "support/built_level.hpp"

namespace navcheck::test {
namespace {

struct Room {
    double x0, y0, x1, y1, z;

    [[nodiscard]] bool holds(const Point& at, double margin) const {
        return at.x > x0 + margin && at.x < x1 - margin && at.y > y0 + margin && at.y < y1 - margin;
    }
};

/// In one piece, or in tiles.
void add_room_to(BuiltLevel& level, const Room& room, std::mt19937& random, int material = -1) {
    const int tiles = pick(random, 1, 3);
    const auto x = [&](int k) { return room.x0 + (room.x1 - room.x0) * k / tiles; };
    const auto y = [&](int k) { return room.y0 + (room.y1 - room.y0) * k / tiles; };
    for (int tile = 0; tile < tiles * tiles; ++tile) {
        level.add_floor(x(tile % tiles), y(tile / tiles), x(tile % tiles + 1), y(tile / tiles + 1), room.z, room.z,
                        material);
    }
}

RepairResult joined(const BuiltLevel& level, std::optional<double> max_step) {
    const Document input = level.imported();
    const RepairOptions options{{.max_step = max_step}, true};
    RC_LOG() << xml_of(input.mesh);
    RC_ASSERT(fuzz::broken_repair_promise(input, options) == "");
    RepairResult result = repair(input, options);
    RC_ASSERT(bool{result});
    RC_ASSERT(join_warnings(result.report) == 0U);
    return result;
}

} // namespace

RC_GTEST_PROP(Join, GivesBackTheConnectionsOfAnUnweldedMesh, ()) {
    std::mt19937 random = seeded();
    GroundMesh sound = random_level(random);
    // Squeezed, many faces are thinner than the gap, and lie beside edges that are not their partners.
    const int squeeze = pick(random, 1, 25);
    for (const VertexId id : sound.vertex_ids()) {
        const Vertex at = sound.vertex(id);
        sound.set_vertex(id, {at.x + at.y, (at.y + 100) / squeeze + at.x + at.y, at.z});
    }
    const ValidateOptions options{.max_step = tallest_step(sound)};
    const Report report = validate({sound}, options);
    RC_PRE(report.status == Status::valid && join_warnings(report) == 0U);
    const RepairResult result = repair({shuffled(unwelded(sound), random)}, {options, true});
    RC_ASSERT(fuzz::ground_of(result.document->mesh) == fuzz::ground_of(sound));
}

RC_GTEST_PROP(Join, RoomsThatTouchOrOverlapBecomeOneFloorWithTheUpperHeights, ()) {
    std::mt19937 random = seeded();
    BuiltLevel level{random};
    const bool has_steps = pick(random, 0, 1) == 0;
    std::vector<Room> rooms{{0, 0, 700, 500, 0}};
    for (int count = pick(random, 1, 5); count > 0; --count) {
        const Room& old = rooms[random() % rooms.size()];
        const double x = pick(random, 0, 2) == 0 ? old.x1 : between(random, old.x0, old.x1);
        const double y = between(random, old.y0 - 100, old.y1 - 100);
        rooms.push_back({x, y, x + between(random, 100, 900), y + between(random, 200, 900),
                         has_steps ? 10.0 * pick(random, 0, 3) : 0});
    }
    std::ranges::for_each(rooms, [&](const Room& room) { add_room_to(level, room, random); });
    const GroundMesh mesh = joined(level, has_steps ? std::optional{40.0} : std::nullopt).document->mesh;
    RC_ASSERT(measure({mesh}).island_count == 1U);
    for (int sample = 0; sample < 100; ++sample) {
        const Point at{between(random, -100, 2000), between(random, -300, 1500)};
        std::vector<double> heights;
        bool is_near_a_wall = false;
        for (const Room& room : rooms) {
            is_near_a_wall = is_near_a_wall || room.holds(at, -4) != room.holds(at, 4);
            if (room.holds(at, 0)) {
                heights.assign(1, std::max(heights.empty() ? 0 : heights[0], room.z));
            }
        }
        const std::vector<fuzz::Hit> hits = fuzz::hits_at(mesh, level.placed(at));
        RC_ASSERT(bool{is_near_a_wall || hits.size() == heights.size()});
        RC_ASSERT(bool{is_near_a_wall || hits.empty() || std::abs(hits[0].height - heights[0]) < 0.01});
    }
}

RC_GTEST_PROP(Join, ARampThatStandsOnAFloorOrIsSunkIntoItIsConnected, ()) {
    std::mt19937 random = seeded();
    BuiltLevel level{random};
    add_room_to(level, {0, 0, 2000, 1000, 0}, random);
    const std::optional<double> max_step = pick(random, 0, 2) == 0 ? std::nullopt : std::optional{40.0};
    const double foot = between(random, 200, 500);
    const double end = foot + between(random, 400, 1000);
    const double side = between(random, 100, 600);
    const double start = pick(random, 0, 1) == 0 ? 0 : between(random, -60, max_step.value_or(0) * 0.9);
    level.add_floor(foot, side, end, side + 200, start, 300);
    level.add_floor(end, side, end + 300, side + 200, 300, 300);
    const GroundMesh mesh = joined(level, max_step).document->mesh;
    RC_ASSERT(measure({mesh}).island_count == 1U);
    for (int sample = 0; sample < 40; ++sample) {
        const Point at{between(random, foot + 3, end - 3), side + between(random, 3, 197)};
        const double ramp = start + (300 - start) * (at.x - foot) / (end - foot);
        RC_ASSERT(bool{ramp < 3 || level.face_at(mesh, {at.x, at.y, ramp}, 1.5)});
        // The floor is kept wherever the ramp is more than a step above it.
        const bool has_floor{level.face_at(mesh, {at.x, at.y, 0})};
        RC_ASSERT(bool{has_floor || (ramp > -3 && ramp < max_step.value_or(2) + 4)});
        RC_ASSERT(bool{level.face_at(mesh, {at.x, side - 3, 0})});
    }
}

RC_GTEST_PROP(Join, StairsThatStandOnAFloorAreConnected, ()) {
    std::mt19937 random = seeded();
    BuiltLevel level{random};
    add_room_to(level, {0, 0, 1500, 1000, 0}, random);
    const double riser = between(random, 12, 24);
    const double tread = between(random, 25, 40);
    const double nosing = pick(random, 0, 1) == 0 ? 0 : 4;
    const double foot = between(random, 200, 500);
    for (int step = 0; step < 10; ++step) {
        level.add_floor(foot + step * tread - nosing, 400, foot + (step + 1) * tread, 550, (step + 1) * riser,
                        (step + 1) * riser);
    }
    const GroundMesh mesh = joined(level, 25).document->mesh;
    RC_ASSERT(measure({mesh}).island_count == 1U);
    RC_ASSERT(tallest_step(mesh) <= 25);
    for (int step = 0; step < 10; ++step) {
        RC_ASSERT(bool{level.face_at(mesh, {foot + (step + 0.5) * tread, 470, (step + 1) * riser})});
    }
}

TEST(Join, APatchInAFloorKeepsItsSurfaceWhicheverComesFirst) {
    for (const bool patch_first : {false, true}) {
        BuiltLevel level{0};
        for (const bool is_patch : {patch_first, !patch_first}) {
            level.add_floor(is_patch ? 300 : 0, is_patch ? 300 : 0, is_patch ? 500 : 900, is_patch ? 600 : 900, 0, 0,
                            is_patch ? 1 : 0);
        }
        const Document merged = repair(level.imported(), {.join = true}).document.value();
        const FaceId water = level.face_at(merged.mesh, {410.1, 350.3});
        EXPECT_EQ(merged.mesh.attribute(water, FaceAttribute::surface_type), patch_first ? 0 : 1);
        EXPECT_EQ(measure(merged).area, 810'000);
        EXPECT_EQ(measure(merged).island_count, 1U);
    }
}

TEST(Join, ThousandsOfCopiesBecomeOne) {
    GroundMesh mesh;
    for (int copy = 0; copy < 5000; ++copy) {
        add_room(mesh, 0, 0, 100, 100);
    }
    EXPECT_EQ(fuzz::ground_of(repair({mesh}, {{.max_findings = 1}, true}).document.value().mesh),
              fuzz::ground_of(square()));
}

} // namespace navcheck::test
