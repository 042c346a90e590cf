#include "tools/levels_folder.hpp"
#include "tools/navcheck/wildcards.hpp"

namespace navcheck::test {

using Usage = LevelsFolder;

TEST_F(Usage, EachMistakeExitsWithTwoAndSaysWhatToDo) {
    write("broken.xml", "<mesh>");
    const std::string tile = read_file(NAVCHECK_ROOT "/fuzz/corpus/detour/recast.mmtile");
    write("maps/0000101.mmtile", tile);
    write("maps/0010101.mmtile", tile);
    for (const auto& [arguments, words] : std::vector<std::pair<std::string, std::string>>{
             {"info levels/seam.xml --format sarif", "info gives text or json"},
             {"info levels/seam.xml levels/floor.obj", "name one file"},
             {"info maps", "the tiles of 2 maps"},
             {"info levels/seam.xml --include '*.xml'", "is no folder"},
             {"explain island overlap", "one rule"},
             {"levels --config a.toml --no-config", "contradict"},
             {"convert - --out-dir out --to tok", "use -o FILE"},
             {"- --watch", "cannot watch standard input"},
             {"broken.xml --write-baseline known.toml", "the baseline was not written"}}) {
        const Ran ran = nav(arguments);
        EXPECT_EQ(ran.exit_code, 2) << arguments;
        EXPECT_THAT(ran.err, HasSubstr(words)) << arguments;
    }
    EXPECT_FALSE(exists("known.toml"));
    EXPECT_EQ(nav("info maps --include '001*' --format json").json()["engine"], "detour");
    EXPECT_EQ(nav("view maps --include '001*' -o map.svg").exit_code, 0);
}

// The command does this only on Windows, where no shell does it.
TEST_F(Usage, WildcardsStandForThePathsThatMatch) {
    write("levels/a[1].obj", "");
    const std::string root = folder.generic_string() + "/";
    const auto expanded = [&](const std::string& pattern) {
        Names found = tool::with_wildcards_expanded({root + pattern});
        std::ranges::for_each(found, [&](std::string& path) { path.erase(0, root.size()); });
        return found;
    };
    EXPECT_THAT(expanded("levels/*.obj"), ElementsAre("levels/a[1].obj", "levels/floor.obj"));
    EXPECT_THAT(expanded("l*/*/floor.obj"), ElementsAre("levels/old/floor.obj"));
    EXPECT_THAT(expanded("levels/a[?].obj"), ElementsAre("levels/a[1].obj"));
    EXPECT_THAT(expanded("levels/*.tok"), ElementsAre("levels/*.tok"));
    EXPECT_THAT(expanded("levels/absent.xml"), ElementsAre("levels/absent.xml"));
}

TEST_F(Usage, ReportsForCiSayWhichErrorsWereOffAndWhichRoutesHold) {
    EXPECT_THAT(nav("levels/seam.xml --ignore zero-area --format github").out, HasSubstr("not checked: zero-area"));
    EXPECT_THAT(nav("route levels/floor.obj --start 0.1,-0.1 --goal 0.9,-0.1 --format github").out,
                HasSubstr("is open, 0.8 m long"));
}

} // namespace navcheck::test
