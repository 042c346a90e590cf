#include "posix/process.hpp"

#include <thread>

#include <sys/stat.h>

namespace navcheck::test {

using Reading = Program;

TEST_F(Reading, PipesAndLinks) {
    ASSERT_EQ(mkfifo((folder / "idle.xml").c_str(), 0600), 0);
    EXPECT_THAT(start("idle.xml").out, HasSubstr("nothing writes to"));
    ASSERT_EQ(mkfifo((folder / "late").c_str(), 0600), 0);
    Process waiting{folder, "late"};
    std::this_thread::sleep_for(std::chrono::milliseconds{200});
    write("late", square());
    EXPECT_EQ(waiting.wait().exit_code, 0);
    create_directory_symlink(std::filesystem::path{"."}, folder / "again");
    EXPECT_THAT(start(".").out, HasSubstr("1 valid, 0 invalid, 0 unreadable; 1 skipped"));
    create_symlink(std::filesystem::path{"loop.xml"}, folder / "loop.xml");
    EXPECT_EQ(start(".").exit_code, 2);
}

TEST_F(Reading, APipeThatIsOpenAlready) {
    std::array<int, 2> ends{};
    ASSERT_EQ(pipe(ends.data()), 0);
    Process waiting{folder, "/dev/fd/" + std::to_string(ends[0]), [&] { close(ends[1]); }};
    std::this_thread::sleep_for(std::chrono::milliseconds{200});
    const std::string text = xml_of(square());
    EXPECT_EQ(::write(ends[1], text.data(), text.size()), std::ssize(text));
    std::ranges::for_each(ends, close);
    EXPECT_EQ(waiting.wait().exit_code, 0);
}

class Watch : public Program {
protected:
    Watch() { write("../err", ""); }

    /// The faces of the output, once that many runs are over.
    [[nodiscard]] int faces_after(int runs) const {
        for (int waits = 0; waits < 1200 && std::ranges::count(read("../err"), '\n') < runs; ++waits) {
            std::this_thread::sleep_for(std::chrono::milliseconds{50});
        }
        return nav("info out.navbin --format json").json()["faces"];
    }

    void save_by_renaming(const std::string& name, const std::string& content) const {
        write("new.tmp", content);
        std::filesystem::rename(folder / "new.tmp", folder / name);
    }
};

TEST_F(Watch, FollowsRenamesAndKeepsTheLastGoodOutput) {
    const Process watching{folder, "convert good.xml -o out.navbin --watch"};
    EXPECT_EQ(faces_after(1), 2);
    save_by_renaming("good.xml", "<mesh>\n<mesh3D a=1>");
    EXPECT_EQ(faces_after(2), 2);
    save_by_renaming("good.xml", xml_of(wheel(5)));
    EXPECT_EQ(faces_after(3), 5);
    EXPECT_THAT(read("../out"), HasSubstr("good.xml:2:"));
}

TEST_F(Watch, FollowsTheFilesThatAnInputNames) {
    write("a.omesh", "extrude shape parts/outline.txt depth 1 rotate -90 0 0");
    write("parts/outline.txt", "contour 3\nv 0 0\nv 1 0\nv 0 1\n");
    const Process watching{folder, "convert a.omesh --walkable-only -o out.navbin --watch"};
    EXPECT_EQ(faces_after(1), 1);
    save_by_renaming("parts/outline.txt", "contour 4\nv 0 0\nv 1 0\nv 1 1\nv 0 1\n");
    EXPECT_EQ(faces_after(2), 2);
}

} // namespace navcheck::test
