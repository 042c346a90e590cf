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

} // namespace navcheck::test
