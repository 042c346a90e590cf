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
    }
};

TEST_F(Convert, GoesBothWaysAndSaysWhatWasLeft) {
    const auto file = nav("convert good.xml -o good.tok --format json").file();
    EXPECT_EQ(file["output"], "good.tok");
    EXPECT_EQ(file["findings"][0]["rule"], "left-behind");
    EXPECT_EQ(file["findings"][0]["message"], "left behind 1 comment");
    const Ran back = nav("convert - -o -", "good.tok");
    EXPECT_TRUE(document_of(back.out).mesh == square());
    EXPECT_THAT(back.err, HasSubstr("valid"));
    EXPECT_EQ(nav("convert good.xml -o - --to tok").out, read("good.tok"));
}

TEST_F(Convert, RefusesAMeshWithErrorsUnlessForced) {
    EXPECT_EQ(nav("convert bad.xml -o out.tok --ignore orphan-vertex").exit_code, 1);
    EXPECT_FALSE(exists("out.tok"));
    EXPECT_EQ(nav("convert bad.xml -o out.tok --force").exit_code, 1);
    const auto finding = nav("out.tok --format json").file()["findings"][0];
    EXPECT_EQ(finding["vertex"], 4);
    EXPECT_TRUE(finding.contains("offset") && !finding.contains("line"));
}

TEST_F(Convert, KeepsFoldersAndRefusesCollisions) {
    write("in/a/x.xml", square());
    write("in/y.xml", square());
    EXPECT_EQ(nav("convert in --out-dir out --to tok").exit_code, 0);
    EXPECT_TRUE(exists("out/a/x.tok") && exists("out/y.tok"));
    EXPECT_THAT(nav("convert in out --out-dir both --to xml").err, HasSubstr("would both be written"));
    EXPECT_FALSE(exists("both"));
    for (const char* arguments :
         {"in -o x.tok", "in --out-dir z", "good.xml", "good.xml -o x.bin", "good.xml -o no/such.tok"}) {
        EXPECT_EQ(nav(std::string{"convert "} + arguments).exit_code, 2) << arguments;
    }
}

TEST_F(Convert, ARefusalLeavesTheOldFile) {
    write("text.xml", with_sections(square(), "<note>text</note>"));
    write("out/level.tok", "old");
    EXPECT_EQ(nav("convert text.xml -o out/level.tok").exit_code, 2);
    EXPECT_THAT(list("out"), ElementsAre("level.tok"));
    EXPECT_EQ(read("out/level.tok"), "old");
}

TEST_F(Convert, InfoMeasuresAnyMesh) {
    GroundMesh mesh = square();
    add_room(mesh, 200, -50, 300, 0, 7.5);
    mesh.set_attribute(FaceId{3}, FaceAttribute::surface_type, 4);
    mesh.add_vertex({9000, 9000});
    write("two.xml", with_sections(mesh, "<notes/>"));
    EXPECT_EQ(nav("info two.xml --format json").json(), nlohmann::json::parse(R"({"version": 1, "path": "two.xml",
        "format": "xml", "engine": "pathengine", "polygons": 4, "vertices": 9, "faces": 4, "connections": 2, "islands": 2, "area": 15000,
        "bounds": {"min": [0, -50, 0], "max": [300, 100, 7.5]}, "surface_types": {"4": 1}, "sections": ["notes"],
        "off_mesh_connections": 0, "raw_bytes": 0, "notes": []})"));
    EXPECT_THAT(nav("info two.xml").out, HasSubstr("islands        2"));
    EXPECT_EQ(nav("info absent.xml").exit_code, 2);
}

TEST_F(Convert, LeavesAnUnchangedFileUntouched) {
    EXPECT_EQ(nav("convert good.xml -o good.xml").exit_code, 0);
    const auto long_ago = last_write_time(folder / "good.xml") - std::chrono::hours{1000};
    last_write_time(folder / "good.xml", long_ago);
    EXPECT_EQ(nav("convert good.xml --in-place").exit_code, 0);
    EXPECT_TRUE(last_write_time(folder / "good.xml") == long_ago);
}

} // namespace navcheck::test
