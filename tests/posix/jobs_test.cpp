#include "posix/process.hpp"

namespace navcheck::test {

// The real program, so that a build with ThreadSanitizer can stand in for it.
using Jobs = Program;

TEST_F(Jobs, ChangeNothingInTheOutput) {
    std::mt19937 random{1};
    for (int i = 0; i < 120; ++i) {
        write("in/" + std::to_string(i) + ".xml",
              i % 7 == 0 ? "<mesh" : xml_of(i % 2 == 0 ? random_soup(random) : random_level(random, 12)));
    }
    for (const std::string command : {"in", "fix in --out-dir out --to tok --format json"}) {
        const Ran one = start(command + " --jobs 1");
        const Ran several = start(command + " --jobs 5");
        EXPECT_EQ(several.exit_code, 2);
        EXPECT_EQ(several.out, one.out);
        EXPECT_EQ(several.err, "");
    }
}

} // namespace navcheck::test
