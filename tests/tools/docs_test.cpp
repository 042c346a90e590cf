#include "tools/levels_folder.hpp"

namespace navcheck::test {

using Docs = LevelsFolder;

TEST_F(Docs, TheCommandsInTheDocsWorkAndTheirQuotesAreCurrent) {
    std::filesystem::copy(NAVCHECK_ROOT "/examples", folder / "examples");
    std::string docs = read_file(NAVCHECK_ROOT "/README.md");
    for (const char* page :
         {"importing", "repair", "command-line", "ci", "integration", "routes", "engines", "comparing"}) {
        docs += read_file(NAVCHECK_ROOT "/docs/" + std::string{page} + ".md");
    }
    std::istringstream lines{docs};
    int commands = 0;
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with("navcheck ") && line.find("NAME") == std::string::npos &&
            (writes_detour || line.find(".navmesh") == std::string::npos) &&
            (line.find("examples") != std::string::npos || line.find(" -o ") != std::string::npos)) {
            EXPECT_EQ(nav(line.substr(line.find(' '), line.find(" #") - line.find(' '))).exit_code,
                      line.ends_with("# exits with 1") ? 1 : 0)
                << line;
            ++commands;
        }
    }
    EXPECT_GE(commands, 10);
    const std::string report = nav("examples/courtyard-faulty.xml").out;
    const std::size_t quoted = report.find("examples/courtyard-faulty.xml:26:");
    EXPECT_THAT(docs, HasSubstr(report.substr(quoted, report.find("      = remedy", quoted) - quoted)));
    const std::string refused = nav("examples/ledge.tscn").out;
    EXPECT_THAT(docs, HasSubstr(refused.substr(0, refused.find("      = at"))));
    EXPECT_THAT(refused, Not(HasSubstr("edgeNConnection")));
    const std::string answers = nav("route examples/bank.gltf --start Spawn --goal Obj_* --radius 40").out;
    EXPECT_THAT(docs, HasSubstr(answers.substr(0, answers.find("examples/bank.gltf: info"))));
    const std::string changes = nav("diff examples/depot.omesh examples/depot-edited.omesh --generate").out;
    EXPECT_THAT(docs, HasSubstr(changes.substr(0, changes.find("      = remedy"))));
    for (const char* example : {"walk.cpp", "find_path.cpp", "custom_rule.cpp", "baked.cpp", "pipeline.cpp",
                                "changes.cpp", "repair.c", "bank.toml"}) {
        EXPECT_THAT(docs, HasSubstr(read("examples/" + std::string{example}))) << example;
    }
}

} // namespace navcheck::test
