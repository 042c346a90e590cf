#include "support/tool.hpp"

#include <navcheck/diff.hpp>
#include <navcheck/run.hpp>

namespace navcheck::test {

class Listening : public Workspace {
protected:
    Listening() {
        settings.import.threads = 1;
        settings.progress = Progress{[this](std::string_view doing, std::optional<double> share) {
            std::vector<double>& shares = heard[std::string{doing}];
            if (share) {
                shares.push_back(*share);
            } else {
                shares.clear();
            }
        }};
        write("floor.omesh", "plane 60 60 segments 20 20\n");
        write("rugs.omesh", "plane 60 60 segments 20 20\nplane 9 9 rotate 0 20 0\n");
    }

    /// It is told of in several steps that never go back, and get most of the way.
    void expect_steady(const std::string& doing) {
        const std::vector<double>& shares = heard[doing];
        ASSERT_GE(std::set<double>(shares.begin(), shares.end()).size(), 4U) << doing;
        EXPECT_EQ(std::ranges::adjacent_find(shares, [](double a, double b) { return b < a - 1e-9; }), shares.end())
            << doing;
        EXPECT_GE(shares.front(), 0) << doing;
        EXPECT_THAT(shares.back(), testing::AllOf(testing::Ge(0.7), testing::Le(1 + 1e-9))) << doing;
    }

    RunSettings settings;
    std::map<std::string, std::vector<double>> heard;
};

TEST_F(Listening, ToARepairAndTheCheckAfterIt) {
    settings.task = Task::repair;
    settings.join = true;
    EXPECT_EQ(run_file(folder / "rugs.omesh", settings).exit_code, ExitCode::success);
    EXPECT_TRUE(heard.contains("reading"));
    expect_steady("repairing");
    expect_steady("checking");
}

TEST_F(Listening, ToAPatch) {
    ASSERT_EQ(nav("convert floor.omesh -o floor.tres").exit_code, 0);
    settings.task = Task::repair;
    settings.validation.min_edge = 320;
    run_file(folder / "floor.tres", settings);
    EXPECT_GE(heard["repairing"].size(), 3U);
    EXPECT_TRUE(std::ranges::is_sorted(heard["repairing"]));
}

TEST_F(Listening, ToRoutes) {
    settings.task = Task::route;
    settings.routes.assign(10, {{{}, 0, 0}, {{}, 900, 900}});
    EXPECT_EQ(run_file(folder / "floor.omesh", settings).exit_code, ExitCode::success);
    expect_steady("finding routes");
}

TEST_F(Listening, ToADiff) {
    EXPECT_EQ(diff_files(folder / "floor.omesh", folder / "rugs.omesh", settings).report.status, Status::valid);
    expect_steady("comparing");
}

TEST_F(Listening, ToGenerationAndTheComparisonWithALevel) {
    settings.level = folder / "floor.omesh";
    settings.import.ground = GroundFrom::generation;
    EXPECT_EQ(run_file(folder / "floor.omesh", settings).exit_code, ExitCode::success);
    expect_steady("generating");
    expect_steady("comparing with the level");
}

} // namespace navcheck::test
