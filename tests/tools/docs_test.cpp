#include "base/text.hpp"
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
                         testing::Values("README", "docs/command-line", "docs/viewer", "docs/reference/json",
                                         "docs/routes", "docs/comparing", "docs/repair", "docs/godot", "docs/detour",
                                         "docs/polyanya", "docs/three", "docs/pathengine", "docs/generating",
                                         "docs/converting", "docs/importing", "docs/ci", "docs/integration",
                                         "docs/unity"));

/// As GitHub makes them from the headings.
static Names anchors_of(const std::filesystem::path& page) {
    Names anchors;
    std::istringstream lines{read_file(page)};
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with('#')) {
            std::string anchor = to_lower(line.substr(line.find(' ') + 1));
            std::ranges::replace(anchor, ' ', '-');
            std::erase_if(anchor, [](unsigned char letter) { return std::isalnum(letter) == 0 && letter != '-'; });
            anchors.push_back(anchor);
        }
    }
    return anchors;
}

TEST(DocsLinks, LeadToPagesAndHeadingsThatExist) {
    std::vector<std::filesystem::path> pages{NAVCHECK_ROOT "/README.md", NAVCHECK_ROOT "/CHANGELOG.md"};
    std::ranges::copy_if(std::filesystem::recursive_directory_iterator{NAVCHECK_ROOT "/docs"},
                         std::back_inserter(pages),
                         [](const std::filesystem::path& path) { return path.extension() == ".md"; });
    EXPECT_GT(pages.size(), 10);
    for (const std::filesystem::path& page : pages) {
        const std::string text = read_file(page);
        for (std::size_t at = text.find("]("); at != std::string::npos; at = text.find("](", at + 1)) {
            const std::string link = text.substr(at + 2, text.find(')', at) - at - 2);
            const std::size_t mark = link.find('#');
            const std::filesystem::path target = mark == 0 ? page : page.parent_path() / link.substr(0, mark);
            // That is how a lambda starts, in an example.
            if (link.empty() || link.find(' ') != std::string::npos) {
                continue;
            }
            EXPECT_TRUE(std::filesystem::exists(target)) << page << ": " << link;
            if (mark != std::string::npos) {
                EXPECT_THAT(anchors_of(target), testing::Contains(link.substr(mark + 1))) << page << ": " << link;
            }
        }
    }
}

TEST(DocsPrograms, AreTheExamplesThatAreBuilt) {
    std::string docs;
    for (const char* page : {"integration", "routes"}) {
        docs += read_file(NAVCHECK_ROOT "/docs/" + std::string{page} + ".md");
    }
    for (const char* example : {"walk.cpp", "find_path.cpp", "custom_rule.cpp", "baked.cpp", "pipeline.cpp",
                                "changes.cpp", "repair.c", "bank.toml"}) {
        EXPECT_THAT(docs, HasSubstr(read_file(NAVCHECK_ROOT "/examples/" + std::string{example}))) << example;
    }
}

} // namespace navcheck::test
