#pragma once

#include "support/level_writers.hpp"
#include "support/tool.hpp"

namespace navcheck::test {

class LevelFit : public Workspace {
protected:
    static constexpr const char* only = " --select no-floor,obstructed,missed-floor --format json";

    /// The areas of each rule's findings.
    [[nodiscard]] std::map<std::string, std::vector<double>> misfits(const std::string& arguments) const {
        const Ran ran = nav(arguments + only);

        std::map<std::string, std::vector<double>> areas;
        const nlohmann::json file = ran.file();
        for (const nlohmann::json& finding : file.at("findings")) {
            areas[finding.at("rule")].push_back(finding.at("area"));
        }
        EXPECT_EQ(ran.exit_code, areas.contains("no-floor") || areas.contains("obstructed") ? 1 : 0)
            << ran.out << ran.err;
        return areas;
    }
    static auto is_one(const std::string& rule, double area, double within) {
        return ElementsAre(testing::Pair(rule, ElementsAre(testing::DoubleNear(area, within))));
    }
    /// A floor of 10 by 6 metres, and more.
    void write_level(const std::string& more) const {
        write("level.omesh", "box 10 0.2 6 at 5 -0.1 -3\n" + more + "\n");
    }

    LevelFit() {
        GroundMesh room;
        add_room(room, 0, 0, 1000, 600);
        write("room.xml", room);
    }
};

} // namespace navcheck::test
