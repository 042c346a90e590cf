#include "tools/levels_folder.hpp"

namespace navcheck::test {

class Config : public LevelsFolder {
protected:
    [[nodiscard]] int area(const std::string& arguments) const {
        return nav("info --format json " + arguments).json()["area"];
    }
};

TEST_F(Config, ConfigurationIsFoundUpwardsAndFlagsWin) {
    write("navcheck.toml", "\xef\xbb\xbfscale = 10.0\r\noffset = [0, 0, 1.5]\nfail-on = ['island']\nsurface = { mud = "
                           "3 }\n\n[[override]]\npaths = ['levels/old']\nscale = 2\n");
    EXPECT_EQ(area("levels/floor.obj"), 100);
    EXPECT_EQ(area("levels/old/floor.obj"), 4);
    EXPECT_EQ(area("levels/old/floor.obj --scale 3"), 9);
    EXPECT_EQ(area("levels/floor.obj --no-config"), 10000);
    EXPECT_EQ(nav("seam.xml", "../empty", "levels").exit_code, 1);
    EXPECT_EQ(nav("levels/seam.xml --ignore island").exit_code, 0);
    write("other.toml", "scale = 5");
    EXPECT_EQ(area("levels/floor.obj --config other.toml"), 25);
}

TEST_F(Config, ConfigurationErrorsHaveTheirLine) {
    for (const auto& [line, words] :
         std::vector<std::pair<std::string, std::string>>{{"max_step = 1", "did you mean max-step"},
                                                          {"jobs = 2", "not a rule or import option"},
                                                          {"gap = 'wide'", "wide"},
                                                          {"flip = 3", "false, true"},
                                                          {"gap = ", "parsing"},
                                                          {"[[override]]", "needs paths"}}) {
        write("navcheck.toml", "scale = 1\n" + line + "\n");
        const Ran ran = nav("levels");
        EXPECT_EQ(ran.exit_code, 2);
        EXPECT_THAT(ran.err, testing::AllOf(HasSubstr("navcheck.toml:2:"), HasSubstr(words)));
    }
}

TEST_F(Config, EachLayerChoosesItsObjectsAfresh) {
    write("two.obj", "v 0 0 0\nv 0 0 2\nv 1 0 0\nv 0 5 0\nv 0 5 4\nv 1 5 0\no a\nf 1 2 3\no b\nf 4 5 6\n");
    write("navcheck.toml", "scale = 1\nobject = ['a', 'b']\n");
    EXPECT_EQ(area("two.obj"), 3);
    EXPECT_EQ(area("two.obj --object b"), 2);
    EXPECT_EQ(area("two.obj --object b --object a"), 3);
}

} // namespace navcheck::test
