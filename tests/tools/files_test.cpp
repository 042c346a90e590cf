#include "ingest/importing.hpp"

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
        std::filesystem::create_symlink("levels/a.xml", folder / "link.xml");
        std::filesystem::create_hard_link(folder / "levels/a.xml", folder / "hard.xml");
        std::filesystem::create_directory_symlink("levels", folder / "alias");
        std::filesystem::create_symlink("new.json", folder / "dangling.json");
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
        const Ran ran = sh("navcheck " + arguments);
        EXPECT_EQ(ran.exit_code, 2) << arguments;
        EXPECT_THAT(ran.out + ran.err, HasSubstr(words)) << arguments;
        EXPECT_EQ(contents(), before) << arguments;
    }
};

TEST_F(Files, NoOutputReplacesAnInputUnderAnySpelling) {
    for (const std::string name : {"levels/a.xml", "./alias/../levels//a.xml", "alias/a.xml", "link.xml", "hard.xml"}) {
        expect_refused("levels/a.xml --report junit=" + name, "would replace the input");
        expect_refused("levels --report sarif=" + name, "would replace the input");
        expect_refused("levels --write-baseline " + name, "would replace the input");
        expect_refused("- --report json=" + name + " < levels/a.xml", "would replace the input");
    }
    expect_refused("levels/a.xml >> link.xml", "would replace the input");
    expect_refused("levels --report json=alias/navcheck.toml", "would replace the configuration");
    std::filesystem::create_symlink("levels/a.xml", folder / "picture.svg");
    expect_refused("view levels/a.xml -o picture.svg", "would replace the input");
}

TEST_F(Files, NoOutputReplacesWhatAnInputNeeds) {
    write("a b.bin", "1234");
    write("a.gltf", R"({"asset": {"version": "2.0"}, "buffers": [{"uri": "a%20b.bin"}]})");
    write("a.oshape", "contour 3\nv 0 0\nv 1 0\nv 0 1\n");
    write("a.omesh", "extrude shape a.oshape depth 1");
    expect_refused("convert a.gltf -o 'a b.bin' --to detour", "which a.gltf needs");
    expect_refused("a.omesh --report text=a.oshape", "which a.omesh needs");
}

TEST_F(Files, OnlyANewBaselineReplacesTheOld) {
    EXPECT_EQ(sh("navcheck levels --write-baseline b.toml && navcheck levels --baseline b.toml --write-baseline b.toml")
                  .exit_code,
              0);
    expect_refused("levels --baseline b.toml --report json=b.toml", "would replace the baseline");
}

TEST_F(Files, TwoOutputsNeverShareAFile) {
    write("log", "");
    for (const char* arguments :
         {"levels --report json=new.json --report sarif=dangling.json", "levels --report json=x --write-baseline ./x",
          "convert levels/a.xml -o x.tok --report json=alias/../x.tok", "levels --report json=log >> log",
          "convert levels --out-dir out --to tok --report json=out/a.tok",
          "convert levels/a.xml -o - --report json=/dev/stdout"}) {
        expect_refused(arguments, "would both be written");
    }
    EXPECT_EQ(sh("navcheck levels --report json=/dev/null --report sarif=/dev/null >/dev/null").exit_code, 0);
}

TEST_F(Files, AnOpenDescriptorIsWrittenWhereItStands) {
    for (const char* redirected : {"/dev/stdout >>log", "/dev/fd/7 7>>log", "/dev/stderr 2>>log", "- >>log"}) {
        write("log", "earlier\n");
        EXPECT_EQ(sh(std::string{"navcheck levels --quiet --report junit="} + redirected).exit_code, 0);
        EXPECT_THAT(read("log"), testing::StartsWith("earlier\n<?xml")) << redirected;
    }
    EXPECT_TRUE(document_of(sh("navcheck convert levels/a.xml -o /dev/stdout --to tok").out).mesh == square());
}

TEST_F(Files, AnEmptyValueSwallowsNoPath) {
    EXPECT_EQ(sh("navcheck --exclude= faulty.xml levels/a.xml").exit_code, 1);
    EXPECT_EQ(sh("navcheck --include= --exclude '' .").exit_code, 1);
    for (const char* option : {"--write-baseline=", "--config=", "--report=", "--gap=", "--ignore="}) {
        expect_refused(std::string{option} + " faulty.xml levels/a.xml", "navcheck: --");
    }
}

TEST_F(Files, WhatARunWroteInsideItsFolderIsNotItsNextInput) {
    for (int run = 0; run < 2; ++run) {
        EXPECT_EQ(sh("navcheck fix levels --out-dir alias/out --to tok --report junit=levels/report.xml").exit_code, 0);
        EXPECT_EQ(sh("navcheck levels --format junit > levels/streamed.xml").exit_code, 0);
    }
    EXPECT_TRUE(exists("levels/out/a.tok"));
    EXPECT_FALSE(exists("levels/out/out"));
}

TEST_F(Files, GeneratedGroundIsNeverTakenForItsSource) {
    write("room.obj", obj_of(wheel(8)));
    std::filesystem::create_symlink("room.obj", folder / "room.xml");
    for (const char* output : {"-o room.xml", "-o room.obj", "--in-place"}) {
        expect_refused(std::string{"fix room.obj --generate "} + output, "only .xml and .tok");
    }
}

TEST_F(Files, ThePreCommitRecipeSkipsWhatAFolderSkips) {
    write("settings.xml", "<settings/>");
    const std::string recipes = read_file(NAVCHECK_ROOT "/docs/ci.md");
    const std::size_t start = recipes.find("entry: ") + 7;
    const std::string entry = recipes.substr(start, recipes.find('\n', start) - start);
    EXPECT_EQ(sh(entry + " settings.xml").exit_code, 0);
    EXPECT_EQ(sh(entry + " settings.xml faulty.xml").exit_code, 1);
    write("settings.xml", "<settings>");
    EXPECT_EQ(sh(entry + " settings.xml").exit_code, 2);
}

} // namespace navcheck::test
