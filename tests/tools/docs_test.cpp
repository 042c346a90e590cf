#include "support/tool.hpp"

namespace navcheck::test {

/// Follows a page of the manual as a new user would, in a folder that has only the examples.
class Docs : public Workspace, public testing::WithParamInterface<std::string> {
protected:
    /// Runs a line of a `sh` block, if it is one for navcheck that needs no repository, and gives what it printed.
    std::string follow(const std::string& line) {
        if (!line.starts_with("navcheck ") || line.find("$base") != std::string::npos) {
            return "";
        }
        const Ran ran = nav(line.substr(line.find(' '), line.find(" #") - line.find(' ')));
        EXPECT_EQ(ran.exit_code, line.ends_with("# exits with 1") ? 1 : 0) << line << '\n' << ran.out << ran.err;
        ++commands;
        return ran.out;
    }

    int commands = 0;
};

TEST_P(Docs, TheCommandsWorkAndPrintWhatIsQuoted) {
    std::filesystem::copy(NAVCHECK_ROOT "/examples", folder / "examples", std::filesystem::copy_options::recursive);
    std::istringstream lines{read_file(NAVCHECK_ROOT "/" + GetParam() + ".md")};
    std::string fence;
    std::string printed;
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with("```")) {
            fence = line;
            printed = fence == "```sh" ? "\n" : printed;
        } else if (fence == "```sh") {
            printed += follow(line);
        } else if (fence == "```text" && line != "...") {
            EXPECT_THAT(printed, HasSubstr('\n' + line + '\n'));
        }
    }
    EXPECT_GT(commands, 0);
}

INSTANTIATE_TEST_SUITE_P(Manual, Docs,
                         testing::Values("README", "docs/command-line", "docs/viewer", "docs/json", "docs/routes",
                                         "docs/comparing", "docs/repair", "docs/engines", "docs/importing", "docs/ci",
                                         "docs/integration", "docs/unity"));

TEST(DocsPrograms, AreTheExamplesThatAreBuilt) {
    std::string docs;
    for (const char* page : {"integration", "routes", "comparing"}) {
        docs += read_file(NAVCHECK_ROOT "/docs/" + std::string{page} + ".md");
    }
    for (const char* example : {"walk.cpp", "find_path.cpp", "custom_rule.cpp", "baked.cpp", "pipeline.cpp",
                                "changes.cpp", "repair.c", "bank.toml"}) {
        EXPECT_THAT(docs, HasSubstr(read_file(NAVCHECK_ROOT "/examples/" + std::string{example}))) << example;
    }
}

} // namespace navcheck::test
