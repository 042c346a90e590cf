#include "support/saved_level.hpp"
#include "support/tool.hpp"

namespace navcheck::test {

class Fix : public Workspace {
protected:
    Fix() {
        GroundMesh mesh = square();
        reverse_face(mesh, FaceId{1});
        write("bad.xml", mesh);
        write("saved.xml", with_sections(mesh, room_cells(1) + "<mine/>"));
    }
};

TEST_F(Fix, LogsEachChangeWithItsPlace) {
    const auto file = nav("fix bad.xml -o good.tok --format json").file();
    EXPECT_EQ(file["status"], "valid");
    EXPECT_EQ(file["changes"][0]["action"], "reverse-face");
    EXPECT_EQ(file["changes"][0]["line"], 11);
    EXPECT_TRUE(document_of(read("good.tok")).mesh == square());
    EXPECT_THAT(nav("fix bad.xml --dry-run").out, HasSubstr("bad.xml:11:1: change: reversed face 1 [reverse-face]"));
}

TEST_F(Fix, WritesNothingWhenItRefuses) {
    const std::string before = read("saved.xml");
    const Ran refused = nav("fix saved.xml --in-place --format json");
    EXPECT_EQ(refused.exit_code, 1);
    EXPECT_EQ(refused.file()["refusals"][0]["action"], "stale-section");
    EXPECT_EQ(nav("fix saved.xml -o ./saved.xml --drop-sections").exit_code, 2);
    EXPECT_EQ(read("saved.xml"), before);
    EXPECT_THAT(nav("fix saved.xml -o out.xml --drop-sections").out, HasSubstr("dropped <mine>"));
}

TEST_F(Fix, InPlaceTouchesOnlyWhatNeedsRepair) {
    write("good.xml", square());
    EXPECT_EQ(nav("fix good.xml bad.xml --in-place").exit_code, 0);
    EXPECT_EQ(nav("bad.xml").exit_code, 0);
    EXPECT_EQ(read("good.xml"), xml_of(square()));
}

} // namespace navcheck::test
