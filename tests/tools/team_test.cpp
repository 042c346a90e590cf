#include "ingest/importing.hpp"

#include <pugixml.hpp>

#include <cmath>

namespace navcheck::test {

class Team : public Workspace {
protected:
    Team() {
        add_room(seam, 100, 0, 160, 100);
        add_room(seam, 10, 10, 40, 90);
        write("levels/seam.xml", seam);
        write("levels/old/floor.obj", obj_of(square()));
        write("levels/floor.obj", obj_of(square()));
    }

    [[nodiscard]] int area(const std::string& arguments) const {
        return sh("navcheck info --format json " + arguments).json()["area"];
    }

    GroundMesh seam = square();
};

TEST_F(Team, ConfigurationIsFoundUpwardsAndFlagsWin) {
    write("navcheck.toml", "\xef\xbb\xbfscale = 10.0\r\noffset = [0, 0, 1.5]\nfail-on = ['island']\nsurface = { mud = "
                           "3 }\n\n[[override]]\npaths = ['levels/old']\nscale = 2\n");
    EXPECT_EQ(area("levels/floor.obj"), 100);
    EXPECT_EQ(area("levels/old/floor.obj"), 4);
    EXPECT_EQ(area("levels/old/floor.obj --scale 3"), 9);
    EXPECT_EQ(area("levels/floor.obj --no-config"), 10000);
    EXPECT_EQ(sh("cd levels && navcheck seam.xml").exit_code, 1);
    EXPECT_EQ(sh("navcheck levels/seam.xml --ignore island").exit_code, 0);
    write("other.toml", "scale = 5");
    EXPECT_EQ(area("levels/floor.obj --config other.toml"), 25);
}

TEST_F(Team, ConfigurationErrorsHaveTheirLine) {
    for (const auto& [line, words] :
         std::vector<std::pair<std::string, std::string>>{{"max_step = 1", "did you mean max-step"},
                                                          {"jobs = 2", "not a rule or import option"},
                                                          {"gap = 'wide'", "wide"},
                                                          {"flip = 3", "false, true"},
                                                          {"gap = ", "parsing"},
                                                          {"[[override]]", "needs paths"}}) {
        write("navcheck.toml", "scale = 1\n" + line + "\n");
        const Ran ran = sh("navcheck levels");
        EXPECT_EQ(ran.exit_code, 2);
        EXPECT_THAT(ran.err, testing::AllOf(HasSubstr("navcheck.toml:2:"), HasSubstr(words)));
    }
}

TEST_F(Team, ABaselineSurvivesRenumberingAndShowsWhatIsNew) {
    EXPECT_EQ(sh("navcheck levels --write-baseline levels/known.toml").exit_code, 0);
    EXPECT_EQ(read("levels/known.toml"), read_file(NAVCHECK_ROOT "/tests/data/baseline-version-1.toml"));
    const std::string check = "cd levels && navcheck seam.xml --baseline known.toml --fail-on note --format json";
    std::mt19937 random{1};
    for (int round = 0; round < 8; ++round) {
        write("levels/seam.xml", connected(shuffled(seam, random)));
        EXPECT_EQ(sh(check).exit_code, 0);
    }
    add_room(seam, 900, 0, 910, 10);
    write("levels/seam.xml", seam);
    EXPECT_EQ(sh(check).file()["counts"], nlohmann::json::parse(R"({"island": 1})"));
    write("levels/known.toml", "version = 1\naccepted = [{ file = 'seam.xml', rule = 'zero-area' }]");
    EXPECT_THAT(sh(check).err, HasSubstr("errors cannot be accepted"));
}

TEST_F(Team, EveryReportKeepsAFilesTextAsText) {
    const std::string name = "a\"</script>,:%\n\x1b[1m\xff&.xml";
    write("odd/" + name, replaced(xml_of(seam), "y=\"90\"", "y=\"&lt;/script>&#10;::error::&quot;\x1b\""));
    const Ran ran = sh("navcheck levels/seam.xml odd --format github --report sarif=r.sarif --report junit=r.junit "
                       "--report msvc=r.msvc --report json=r.json");
    EXPECT_EQ(ran.exit_code, 2);
    EXPECT_THAT(
        ran.out,
        testing::StartsWith(
            "::error file=odd/a\"</script>%2C%3A%25\\x0a\\x1b[1m\\xff&.xml,line=13,col=14,title=bad-value::y="));
    for (const std::string& text : {ran.out, read("r.msvc")}) {
        EXPECT_EQ(std::ranges::count(text, '\n'), 6);
        EXPECT_EQ(text.find_first_of("\x1b\xff"), std::string::npos);
    }
    EXPECT_THAT(read("r.msvc"), HasSubstr("levels/seam.xml(20,1): warning unconnected-edge: edge 0"));
    const auto result = nlohmann::json::parse(read("r.sarif"))["runs"][0]["results"][0];
    EXPECT_EQ(result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"],
              "odd/a%22%3C/script%3E%2C%3A%25%0A%1B%5B1m%FF%26.xml");
    EXPECT_EQ(nlohmann::json::parse(read("r.json"))["files"].size(), 2U);
    pugi::xml_document junit;
    ASSERT_TRUE(junit.load_string(read("r.junit").c_str()));
    EXPECT_EQ(junit.select_nodes("//testcase").size(), 2U);
    EXPECT_THAT(junit.select_node("//error").node().attribute("message").value(), HasSubstr("</script>"));
}

TEST_F(Team, ViewDrawsAnInvalidMeshAndIsNotMisledByAWildVertex) {
    GroundMesh mesh = wheel(8);
    mesh.set_vertex(VertexId{2}, {900'000'000, 0, NAN});
    mesh.set_start(HalfEdgeId{0}, VertexId{77});
    write("a<b>.xml", mesh);
    EXPECT_EQ(sh("navcheck view 'a<b>.xml' -o a.svg").exit_code, 0);
    pugi::xml_document svg;
    EXPECT_TRUE(svg.load_string(read("a.svg").c_str()));
    EXPECT_THAT(read("a.svg"), testing::AllOf(HasSubstr("2000 units wide"), HasSubstr("vertex-index: 1 error"),
                                              Not(HasSubstr("nan"))));
    EXPECT_EQ(sh("navcheck view 'a<b>.xml' -o a.png").exit_code, 2);
}

TEST_F(Team, TheCommandsInTheDocsWorkAndTheirQuotesAreCurrent) {
    std::filesystem::copy(NAVCHECK_ROOT "/examples", folder / "examples");
    std::string docs = read_file(NAVCHECK_ROOT "/README.md");
    for (const char* page : {"importing", "repair", "command-line", "ci", "integration"}) {
        docs += read_file(NAVCHECK_ROOT "/docs/" + std::string{page} + ".md");
    }
    std::istringstream lines{docs};
    int commands = 0;
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with("navcheck ") && line.find("NAME") == std::string::npos &&
            (line.find("examples") != std::string::npos || line.find(" -o ") != std::string::npos)) {
            EXPECT_EQ(sh(line).exit_code, 0) << line;
            ++commands;
        }
    }
    EXPECT_GE(commands, 10);
    EXPECT_THAT(docs, HasSubstr(sh("navcheck examples/courtyard-faulty.xml | sed -n 5,7p").out));
    for (const char* example : {"walk.cpp", "find_path.cpp", "custom_rule.cpp", "baked.cpp", "repair.c"}) {
        EXPECT_THAT(docs, HasSubstr(read("examples/" + std::string{example}))) << example;
    }
}

