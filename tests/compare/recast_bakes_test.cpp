#include "compare/level_workspace.hpp"
#include "courses.hpp"
#include "query/walking.hpp"
#include "support/real_detour.hpp"

#include <numeric>

namespace navcheck::test {

TEST_F(LevelFit, IsQuietOnGeneratedGroundAndOnRecastsBakesAndFindsEachEdit) {
    for (unsigned seed = 0; seed < 8; ++seed) {
        std::mt19937 random{seed};
        fuzz::Course course = fuzz::make_course(picking(random), 4);
        course.options.ground = GroundFrom::all_faces;
        GroundMesh solid = import_polygons(course.polygons, course.options)->mesh;
        write("course.obj", obj_of(solid));
        ASSERT_EQ(nav("convert course.obj --generate -o made.xml").exit_code, 0);
        EXPECT_THAT(misfits("made.xml --level course.obj"), IsEmpty()) << seed;
        write("baked.bin", baked_by_recast(solid, 64));
        double reported = 0;
        for (const auto& [rule, areas] : misfits("baked.bin --level course.obj")) {
            reported = std::accumulate(areas.begin(), areas.end(), reported);
        }
        EXPECT_LT(reported, 0.01 * nav("info baked.bin --format json").json().at("area").get<double>()) << seed;

        // A pyramid with no bottom, on the first platform.
        const Point at = course.legs.front().from;
        const auto corner = [&](int x, int y, float z) {
            return solid.add_vertex(
                {static_cast<int>(at.x) + x, static_cast<int>(at.y) + y, static_cast<float>(at.z) + z});
        };
        const std::array base{corner(-60, 0, 0), corner(0, 60, 0), corner(60, 0, 0), corner(0, -60, 0)};
        const VertexId tip = corner(0, 0, 150);
        for (std::size_t k = 0; k < 4; ++k) {
            solid.add_face({base[k], base[(k + 1) % 4], tip});
        }
        write("course.obj", obj_of(solid));
        EXPECT_THAT(misfits("made.xml --level course.obj"), is_one("obstructed", 2 * 38 * 38, 300)) << seed;
        EXPECT_TRUE(misfits("baked.bin --level course.obj").contains("obstructed")) << seed;
    }
}

TEST_F(LevelFit, NoWayIsLongerBetweenTwoBakesOfOneLevel) {
    for (unsigned seed = 0; seed < 4; ++seed) {
        std::mt19937 random{seed};
        fuzz::Course course = fuzz::make_course(picking(random), 6);
        course.options.ground = GroundFrom::all_faces;
        const GroundMesh solid = import_polygons(course.polygons, course.options)->mesh;
        write("small.bin", baked_by_recast(solid, 24));
        write("large.bin", baked_by_recast(solid, 64));
        for (const std::string pair : {"small.bin large.bin", "large.bin small.bin"}) {
            const Ran ran = nav("diff " + pair + " --select route-longer,link-lost,link-gained");
            EXPECT_EQ(ran.exit_code, 0) << ran.out;
        }
    }
}

TEST_F(LevelFit, TwoTilingsOfOneBakeAreTheSameUntilABridgeGoes) {
    BuiltLevel level{23};
    level.add_floor(0, 0, 1500, 1000, 0, 100);
    level.add_floor(2000, 0, 3000, 1000, 100, 100);
    write("apart.bin", baked_by_recast(level.imported().mesh, 32));
    level.add_floor(1500, 400, 2000, 700, 100, 100);
    write("large.bin", baked_by_recast(level.imported().mesh, 250));
    // Recast keeps a floor this small only at the border of a tile.
    for (int scrap = 0; scrap < 8; ++scrap) {
        level.add_floor(100 + 330 * scrap, 500, 220 + 330 * scrap, 620, 600, 600);
    }
    write("small.bin", baked_by_recast(level.imported().mesh, 16));
    const Ran same = nav("diff large.bin small.bin");
    EXPECT_EQ(same.exit_code, 0) << same.out;
    EXPECT_THAT(same.out, HasSubstr("on islands of under 8 by 8 cells"));
    EXPECT_THAT(nav("diff large.bin small.bin --tolerance 40").out, HasSubstr("[ground-gained]"));
    EXPECT_EQ(nav("diff large.bin apart.bin --format json").file().at("counts"),
              nlohmann::json::parse(R"({"route-lost": 1, "ground-lost": 1})"));
}

} // namespace navcheck::test
