#include "support/tool.hpp"

namespace navcheck::test {

class Check : public Workspace {
protected:
    Check() {
        GroundMesh mesh = square();
        write("good.xml", mesh);
        write("warns.xml", replaced(xml_of(mesh), "<tri ", "<tri tint='1' "));
        for (int i = 0; i < 25; ++i) {
            mesh.add_vertex({i, 7, 1.5});
        }
        write("orphans.xml", mesh);
    }

    [[nodiscard]] Names paths(const std::string& arguments) const {
        Names found;
        const nlohmann::json report = nav("--format json " + arguments).json();
        for (const auto& file : report["files"]) {
            found.push_back(file["path"]);
        }
        return found;
    }
};

TEST_F(Check, ReadsLikeACompiler) {
    const Ran ran = nav("orphans.xml --max-findings 1");
    EXPECT_EQ(ran.exit_code, 1);
    EXPECT_THAT(ran.out, testing::StartsWith("orphans.xml:8:1: error: vertex 4 is used by no face [orphan-vertex]\n"
                                             "    8 | <vert x=\"0\" y=\"7\" z=\"1.5\"/>\n"
                                             "      = at (0, 7, 1.5)\n"));
    EXPECT_THAT(ran.out, testing::EndsWith("orphans.xml: invalid: 25 errors in 2 faces\n"));
    EXPECT_THAT(nav("orphans.xml").out, HasSubstr("5 of 25 orphan-vertex"));
    EXPECT_EQ(nav("check good.xml").out, "good.xml: valid: 2 faces\n");
    EXPECT_EQ(nav("--quiet good.xml warns.xml").out, "");
}

TEST_F(Check, GivesJsonWithTrueCounts) {
    const auto file = nav("orphans.xml --format json --max-findings 010").file();
    EXPECT_EQ(file["status"], "invalid");
    EXPECT_EQ(file["vertices"], 29);
    EXPECT_EQ(file["counts"]["orphan-vertex"], 25);
    EXPECT_EQ(file["findings"].size(), 10U);
    EXPECT_EQ(file["findings"][0], nlohmann::json::parse(R"({"rule": "orphan-vertex", "severity": "error", "vertex": 4,
        "message": "vertex 4 is used by no face", "position": [0, 7, 1.5], "line": 8, "column": 1})"));
    EXPECT_EQ(nav("orphans.xml --format json").file()["findings"].size(), 25U);
}

TEST_F(Check, ExitCodesFollowTheContract) {
    for (const auto& [arguments, code] :
         std::vector<std::pair<std::string, int>>{{"good.xml", 0},
                                                  {"warns.xml", 0},
                                                  {"warns.xml --fail-on warning", 1},
                                                  {"warns.xml --fail-on note", 1},
                                                  {"warns.xml --fail-on unknown-attribute", 1},
                                                  {"warns.xml --fail-on number-spelling", 0},
                                                  {"--ignore orphan-vertex orphans.xml", 0},
                                                  {"orphans.xml --select zero-area,face-winding", 0},
                                                  {"orphans.xml --select orphan-vertex --select zero-area", 1},
                                                  {"good.xml --winding ccw", 1},
                                                  {"good.xml --max-coord 99", 1},
                                                  {"-", 1},
                                                  {"absent.xml orphans.xml", 2},
                                                  {"good.xml --max-size 10", 2},
                                                  {"- --max-size 10", 2},
                                                  {"", 2},
                                                  {"check", 2},
                                                  {"- -", 2},
                                                  {"good.xml --nonsense", 2},
                                                  {"good.xml --ignore io", 2},
                                                  {"good.xml --max-coord 1000000001", 2},
                                                  {"good.xml --max-coord 0x10", 2},
                                                  {"good.xml --format yaml", 2},
                                                  {"--help", 0},
                                                  {"check --help", 0},
                                                  {"--version", 0}}) {
        EXPECT_EQ(nav(arguments, "orphans.xml").exit_code, code) << arguments;
    }
    EXPECT_THAT(nav("absent.xml good.xml").out, HasSubstr("good.xml: valid"));
    EXPECT_THAT(nav("good.xml --ignore orphan-vertx").err, HasSubstr("did you mean orphan-vertex?"));
    EXPECT_THAT(nav("orphans.xml --ignore orphan-vertex").out, HasSubstr("not checked: orphan-vertex"));
}

TEST_F(Check, WalksFoldersInOrderAndSkipsOnlyOtherDocuments) {
    write("levels/b.xml", square());
    write("levels/a/Z.XML", square());
    write("levels/c.data", square());
    write("levels/settings.xml", "<settings/>");
    EXPECT_THAT(paths("levels"), ElementsAre("levels/a/Z.XML", "levels/b.xml"));
    EXPECT_THAT(nav("levels").out, HasSubstr("1 skipped"));
    EXPECT_THAT(paths("levels --exclude a"), ElementsAre("levels/b.xml"));
    EXPECT_THAT(paths("--include '*.d?t[a-c]' --include 'a/**' levels"),
                ElementsAre("levels/a/Z.XML", "levels/c.data"));
    EXPECT_EQ(nav("levels/settings.xml").exit_code, 2);
    EXPECT_EQ(nav("levels --include settings.xml").exit_code, 2);
    for (const char* damaged : {"", "<settings>", "<settings/><more/>"}) {
        write("levels/settings.xml", damaged);
        EXPECT_EQ(nav("levels").exit_code, 2) << damaged;
    }
    write("[old]/x.xml", square());
    EXPECT_EQ(nav("'[old]'").exit_code, 0);
}

TEST_F(Check, KeepsAFilesTextFromTheTerminal) {
    NAVCHECK_NEEDS_UNIX_FILES();
    write("odd/a\x1b[2J\n.xml", replaced(xml_of(square()), "y=\"100\"", "y=\"\x1b[31m\xc2\x9b\""));
    const Ran ran = nav("odd");
    EXPECT_THAT(ran.out,
                testing::AllOf(Not(HasSubstr("\x1b")), Not(HasSubstr("\xc2\x9b")), HasSubstr("a\\x1b[2J\\x0a.xml")));
    EXPECT_THAT(paths("odd"), ElementsAre("odd/a\x1b[2J\n.xml"));
}

TEST_F(Check, EveryRulesExampleBreaksThatRule) {
    for (const Rule& rule : built_in_rules()) {
        EXPECT_THAT(nav("explain").out, HasSubstr(rule.summary));
        EXPECT_THAT(nav("explain " + rule.name).out, HasSubstr(rule.example));
        if (!rule.example.empty()) {
            write("example.xml", rule.example);
            const auto counts = nav("example.xml --format json " + rule.example_options).file()["counts"];
            EXPECT_TRUE(counts.contains(rule.name)) << rule.name << counts;
        }
    }
    EXPECT_EQ(nav("explain syntax").exit_code, 0);
    EXPECT_EQ(nav("explain nothing").exit_code, 2);
}

TEST_F(Check, TheExampleLevelsAreWhatTheirNamesSay) {
    EXPECT_EQ(nav("--fail-on note '" NAVCHECK_ROOT "/examples/courtyard.xml'").exit_code, 0);
    EXPECT_EQ(nav("'" NAVCHECK_ROOT "/examples/courtyard-faulty.xml'").exit_code, 1);
}

} // namespace navcheck::test
