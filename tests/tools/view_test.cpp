#include "tools/levels_folder.hpp"

#include <pugixml.hpp>

#include <cmath>

namespace navcheck::test {

using View = LevelsFolder;

TEST_F(View, ViewDrawsAnInvalidMeshAndIsNotMisledByAWildVertex) {
    GroundMesh mesh = wheel(8);
    mesh.set_vertex(VertexId{2}, {900'000'000, 0, NAN});
    mesh.set_start(HalfEdgeId{0}, VertexId{77});
    write("a&b;.xml", mesh);
    EXPECT_EQ(nav("view 'a&b;.xml' -o a.svg").exit_code, 0);
    pugi::xml_document svg;
    EXPECT_TRUE(svg.load_string(read("a.svg").c_str()));
    EXPECT_THAT(read("a.svg"), testing::AllOf(HasSubstr("2000 units wide"), HasSubstr("vertex-index: 1 error"),
                                              Not(HasSubstr("nan"))));
    EXPECT_EQ(nav("view 'a&b;.xml' -o a.png").exit_code, 2);
}

TEST_F(View, AStillPictureGivesEachStoreyAPanelAndOutlinesAWholeIsland) {
    GroundMesh mesh;
    add_room(mesh, 0, 0, 1000, 1000);
    add_room(mesh, 1100, 0, 1300, 200, 100);
    write("beside.xml", mesh);
    add_room(mesh, 100, 100, 900, 900, 300);
    add_room(mesh, 200, 200, 800, 800, 600);
    write("stacked.xml", mesh);
    const auto faces_in_each_panel = [&](const std::string& name) {
        EXPECT_EQ(nav("view " + name + " -o a.svg").exit_code, 0);
        pugi::xml_document svg;
        EXPECT_TRUE(svg.load_string(read("a.svg").c_str()));
        std::vector<std::size_t> counts;
        for (const pugi::xpath_node& panel : svg.select_nodes("/svg/svg")) {
            counts.push_back(panel.node().select_nodes("g[@stroke='#94a3b8']/path[@fill]").size());
        }
        const pugi::xml_node outline = svg.select_node("//g[contains(title, 'area of 40000')]/path").node();
        EXPECT_EQ(std::ranges::count(std::string_view{outline.attribute("d").value()}, 'M'), 4) << "its four walls";
        return counts;
    };
    EXPECT_THAT(faces_in_each_panel("beside.xml"), ElementsAre(4));
    EXPECT_THAT(faces_in_each_panel("stacked.xml"), ElementsAre(4, 2, 2));
}

} // namespace navcheck::test
