#include "base/interrupts.hpp"
#include "base/write_file.hpp"
#include "posix/process.hpp"

#include <csignal>

namespace navcheck::test {

using Writing = Program;

TEST_F(Writing, AKillInTheMiddleLeavesTheOldFileWhole) {
    write("level.xml", "old");
    const auto die_while_writing = [&] {
        limit(RLIMIT_FSIZE, 4096);
        static_cast<void>(std::signal(SIGXFSZ, [](int) { static_cast<void>(std::raise(SIGKILL)); }));
        static_cast<void>(write_file(folder / "level.xml", std::string(100'000, 'x')));
    };
    EXPECT_EXIT(die_while_writing(), testing::KilledBySignal(SIGKILL), "");
    EXPECT_EQ(read("level.xml"), "old");
}

TEST_F(Writing, CtrlCInTheMiddleLeavesTheOldFileAndNoOther) {
    write("out/level.xml", "old");
    const auto interrupt_while_writing = [&] {
        // A shell may have started the tests with this signal ignored.
        static_cast<void>(std::signal(SIGINT, SIG_DFL));
        defer_interrupts();
        limit(RLIMIT_FSIZE, 4096);
        static_cast<void>(std::signal(SIGXFSZ, [](int) { static_cast<void>(std::raise(SIGINT)); }));
        static_cast<void>(write_file(folder / "out/level.xml", std::string(100'000, 'x')));
    };
    EXPECT_EXIT(interrupt_while_writing(), testing::KilledBySignal(SIGINT), "");
    EXPECT_THAT(list("out"), ElementsAre("level.xml"));
    EXPECT_EQ(read("out/level.xml"), "old");
}

TEST_F(Writing, KeepsPermissionsAndLinks) {
    write("real.tok", "old");
    permissions(folder / "real.tok", std::filesystem::perms{0640});
    create_symlink(std::filesystem::path{"real.tok"}, folder / "link.tok");
    EXPECT_EQ(nav("convert good.xml -o link.tok").exit_code, 0);
    EXPECT_EQ(status(folder / "real.tok").permissions(), std::filesystem::perms{0640});
    EXPECT_TRUE(is_symlink(folder / "link.tok"));
    EXPECT_THAT(read("real.tok"), testing::StartsWith("mesh"));
}

TEST_F(Writing, AFullDiskLeavesTheOldFileAndNoOther) {
    write("big.xml", wheel(2000, 1'000'000));
    write("out/level.xml", "old");
    const Ran ran = start("convert big.xml -o out/level.xml", [] {
        limit(RLIMIT_FSIZE, 8192);
        // The limit would cut a coverage profile short too.
        setenv("LLVM_PROFILE_FILE", "/dev/null", 1);
    });
    EXPECT_EQ(ran.exit_code, 2);
    EXPECT_THAT(ran.out, HasSubstr("cannot write out/level.xml"));
    EXPECT_THAT(list("out"), ElementsAre("level.xml"));
    EXPECT_EQ(read("out/level.xml"), "old");
    EXPECT_EQ(nav("convert big.xml -o /dev/full --to xml").exit_code, 2);
    EXPECT_EQ(start("good.xml", [] { redirect(1, "/dev/full", O_WRONLY); }).exit_code, 2);
}

TEST_F(Writing, AClosedOutputPipeEndsQuietly) {
    const Ran ran = start("good.xml good.xml", [] {
        std::array<int, 2> ends{};
        if (pipe(ends.data()) == 0) {
            close(ends[0]);
            dup2(ends[1], 1);
        }
    });
    EXPECT_EQ(ran.exit_code, 2);
    EXPECT_EQ(ran.err, "");
}

TEST_F(Writing, AnOpenDescriptorIsWrittenWhereItStands) {
    for (const std::pair<std::string, int>& output :
         {std::pair<std::string, int>{"/dev/stdout", 1}, {"/dev/fd/17", 17}, {"/dev/stderr", 2}, {"-", 1}}) {
        write("log", "earlier\n");
        EXPECT_EQ(
            start("good.xml --quiet --report junit=" + output.first, [&] { redirect(output.second, "log"); }).exit_code,
            0);
        EXPECT_THAT(read("log"), testing::StartsWith("earlier\n<?xml")) << output.first;
    }
    EXPECT_TRUE(document_of(start("convert good.xml -o /dev/stdout --to tok").out).mesh == square());
}

TEST_F(Writing, ARedirectedStreamCountsAsTheFileBehindIt) {
    create_symlink(std::filesystem::path{"good.xml"}, folder / "link.xml");
    EXPECT_THAT(start("good.xml", [] { redirect(1, "link.xml"); }).err, HasSubstr("would replace the input"));
    EXPECT_EQ(read("good.xml"), xml_of(square()));
    EXPECT_THAT(start("good.xml --report json=log", [] { redirect(1, "log"); }).err,
                HasSubstr("would both be written"));
    EXPECT_THAT(start("convert good.xml -o - --report json=/dev/stdout").err, HasSubstr("would both be written"));
    EXPECT_EQ(
        start("good.xml --report json=/dev/null --report sarif=/dev/null", [] { redirect(1, "/dev/null"); }).exit_code,
        0);
    for (int round = 0; round < 2; ++round) {
        EXPECT_EQ(start(". --exclude link.xml --format junit",
                        [] { redirect(1, "streamed.xml", O_WRONLY | O_CREAT | O_TRUNC); })
                      .exit_code,
                  0);
    }
}

} // namespace navcheck::test