TEST_F(Team, SarifIsWhatGithubsUploaderTakes) {
    write("levels/seam.glb", glb_of(seam));
    write("levels/bad.obj", "v 0 0 {1}\n");
    const auto run = sh("navcheck levels/seam.glb levels/bad.obj --format sarif").json()["runs"][0];
    EXPECT_EQ(run["invocations"][0]["executionSuccessful"], true);
    EXPECT_THAT(run["results"][0]["message"]["text"].get<std::string>(), HasSubstr("\"{{1}}\""));
    std::set<std::string> hashes;
    for (const auto& result : run["results"]) {
        hashes.insert(result["partialFingerprints"].value("primaryLocationLineHash", "has a line"));
    }
    EXPECT_GE(hashes.size(), 4U);
    EXPECT_EQ(hashes.size(), run["results"].size());
}

TEST_F(Team, ABaselineKnowsAnAttributeByItsWholeName) {
    const std::string start(60, 'a');
    const auto exit_code_with = [&](const std::string& name, const std::string& option) {
        write("a.xml", replaced(xml_of(square()), "<tri ", "<tri " + name + "='1' "));
        return sh("navcheck a.xml --fail-on warning " + option + " b.toml").exit_code;
    };
    EXPECT_EQ(exit_code_with(start + "x", "--write-baseline"), 0);
    EXPECT_EQ(exit_code_with(start + "x", "--baseline"), 0);
    EXPECT_EQ(exit_code_with(start + "y", "--baseline"), 1);
    write("b.toml", replaced(read("b.toml"), start + "x", start + "..."));
    EXPECT_EQ(exit_code_with(start + "x", "--baseline"), 0);
}

} // namespace navcheck::test
