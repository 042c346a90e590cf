#include "base/write_file.hpp"
#include "support/tool.hpp"

namespace navcheck::test {

using WriteFile = Workspace;

TEST_F(WriteFile, RefusesAFolderAndALoopOfLinks) {
    NAVCHECK_NEEDS_UNIX_FILES();
    write("taken/x", "");
    std::filesystem::create_symlink("loop", folder / "loop");
    EXPECT_TRUE(write_file(folder / "taken", "new"));
    EXPECT_TRUE(write_file(folder / "loop", "new"));
    EXPECT_THAT(list("."), ElementsAre("loop", "taken"));
}

} // namespace navcheck::test
