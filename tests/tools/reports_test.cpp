#include "tools/levels_folder.hpp"

#include <pugixml.hpp>

namespace navcheck::test {

using Reports = LevelsFolder;

TEST_F(Reports, EveryReportKeepsAFilesTextAsText) {
    NAVCHECK_NEEDS_UNIX_FILES();
    const std::string name = "a\"</script>,:%\n\x1b[1m\xff&.xml";
    write("odd/" + name, replaced(xml_of(seam), "y=\"90\"", "y=\"&lt;/script>&#10;::error::&quot;\x1b\""));
    const Ran ran = nav("levels/seam.xml odd --format github --report sarif=r.sarif --report junit=r.junit "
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

TEST_F(Reports, SarifIsWhatGithubsUploaderTakes) {
    write("levels/seam.glb", glb_of(seam));
    write("levels/bad.obj", "v 0 0 {1}\n");
    const auto run = nav("levels/seam.glb levels/bad.obj --format sarif").json()["runs"][0];
    EXPECT_EQ(run["invocations"][0]["executionSuccessful"], true);
    EXPECT_THAT(run["results"][0]["message"]["text"].get<std::string>(), HasSubstr("\"{{1}}\""));
    std::set<std::string> hashes;
    for (const auto& result : run["results"]) {
        hashes.insert(result["partialFingerprints"].value("primaryLocationLineHash", "has a line"));
    }
    EXPECT_GE(hashes.size(), 4U);
    EXPECT_EQ(hashes.size(), run["results"].size());
}

TEST_F(Reports, TextPutsTheCauseFirstFoldsWhatItExplainsAndCountsEachRule) {
    write("yard.omesh", "plane 20 20\nbox 1 2 1 at 0 1 0\nbox 1 2 1 at 3 1 0\nbox 1 2 1 at 6 1 0\n");
    const std::string text = nav("yard.omesh").out;
    EXPECT_THAT(text, testing::StartsWith("yard.omesh: hint: "));
    const auto count_of = [](const std::string& report, const std::string& rule) {
        return (report.size() - replaced(report, "[" + rule + "]", "").size()) / (rule.size() + 2);
    };
    EXPECT_EQ(count_of(text, "vertical-face"), 1U);
    EXPECT_THAT(text, Not(HasSubstr("[island]")));
    EXPECT_THAT(text, HasSubstr("by rule:\n        6  error    face-winding\n       24  error    vertical-face\n"));
    const std::string unfolded = nav("yard.omesh --max-findings 0").out;
    EXPECT_EQ(count_of(unfolded, "vertical-face"), 24U);
    EXPECT_THAT(unfolded, Not(HasSubstr("folded")));
    const std::string all = nav("yard.omesh yard.omesh levels/seam.xml").out;
    EXPECT_THAT(all.substr(all.find("in all files:\n")),
                testing::AllOf(HasSubstr(" 48  error    vertical-face\n"), HasSubstr("  warning  unconnected-edge\n")));
}

TEST_F(Reports, JunitHoldsEveryFindingOfALongReport) {
    GroundMesh mesh = square();
    for (int orphan = 0; orphan < 5000; ++orphan) {
        mesh.add_vertex({orphan, 500});
    }
    write("orphans.xml", mesh);
    pugi::xml_document junit;
    ASSERT_TRUE(junit.load_string(nav("orphans.xml levels/seam.xml --format junit").out.c_str()));
    EXPECT_EQ(std::ranges::count(std::string_view{junit.select_node("//failure").node().child_value()}, '\n'), 5000);
    EXPECT_EQ(junit.select_node("//testsuite").node().attribute("failures").as_int(), 1);
}

} // namespace navcheck::test
