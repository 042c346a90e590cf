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

TEST_F(Jobs, ASecondThreadChangesNothingForALargeMesh) {
    GroundMesh mesh;
    for (int room = 0; room < 15'000; ++room) {
        const int x = room % 100 * 50;
        const int y = room / 100 * 50;
        add_room(mesh, x, y, x + (room % 1000 == 7 ? 60 : 40), y + 40);
    }
    write("large.xml", mesh);
    ASSERT_GT(read("large.xml").size(), 2U << 20U);
    const Ran two = start("large.xml --format json --max-findings 50 --jobs 2");
    EXPECT_EQ(two.file()["counts"]["island"], 14'999);
    EXPECT_GE(two.file()["counts"]["overlap"], 15);
    EXPECT_EQ(two.out, start("large.xml --format json --max-findings 50 --jobs 1").out);
    EXPECT_EQ(two.err, "");
}

} // namespace navcheck::test
