#include "support/built_level.hpp"
#include "support/level_writers.hpp"
#include "support/real_detour.hpp"
#include "support/tool.hpp"

#include <fmt/format.h>

#include <regex>

namespace navcheck::test {

/// Two rooms with a wall between them, baked by the real Recast. What lies in the doorway keeps them apart.
class RecastCauses : public Workspace {
protected:
    struct Doorway {
        double width = 300;
        double headroom = 300;
        /// Of the far room.
        double rise = 0;
        /// Of the floor of the doorway, which is level if this is 0.
        double slope = 0;
        /// It has no floor.
        bool is_pit = false;
    };

    static void add_box(BuiltLevel& level, const Point& low, const Point& high) {
        const auto at = [&](int k, double z) {
            return Point{k == 1 || k == 2 ? high.x : low.x, k >= 2 ? high.y : low.y, z};
        };
        level.add({at(0, high.z), at(1, high.z), at(2, high.z), at(3, high.z)});
        level.add({at(3, low.z), at(2, low.z), at(1, low.z), at(0, low.z)});
        for (int k = 0; k < 4; ++k) {
            level.add({at(k, low.z), at((k + 1) % 4, low.z), at((k + 1) % 4, high.z), at(k, high.z)});
        }
    }

    void build(const Doorway& door, double degrees) {
        BuiltLevel level{degrees, {37, 11}};
        const double depth = door.slope > 0 ? door.rise / std::tan(door.slope * std::numbers::pi / 180) : 40;
        const double side = 350 - door.width / 2;
        add_box(level, {0, 0, -20}, {800, 700, 0});
        add_box(level, {800 + depth, 0, -20}, {1400 + depth, 700, door.rise});
        if (!door.is_pit) {
            level.add_floor(800, side, 800 + depth, 700 - side, 0, door.slope > 0 ? door.rise : 0);
        }
        add_box(level, {800, 0, -20}, {800 + depth, side, 600});
        add_box(level, {800, 700 - side, -20}, {800 + depth, 700, 600});
        add_box(level, {800, side, door.rise + door.headroom}, {800 + depth, 700 - side, 600});
        solid_ = level.imported().mesh;
        ends_ = {level.placed({400, 350, 0}), level.placed({1100 + depth, 350, door.rise})};
        write("level.obj", obj_of(solid_));
        write("baked.bin", baked_for(solid_, {}));
    }

    [[nodiscard]] bool arrives(const RecastAgent& agent = {}) const {
        return RealDetour{baked_for(solid_, agent)}.arrives(ends_[0], ends_[1], 0.5F);
    }

    [[nodiscard]] nlohmann::json route(const std::string& more) const {
        const auto place = [](const Point& at) { return fmt::format("{},{},{}", at.x / 100, at.z / 100, -at.y / 100); };
        return nav(fmt::format("route baked.bin --start={} --goal={} --format json {}", place(ends_[0]),
                               place(ends_[1]), more))
            .json()
            .at("routes")
            .at(0);
    }

    /// That of the far room, which is the largest island but the main one.
    [[nodiscard]] nlohmann::json island(const std::string& more) const {
        return nav("baked.bin --select island --max-findings 1 --format json " + more).file().at("findings").at(0);
    }

    /// The number that follows some words in the remedy.
    static std::optional<float> value_after(const nlohmann::json& found, const std::string& words) {
        const std::string remedy = found.value("remedy", "");
        std::smatch match;
        return std::regex_search(remedy, match, std::regex{words + " ([0-9]+(\\.[0-9]+)?)"})
                   ? std::optional{std::stof(match[1])}
                   : std::nullopt;
    }

    /// With each setting that the remedy names.
    static RecastAgent agent_of(const nlohmann::json& found) {
        const RecastAgent usual;
        return {value_after(found, "agentRadius at").value_or(usual.radius),
                value_after(found, "agentHeight at").value_or(usual.height),
                value_after(found, "agentMaxClimb at").value_or(usual.climb),
                value_after(found, "agentMaxSlope at").value_or(usual.slope)};
    }

    void expect_cause(const std::string& cause, double measure, double within,
                      const std::string& more = "--level level.obj") {
        ASSERT_FALSE(arrives());
        for (const nlohmann::json& found : {route(more), island(more)}) {
            EXPECT_EQ(found.value("cause", ""), cause) << found;
            EXPECT_NEAR(found.value("cause_measure", 0.0), measure, within) << found;
            EXPECT_TRUE(arrives(agent_of(found))) << found;
        }
    }

    static constexpr std::array angles{0.0, 17.0, 45.0, 118.0, 251.0};

private:
    GroundMesh solid_;
    std::array<Point, 2> ends_;
};

TEST_F(RecastCauses, ALowDoorInALongWallIsHeadroomAndBothRemediesOpenIt) {
    for (const double angle : angles) {
        SCOPED_TRACE(angle);
        build({.headroom = 150}, angle);
        expect_cause("headroom", 150, 0.1);
        EXPECT_FALSE(route("").contains("cause"));
        const nlohmann::json found = island("--level level.obj");
        EXPECT_THAT(found.at("message").get<std::string>(),
                    HasSubstr("headroom of 1.5 m, where the agent is 1.8 m high"));
        build({.headroom = 100 * value_after(found, "ceiling there to").value_or(0)}, angle);
        EXPECT_TRUE(arrives());
    }
}

TEST_F(RecastCauses, AHighSillIsAStepWithOrWithoutTheLevel) {
    for (const double angle : angles) {
        SCOPED_TRACE(angle);
        build({.rise = 75}, angle);
        expect_cause("step", 75, 0.1);
        expect_cause("step", 75, 15, "");
        build({.rise = 75, .slope = 82}, angle);
        expect_cause("step", 75, 3);
    }
}

TEST_F(RecastCauses, ASteepRampIsASlope) {
    for (const double angle : angles) {
        SCOPED_TRACE(angle);
        build({.rise = 250, .slope = 52}, angle);
        expect_cause("slope", 52, 0.5);
        EXPECT_FALSE(route("").contains("cause"));
    }
}

TEST_F(RecastCauses, ANarrowDoorIsTheRadiusAndBothRemediesOpenIt) {
    for (const double angle : angles) {
        SCOPED_TRACE(angle);
        build({.width = 85}, angle);
        expect_cause("radius", 85, 5);
        build({.width = 100 * value_after(route("--level level.obj"), "passage to").value_or(0)}, angle);
        EXPECT_TRUE(arrives());
    }
}

TEST_F(RecastCauses, NoneIsToldOfAWallAPitOrTwoCausesAtOnce) {
    for (const double angle : angles) {
        for (const Doorway& door :
             {Doorway{.headroom = 0}, Doorway{.is_pit = true}, Doorway{.headroom = 120, .rise = 250, .slope = 52}}) {
            build(door, angle);
            const nlohmann::json found = route("--level level.obj");
            EXPECT_EQ(found.at("status"), "blocked");
            EXPECT_FALSE(found.contains("cause")) << angle << found;
        }
    }
}

} // namespace navcheck::test
