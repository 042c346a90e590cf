// Recast bakes seeded levels, and the encoder makes Unity's assets of them. Detour judges what is written from those.

#include "engine_files.hpp"
#include "fuzz/courses.hpp"
#include "support/built_level.hpp"
#include "support/real_detour.hpp"
#include "support/unity_project.hpp"

namespace navcheck::test {

class UnityToDetour : public UnityProject {
protected:
    static std::string recast_set(unsigned seed) {
        std::mt19937 random{seed};
        const GroundMesh level =
            seed % 2 == 0
                ? import_polygons(fuzz::make_course(picking(random), 4).polygons, {.placement = {UpAxis::z, 1}})->mesh
                : fuzz::make_floor(picking(random), fuzz::FloorKind::turned, 400);
        return baked_by_recast(level, pick(random, 16, 48));
    }
    /// NaN if the polygon is not over the point.
    static double height_at(const RealDetour& real, std::size_t polygon, const Point& at) {
        float height = NAN;
        real.query.getPolyHeight(real.polygons[polygon], RealDetour::at(at).data(), &height);
        return height;
    }
};

TEST_F(UnityToDetour, AnAssetKeepsEveryPolygonJoinAndHeight) {
    for (unsigned seed = 0; seed < 12; ++seed) {
        SCOPED_TRACE(seed);
        const std::string set = recast_set(seed);
        const RealDetour before{set};
        UnityBake bake = bake_of_tiles(set);
        bake.position = {7, 8, 9};
        write("a.asset", bake.binary());
        const bool mirrors = seed % 3 == 0;
        const Ran ran = nav(std::string{"convert a.asset -o a.navmesh"} + (mirrors ? " --mirror" : ""));
        ASSERT_EQ(ran.exit_code, 0) << ran.out;
        EXPECT_THAT(ran.out, Not(HasSubstr("in one tile")));
        const RealDetour after{read("a.navmesh")};
        ASSERT_EQ(after.polygons.size(), before.polygons.size());
        EXPECT_EQ(after.links(), before.links());
        const Point origin{100 * value_at<float>(set, 12), -100 * value_at<float>(set, 20), 0};
        for (std::size_t polygon = 0; polygon < before.polygons.size(); ++polygon) {
            Point moved = before.middle(polygon) - origin;
            moved.x *= mirrors ? 1 : -1;
            EXPECT_LT(length(after.middle(polygon) - moved), 0.01);
            if (const double height = height_at(before, polygon, before.middle(polygon)); !std::isnan(height)) {
                EXPECT_NEAR(height_at(after, polygon, moved), height, 0.001);
                EXPECT_TRUE(after.arrives(moved + Point{0, 0, 100 * height - moved.z},
                                          moved + Point{0, 0, 100 * height - moved.z}));
            }
        }
    }
}

TEST_F(UnityToDetour, DetourArrivesJustWhereTheSceneDoes) {
    std::array<std::size_t, 2> outcomes{};
    for (unsigned seed = 0; seed < 16; ++seed) {
        SCOPED_TRACE(seed);
        std::mt19937 random{seed};
        const UnityBake bake = bake_of_tiles(recast_set(seed));
        add_bake(1, bake);
        const auto anywhere = [&] {
            const TileData& tile = bake.tiles[random() % bake.tiles.size()];
            const Float3& at = tile.vertices[random() % tile.vertices.size()];
            return Point{at[0], at[1], at[2]};
        };
        UnityScene scene = UnityScene::with_bake(0);
        const auto floor =
            scene.object("Floor", {{between(random, -50, 50), 3, 0},
                                   turn_about({0, 1, 0}, seed % 4 < 2 ? 90 * seed : between(random, 0, 360))});
        scene.surface(floor, 1);
        for (int count = 0; count < 3; ++count) {
            scene.link(floor, anywhere(), anywhere(), count == 0 ? "" : "  m_Bidirectional: 0\n");
        }
        for (unsigned count = seed % 3 * 4; count > 0; --count) {
            scene.obstacle(scene.object("Crate", {.at = anywhere(),
                                                  .turn = turn_about({0, 1, 0}, between(random, 0, 360)),
                                                  .parent = floor}),
                           {between(random, 0.2, 3), 1, 0.3}, count % 3 != 0);
        }
        save(scene);
        const Ran ran = nav("convert Assets/Level.unity -o a.navmesh");
        ASSERT_EQ(ran.exit_code, 0) << ran.out;
        EXPECT_THAT(ran.out, Not(HasSubstr("as triangles")));
        EXPECT_EQ(nav("diff Assets/Level.unity a.navmesh --max-step 3cm --select "
                      "ground-lost,ground-gained,link-lost,link-gained --tolerance 10cm")
                      .exit_code,
                  0);
        const RealDetour real{read("a.navmesh")};
        std::vector<RequiredRoute> routes;
        std::vector<std::array<Point, 2>> ends;
        while (routes.size() < 60) {
            std::array<Point, 2> pair;
            for (Point& end : pair) {
                const std::size_t polygon = random() % real.polygons.size();
                end = real.middle(polygon);
                end.z = 100 * height_at(real, polygon, end);
            }
            if (is_finite(pair[0] + pair[1])) {
                ends.push_back(pair);
                routes.push_back({{"", pair[0].x, pair[0].y, pair[0].z}, {"", pair[1].x, pair[1].y, pair[1].z}});
            }
        }
        const Outcome walked =
            run_file(folder / "Assets/Level.unity", {.task = Task::route, .routes = routes, .reach = 3});
        for (std::size_t trip = 0; trip < routes.size(); ++trip) {
            if (walked.routes.at(trip).status != RouteStatus::off_mesh) {
                const bool is_open = walked.routes[trip].status == RouteStatus::open;
                EXPECT_EQ(real.arrives(ends[trip][0], ends[trip][1]), is_open) << trip;
                ++outcomes[is_open];
            }
        }
    }
    std::cout << outcomes[1] << " arrive and " << outcomes[0] << " do not\n";
    EXPECT_GT(std::ranges::min(outcomes), 100);
    EXPECT_GT(outcomes[0] + outcomes[1], 930);
}

TEST_F(UnityToDetour, ALinkPastTheNextTileMakesOneTile) {
    UnityBake bake = floor_of({"..            .."});
    bake.jumps.push_back({{1, 0, 1}, {31, 0, 1}});
    write("a.asset", bake.binary());
    EXPECT_THAT(nav("convert a.asset -o a.navmesh").out, HasSubstr("wrote 4 polygons as 4 in one tile"));
    const RealDetour real{read("a.navmesh")};
    EXPECT_TRUE(real.arrives({-100, -100, 0}, {-3100, -100, 0}));
    EXPECT_FALSE(real.arrives({-3100, -100, 0}, {-100, -100, 0}));
}

} // namespace navcheck::test
