#include "tools/levels_folder.hpp"

namespace navcheck::test {

using Baselines = LevelsFolder;

TEST_F(Baselines, ABaselineSurvivesRenumberingAndShowsWhatIsNew) {
    EXPECT_EQ(nav("levels --write-baseline levels/known.toml").exit_code, 0);
    EXPECT_EQ(read("levels/known.toml"), read_file(NAVCHECK_ROOT "/tests/data/baseline-version-1-areas.toml"));
    write("levels/old.toml", read_file(NAVCHECK_ROOT "/tests/data/baseline-version-1.toml"));
    EXPECT_EQ(nav("levels --baseline levels/old.toml --fail-on note").exit_code, 0);
    const std::string check = "levels/seam.xml --baseline levels/known.toml --fail-on note --format json";
    std::mt19937 random{1};
    for (int round = 0; round < 8; ++round) {
        write("levels/seam.xml", connected(shuffled(seam, random)));
        EXPECT_EQ(nav(check).exit_code, 0);
    }
    add_room(seam, 900, 0, 910, 10);
    write("levels/seam.xml", seam);
    EXPECT_EQ(nav(check).file()["counts"], nlohmann::json::parse(R"({"island": 1})"));
    write("levels/known.toml", "version = 1\naccepted = [{ file = 'seam.xml', rule = 'zero-area' }]");
    EXPECT_THAT(nav(check).err, HasSubstr("errors cannot be accepted"));
}

TEST_F(Baselines, ABaselineKnowsAnAttributeByItsWholeName) {
    const std::string start(60, 'a');
    const auto exit_code_with = [&](const std::string& name, const std::string& option) {
        write("a.xml", replaced(xml_of(square()), "<tri ", "<tri " + name + "='1' "));
        return nav("a.xml --fail-on warning " + option + " b.toml").exit_code;
    };
    EXPECT_EQ(exit_code_with(start + "x", "--write-baseline"), 0);
    EXPECT_EQ(exit_code_with(start + "x", "--baseline"), 0);
    EXPECT_EQ(exit_code_with(start + "y", "--baseline"), 1);
    write("b.toml", replaced(read("b.toml"), start + "x", start + "..."));
    EXPECT_EQ(exit_code_with(start + "x", "--baseline"), 0);
}

} // namespace navcheck::test
