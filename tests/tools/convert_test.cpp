#include "support/saved_level.hpp"
#include "support/tool.hpp"

namespace navcheck::test {

class Convert : public Workspace {
protected:
    Convert() {
        GroundMesh mesh = square();
        write("good.xml", "<!-- note -->" + xml_of(mesh));
        mesh.add_vertex({});
        write("bad.xml", mesh);
        write("big.xml", wheel(2000, 1'000'000));
    }
};

TEST_F(Convert, GoesBothWaysAndSaysWhatWasLeft) {
    const auto file = sh("navcheck convert good.xml -o good.tok --format json").file();
    EXPECT_EQ(file["output"], "good.tok");
    EXPECT_EQ(file["notes"][0], "left behind 1 comment");
    const Ran back = sh("navcheck convert - -o - < good.tok");
    EXPECT_TRUE(document_of(back.out).mesh == square());
    EXPECT_THAT(back.err, HasSubstr("valid"));
    EXPECT_EQ(sh("LC_ALL=de_DE.UTF-8 navcheck convert good.xml -o - --to tok").out, read("good.tok"));
}

TEST_F(Convert, RefusesAMeshWithErrorsUnlessForced) {
    EXPECT_EQ(sh("navcheck convert bad.xml -o out.tok --ignore orphan-vertex").exit_code, 1);
    EXPECT_FALSE(exists("out.tok"));
    EXPECT_EQ(sh("navcheck convert bad.xml -o out.tok --force").exit_code, 1);
    const auto finding = sh("navcheck out.tok --format json").file()["findings"][0];
    EXPECT_EQ(finding["vertex"], 4);
    EXPECT_TRUE(finding.contains("offset") && !finding.contains("line"));
}

TEST_F(Convert, KeepsFoldersAndRefusesCollisions) {
    write("in/a/x.xml", square());
    write("in/y.xml", square());
    EXPECT_EQ(sh("navcheck convert in --out-dir out --to tok").exit_code, 0);
    EXPECT_TRUE(exists("out/a/x.tok") && exists("out/y.tok"));
    EXPECT_THAT(sh("navcheck convert in out --out-dir both --to xml").err, HasSubstr("would both be written"));
    EXPECT_FALSE(exists("both"));
    for (const char* arguments :
         {"in -o x.tok", "in --out-dir z", "good.xml", "good.xml -o x.bin", "good.xml -o no/such.tok"}) {
        EXPECT_EQ(sh(std::string{"navcheck convert "} + arguments).exit_code, 2) << arguments;
    }
}

TEST_F(Convert, LeavesAnUnchangedFileUntouched) {
    EXPECT_EQ(sh("navcheck convert good.xml -o good.xml && touch -d 2001-01-01 good.xml && navcheck convert good.xml "
                 "--in-place")
                  .exit_code,
              0);
    EXPECT_EQ(sh("date -r good.xml +%Y").out, "2001\n");
}

TEST_F(Convert, KeepsPermissionsAndLinks) {
    EXPECT_EQ(sh("echo old >real.tok; chmod 640 real.tok; ln -s real.tok link.tok; navcheck convert good.xml -o "
                 "link.tok --quiet;"
                 "stat -c '%a %F' real.tok link.tok; head -c 4 real.tok")
                  .out,
              "640 regular file\n777 symbolic link\nmesh");
}

TEST_F(Convert, AFullDiskLeavesTheOldFileAndNoOther) {
    write("out/level.xml", "old");
    const Ran ran = sh("ulimit -f 8; navcheck convert big.xml -o out/level.xml");
    EXPECT_EQ(ran.exit_code, 2);
    EXPECT_THAT(ran.out, HasSubstr("cannot write out/level.xml"));
    EXPECT_EQ(sh("ls -A out; cat out/level.xml").out, "level.xml\nold");
    EXPECT_EQ(sh("navcheck convert big.xml -o /dev/full --to xml").exit_code, 2);
}

TEST_F(Convert, ARefusalLeavesTheOldFile) {
    write("text.xml", with_sections(square(), "<note>text</note>"));
    write("out/level.tok", "old");
    EXPECT_EQ(sh("navcheck convert text.xml -o out/level.tok").exit_code, 2);
    EXPECT_EQ(sh("ls -A out; cat out/level.tok").out, "level.tok\nold");
}

TEST_F(Convert, InfoMeasuresAnyMesh) {
    GroundMesh mesh = square();
    add_room(mesh, 200, -50, 300, 0, 7.5);
    mesh.set_attribute(FaceId{3}, FaceAttribute::surface_type, 4);
    mesh.add_vertex({9000, 9000});
    write("two.xml", with_sections(mesh, "<notes/>"));
    EXPECT_EQ(sh("navcheck info two.xml --format json").json(),
              nlohmann::json::parse(R"({"version": 1, "path": "two.xml",
        "format": "xml", "vertices": 9, "faces": 4, "connections": 2, "islands": 2, "area": 15000,
        "bounds": {"min": [0, -50, 0], "max": [300, 100, 7.5]}, "surface_types": {"4": 1}, "sections": ["notes"],
        "off_mesh_connections": 0, "raw_bytes": 0, "notes": []})"));
    EXPECT_THAT(sh("navcheck info two.xml").out, HasSubstr("islands        2"));
    EXPECT_EQ(sh("navcheck info absent.xml").exit_code, 2);
}

} // namespace navcheck::test
