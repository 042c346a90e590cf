#include "geometry/vectors.hpp"
#include "support/built_level.hpp"
#include "support/godot_scenes.hpp"
#include "support/level_writers.hpp"
#include "support/tool.hpp"

namespace navcheck::test {

class Causes : public Workspace {
protected:
    [[nodiscard]] nlohmann::json islands(const std::string& arguments) const {
        return nav(arguments + " --select island --format json").file().at("findings");
    }
    void write_floors(double degrees, double apart, double rise) const {
        BuiltLevel level{degrees};
        level.add_floor(0, 0, 900, 600, 0, 0);
        level.add_floor(900 + apart, 150, 1300, 450, rise, rise);
        write("floors.obj", obj_of(level.imported().mesh));
    }
};

TEST_F(Causes, ACrackIsClosedByItsRemedy) {
    for (const double angle : {0, 23, 45, 140}) {
        write_floors(angle, 1, 0);
        const nlohmann::json found = islands("floors.obj").at(0);
        EXPECT_EQ(found.value("cause", ""), "crack") << angle << found;
        EXPECT_THAT(found.value("remedy", ""), HasSubstr("`navcheck fix --join`"));
        EXPECT_EQ(nav("fix --join floors.obj -o fixed.obj").exit_code, 0);
        EXPECT_THAT(islands("fixed.obj"), IsEmpty()) << angle;
    }
}

TEST_F(Causes, AStepBetweenTwoFloorsIsJoinedByItsRemedy) {
    for (const double angle : {0, 23, 45, 140}) {
        write_floors(angle, 0, 35);
        const nlohmann::json found = islands("floors.obj").at(0);
        EXPECT_EQ(found.value("cause", ""), "step") << angle << found;
        EXPECT_THAT(found.value("remedy", ""), HasSubstr("`navcheck fix --join --max-step 0.36m`"));
        EXPECT_EQ(nav("fix --join --max-step 0.36m floors.obj -o fixed.xml").exit_code, 0);
        EXPECT_THAT(islands("fixed.xml"), IsEmpty()) << angle;

        // Now it is connected, and only the agent's own limit bars it.
        const nlohmann::json barred = islands("fixed.xml --max-step 20").at(0);
        EXPECT_EQ(barred.value("cause", ""), "step");
        EXPECT_EQ(barred.value("cause_limit", 0), 20);
        EXPECT_THAT(barred.value("remedy", ""), HasSubstr("--max-step 35"));
    }
}

TEST_F(Causes, NoneIsToldOfFloorsThatAreFarApartOrOnOtherStoreys) {
    for (const auto& [apart, rise] : {std::pair{30, 0}, std::pair{0, 300}, std::pair{-500, 100}}) {
        write_floors(23, apart, rise);
        const nlohmann::json found = islands("floors.obj").at(0);
        EXPECT_FALSE(found.contains("cause")) << found;
    }
}

TEST_F(Causes, RegionsThatTheBakeShrankApartAreJoinedByTheMargin) {
    write("level.tscn", godot_scene({godot_floor(0.5, 0.5, 9.5, 9.5), godot_floor(10.5, 0.5, 15.5, 9.5)}));
    const std::string route = "route level.tscn --start 5,5 --goal 12,5 --format json";
    const nlohmann::json found = nav(route).json().at("routes").at(0);
    EXPECT_EQ(found.value("cause", ""), "radius");
    EXPECT_EQ(found.value("cause_measure", 0), 100);
    EXPECT_EQ(found.value("cause_limit", 0), 50);
    EXPECT_EQ(found.at("source_cause_position"), nlohmann::json({10, 0, 5}));
    EXPECT_THAT(found.value("remedy", ""),
                HasSubstr("default_edge_connection_margin in the project's navigation settings to 1.25 m"));
    EXPECT_EQ(islands("level.tscn").at(0).value("cause", ""), "radius");
    write("project.godot", "[navigation]\n3d/default_edge_connection_margin=1.25\n");
    EXPECT_EQ(nav(route).exit_code, 0);
}

TEST_F(Causes, TheRadiusIsNotBlamedForAGapThatItCannotMake) {
    write("wide.tscn", godot_scene({godot_floor(0.5, 0.5, 9.5, 9.5), godot_floor(12, 0.5, 15.5, 9.5)}));
    write("thin.tscn", godot_scene({godot_floor(0.5, 0.5, 9.5, 9.5) + "agent_radius = 0.2\ncell_size = 0.1\n",
                                    godot_floor(10.5, 0.5, 15.5, 9.5) + "agent_radius = 0.2\ncell_size = 0.1\n"}));
    EXPECT_FALSE(islands("wide.tscn").at(0).contains("cause"));
    EXPECT_FALSE(islands("thin.tscn").at(0).contains("cause"));
}

TEST_F(Causes, ARampBehindARailingIsNoStep) {
    const std::string ramp = "vertices = PackedVector3Array(0, 0, 11.2, 9, 1, 11.2, 9, 1, 13, 0, 0, 13)\npolygons = "
                             "[PackedInt32Array(0, 1, 2, 3)]\n";
    write("ledge.tscn", godot_scene({godot_floor(0, 0, 9, 9.6), godot_floor(0, 11.2, 9, 13, 1)}));
    write("ramp.tscn", godot_scene({godot_floor(0, 0, 9, 9.6), ramp}));
    EXPECT_EQ(islands("ledge.tscn").at(0).value("cause", ""), "step");
    EXPECT_FALSE(islands("ramp.tscn").at(0).contains("cause"));
}

TEST_F(Causes, NearestIsTheGapToAnyOtherIslandAsBruteForceFindsIt) {
    for (unsigned seed = 0; seed < 12; ++seed) {
        std::mt19937 random{seed};
        BuiltLevel level{seed % 2 == 0 ? 0 : between(random, 0, 360)};
        std::vector<std::array<Point, 2>> rooms;
        for (int room = 0; room < 25; ++room) {
            const int row = room / 5;
            const Point low{1000.0 * (room % 5) + pick(random, 0, 400), 1000.0 * row + pick(random, 0, 400),
                            1.0 * pick(random, 0, 300)};
            const Point high = low + Point{100.0 + 20 * room, 150.0 + 15 * room, 0};
            level.add_floor(low.x, low.y, high.x, high.y, low.z, low.z);
            rooms.push_back({low, high});
        }
        write("rooms.xml", level.imported().mesh);
        const nlohmann::json found = islands("rooms.xml");
        ASSERT_EQ(found.size(), rooms.size() - 1);
        for (const nlohmann::json& island : found) {
            const auto& [low, high] = rooms.at(island.at("face").get<std::size_t>() / 2);
            double least = INFINITY;
            for (const auto& other : rooms) {
                least = other[0] == low
                            ? least
                            : std::min(least, length(highest(highest(low - other[1], other[0] - high), {})));
            }
            const nlohmann::json& nearest = island.at("nearest");
            EXPECT_NEAR(std::hypot(nearest.at("length").get<double>(), nearest.at("rise").get<double>()), least, 1.5)
                << seed;
        }
    }
}

} // namespace navcheck::test
