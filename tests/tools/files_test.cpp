#include "base/platform.hpp"
#include "formats/importing.hpp"

namespace navcheck::test {

/// No run may cost its user a file.
class Files : public Workspace {
protected:
    Files() {
        write("levels/a.xml", square());
        write("levels/navcheck.toml", "gap = 2\n");
        GroundMesh mesh = square();
        mesh.add_vertex({});
        write("faulty.xml", mesh);
#if !defined(_WIN32)
        std::filesystem::create_symlink("levels/a.xml", folder / "link.xml");
        std::filesystem::create_hard_link(folder / "levels/a.xml", folder / "hard.xml");
        std::filesystem::create_directory_symlink("levels", folder / "alias");
        std::filesystem::create_symlink("new.json", folder / "dangling.json");
#endif
    }

    [[nodiscard]] std::map<std::filesystem::path, std::string> contents() const {
        std::map<std::filesystem::path, std::string> found;
        for (const auto& entry : std::filesystem::recursive_directory_iterator{folder}) {
            found[entry.path()] = entry.is_regular_file() ? read_file(entry.path()) : "";
        }
        return found;
    }

    void expect_refused(const std::string& arguments, const std::string& words) const {
        const auto before = contents();
        const Ran ran = nav(arguments, "levels/a.xml");
        EXPECT_EQ(ran.exit_code, 2) << arguments;
        EXPECT_THAT(ran.out + ran.err, HasSubstr(words)) << arguments;
        EXPECT_EQ(contents(), before) << arguments;
    }
};

TEST_F(Files, NoOutputReplacesAnInputUnderAnySpelling) {
    NAVCHECK_NEEDS_UNIX_FILES();
    for (const std::string name : {"levels/a.xml", "./alias/../levels//a.xml", "alias/a.xml", "link.xml", "hard.xml"}) {
        expect_refused("levels/a.xml --report junit=" + name, "would replace the input");
        expect_refused("levels --report sarif=" + name, "would replace the input");
        expect_refused("levels --write-baseline " + name, "would replace the input");
        expect_refused("- --report json=" + name, "would replace the input");
    }
    expect_refused("levels --report json=alias/navcheck.toml", "would replace the configuration");
    std::filesystem::create_symlink("levels/a.xml", folder / "picture.svg");
    expect_refused("view levels/a.xml -o picture.svg", "would replace the input");
}

TEST_F(Files, NoOutputReplacesWhatAnInputNeeds) {
    write("a b.bin", "1234");
    write("a.gltf", R"({"asset": {"version": "2.0"}, "buffers": [{"uri": "a%20b.bin"}]})");
    write("a.oshape", "contour 3\nv 0 0\nv 1 0\nv 0 1\n");
    write("a.omesh", "extrude shape a.oshape depth 1");
    expect_refused("convert a.gltf -o 'a b.bin' --to tok", "which a.gltf needs");
    expect_refused("a.omesh --report text=a.oshape", "which a.omesh needs");
}

TEST_F(Files, OnlyANewBaselineReplacesTheOld) {
    EXPECT_EQ(nav("levels --write-baseline b.toml").exit_code, 0);
    EXPECT_EQ(nav("levels --baseline b.toml --write-baseline b.toml").exit_code, 0);
    expect_refused("levels --baseline b.toml --report json=b.toml", "would replace the baseline");
}

TEST_F(Files, TwoOutputsNeverShareAFile) {
    NAVCHECK_NEEDS_UNIX_FILES();
    for (const char* arguments :
         {"levels --report json=new.json --report sarif=dangling.json", "levels --report json=x --write-baseline ./x",
          "convert levels/a.xml -o x.tok --report json=alias/../x.tok",
          "convert levels --out-dir out --to tok --report json=out/a.tok"}) {
        expect_refused(arguments, "would both be written");
    }
}

TEST_F(Files, AnEmptyValueSwallowsNoPath) {
    EXPECT_EQ(nav("--exclude= faulty.xml levels/a.xml").exit_code, 1);
    EXPECT_EQ(nav("--include= --exclude '' .").exit_code, 1);
    for (const char* option : {"--write-baseline=", "--config=", "--report=", "--gap=", "--ignore="}) {
        expect_refused(std::string{option} + " faulty.xml levels/a.xml", "navcheck: --");
    }
}

TEST_F(Files, WhatARunWroteInsideItsFolderIsNotItsNextInput) {
    for (int run = 0; run < 2; ++run) {
        EXPECT_EQ(nav(std::string{"fix levels --to tok --report junit=levels/report.xml --out-dir "} +
                      (is_windows ? "LEVELS/out" : "alias/out"))
                      .exit_code,
                  0);
    }
    EXPECT_TRUE(exists("levels/out/a.tok"));
    EXPECT_FALSE(exists("levels/out/out"));
}

TEST_F(Files, GeneratedGroundIsNeverTakenForItsSource) {
    NAVCHECK_NEEDS_UNIX_FILES();
    write("room.obj", obj_of(wheel(8)));
    std::filesystem::create_symlink("room.obj", folder / "room.xml");
    for (const char* output : {"-o room.xml", "-o room.obj", "--in-place"}) {
        expect_refused(std::string{"fix room.obj --generate "} + output, "only .xml and .tok");
    }
}

TEST_F(Files, ThePreCommitRecipeSkipsWhatAFolderSkips) {
    write("settings.xml", "<settings/>");
    const std::string recipes = read_file(NAVCHECK_ROOT "/docs/ci.md");
    const std::size_t start = recipes.find(' ', recipes.find("entry: ") + 7);
    const std::string entry = recipes.substr(start, recipes.find('\n', start) - start);
    EXPECT_EQ(nav(entry + " settings.xml").exit_code, 0);
    EXPECT_EQ(nav(entry + " settings.xml faulty.xml").exit_code, 1);
    write("settings.xml", "<settings>");
    EXPECT_EQ(nav(entry + " settings.xml").exit_code, 2);
}

} // namespace navcheck::test
