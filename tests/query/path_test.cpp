#include "query/walking.hpp"

#include <navcheck/baked.hpp>

#include <thread>

namespace navcheck::test {

RC_GTEST_PROP(Path, IsAsShortAsInTheVisibilityGraph, ()) {
    std::mt19937 random = seeded();
    const Walkable level{random_floor(random, pick(random, 8, 160))};
    const auto anywhere = [&] { return fuzz::pick_point(picking(random), level.mesh); };
    for (const int link_count : {0, 0, 0, 1, 4}) {
        std::vector<Link> links(link_count);
        std::ranges::generate(links, [&] { return Link{anywhere(), anywhere()}; });
        const GroundPoint from = anywhere();
        RC_ASSERT(fuzz::broken_path_promise(level.mesh, links, from, anywhere()) == "");
    }
}

RC_GTEST_PROP(Path, KeepsItsRadiusAndNoWayRoundPolygonsIsShorter, ()) {
    std::mt19937 random = seeded();
    const int cell = pick(random, 8, 160);
    Walkable level{random_floor(random, cell)};
    const GroundPoint from = fuzz::pick_point(picking(random), level.mesh);
    const GroundPoint to = fuzz::pick_point(picking(random), level.mesh);
    const std::optional<Passage> passage = level.finder.narrowest_passage(from, to);
    const double widest = passage ? std::max(passage->width / 2, 0.5) : cell / 2.0;
    for (const double radius : {between(random, 0.3, widest), widest - 0.05, widest, widest + 0.05}) {
        RC_ASSERT(fuzz::broken_radius_promise(level.mesh, from, to, {radius, 10.0 * pick(random, 0, 10)}) == "");
    }
}

RC_GTEST_PROP(Path, IsTheSameFarFromTheOriginAndAtAnySize, ()) {
    std::mt19937 random = seeded();
    GroundMesh mesh = random_floor(random, 60);
    Walkable near{mesh};
    const int scale = std::array{1, 1000, 100'000}[pick(random, 0, 2)];
    const int shift = std::array{-1'400'000, 900'000'000}[pick(random, 0, 1)];
    for (const VertexId id : mesh.vertex_ids()) {
        const Vertex at = mesh.vertex(id);
        mesh.set_vertex(id, {at.x * scale + shift, at.y * scale - shift, at.z});
    }
    const Loaded far = load({mesh}, {.max_coord = largest_max_coord});
    Pathfinder finder{RouteIndex{far.mesh()}};
    const auto moved = [&](const GroundPoint& point) {
        return GroundPoint{point.face, {point.at.x * scale + shift, point.at.y * scale - shift, point.at.z}};
    };
    for (const double radius : {0.0, 0.0, 0.0, 3.3, 7.7}) {
        const GroundPoint from = fuzz::pick_point(picking(random), near.mesh);
        const GroundPoint to = fuzz::pick_point(picking(random), near.mesh);
        if (near.finder.clearance_at(from) >= radius * 1.01 && near.finder.clearance_at(to) >= radius * 1.01) {
            const Route small = near.finder.find_route(from, to, {radius});
            const Route large = finder.find_route(moved(from), moved(to), {radius * scale});
            RC_ASSERT(large.status == small.status);
            RC_ASSERT(std::abs(large.length / scale - small.length) <= 0.05 + radius / 10);
        }
    }
}

TEST(Path, DoesNotSqueezeThroughGroundThatOnlyTouches) {
    // A ring of cells, but for one that leaves its neighbours touching at (100, 100).
    BuiltLevel built{0};
    for (const auto& [x, y] : {std::pair{1, 0}, {2, 0}, {2, 1}, {2, 2}, {1, 2}, {0, 2}, {0, 1}}) {
        built.add_floor(100 * x, 100 * y, 100 * x + 100, 100 * y + 100, 0, 0);
    }
    Walkable level{built};
    const Route route = level.finder.find_path(level.at({150, 50}), level.at({50, 150}));
    EXPECT_NEAR(route.length, 200 + 2 * std::hypot(50, 50), 1e-6);
    EXPECT_THAT(std::vector(route.points.begin(), route.points.end()),
                ElementsAre(Point{150, 50}, Point{200, 100}, Point{200, 200}, Point{100, 200}, Point{50, 150}));
}

TEST(Path, GoesRoundAVertexThatTheGroundCirclesTwice) {
    GroundMesh mesh;
    mesh.add_vertex({0, 0, 0});
    for (int spoke = 0; spoke < 8; ++spoke) {
        const auto [x, y] =
            std::array<std::pair<int, int>, 4>{{{0, 1000}, {1000, 0}, {0, -1000}, {-1000, 0}}}[spoke % 4];
        mesh.add_vertex({x, y, spoke < 4 ? 0.0F : 900.0F});
        mesh.add_face({VertexId{0}, VertexId(1 + spoke), VertexId(1 + (spoke + 1) % 8)});
    }
    Walkable level{connected(mesh)};
    const GroundPoint below{FaceId{0}, {300, 400, 0}};
    const GroundPoint above{FaceId{4}, {300, 400, 630}};
    EXPECT_NEAR(level.finder.find_path(below, above).length, 1000, 1e-6);
    EXPECT_NEAR(level.finder.find_route(below, above, {100}).length,
                2 * std::sqrt(500 * 500 - 100 * 100) + 100 * (2 * std::numbers::pi - 2 * std::acos(0.2)), 1);
}

TEST(Path, TakesALinkOneWayWithItsEndsMovedToWhereTheAgentFits) {
    BuiltLevel built{0};
    add_two_rooms(built, 30, 0);
    const Walkable level{built};
    const auto links = place_links(level.ground, std::array{Link{{.at = {500, 600, 0}}, {.at = {520, 600, 0}}}});
    Pathfinder finder{RouteIndex{level.mesh, *links}};
    const GroundPoint west = level.at({100, 600});
    const GroundPoint east = level.at({900, 600});
    const Route over = finder.find_route(west, east, {40});
    EXPECT_NEAR(over.length, 800, 1e-3);
    EXPECT_NEAR(over.points[1].x, 460, 1e-3);
    EXPECT_NEAR(over.points[2].x, 560, 1e-3);
    EXPECT_FALSE(over.narrowest);
    const Route back = finder.find_route(east, west, {40});
    EXPECT_EQ(back.status, RouteStatus::too_narrow);
    EXPECT_NEAR(back.narrowest->width, 30, 1e-6);
    EXPECT_FALSE(place_links(level.ground, std::array{Link{{.at = {500, 600, 0}}, {.at = {5000, 600, 0}}}}));
}

TEST(Path, ThreadsShareTheIndexOfABakedMesh) {
    std::mt19937 random{5};
    Walkable level{fuzz::make_floor(picking(random), fuzz::FloorKind::turned, 100)};
    std::vector<GroundPoint> points(40);
    std::ranges::generate(points, [&] { return fuzz::pick_point(picking(random), level.mesh); });
    const auto total_length = [&](Pathfinder& finder) {
        double total = 0;
        for (const GroundPoint& point : points) {
            total += finder.find_route(points[0], point, {10}).length;
        }
        return total;
    };
    const std::string bytes = *bake(level.mesh);
    const RouteIndex index{open_baked(std::as_bytes(std::span{bytes}))->mesh};
    std::array<double, 4> totals{};
    std::vector<std::thread> threads;
    threads.reserve(totals.size());
    for (double& total : totals) {
        threads.emplace_back([&] {
            Pathfinder finder{index};
            total = total_length(finder);
        });
    }
    std::ranges::for_each(threads, &std::thread::join);
    EXPECT_GT(totals[0], 1000);
    EXPECT_THAT(totals, testing::Each(total_length(level.finder)));
}

} // namespace navcheck::test
