#include "support/tool.hpp"

#include <navcheck/write_file.hpp>

#include <csignal>

#include <sys/resource.h>

namespace navcheck::test {

using WriteFile = Workspace;

TEST_F(WriteFile, AKillInTheMiddleLeavesTheOldFileWhole) {
    write("level.xml", "old");
    const auto die_while_writing = [&] {
        const rlimit small{4096, 4096};
        setrlimit(RLIMIT_FSIZE, &small);
        static_cast<void>(std::signal(SIGXFSZ, [](int) { static_cast<void>(std::raise(SIGKILL)); }));
        static_cast<void>(write_file(folder / "level.xml", std::string(100'000, 'x')));
    };
    EXPECT_EXIT(die_while_writing(), testing::KilledBySignal(SIGKILL), "");
    EXPECT_EQ(read("level.xml"), "old");
}

TEST_F(WriteFile, RefusesAFolderAndALoopOfLinks) {
    write("taken/x", "");
    std::filesystem::create_symlink("loop", folder / "loop");
    EXPECT_TRUE(write_file(folder / "taken", "new"));
    EXPECT_TRUE(write_file(folder / "loop", "new"));
    EXPECT_EQ(sh("ls -A").out, "loop\ntaken\n");
}

} // namespace navcheck::test
