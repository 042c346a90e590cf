#include "same_reading.hpp"
#include "support/saved_level.hpp"

namespace navcheck::test {
namespace {

std::string paths_on(const std::string& text) {
    std::string outcome = fuzz::compare_xml_paths(Source::from_string(text));
    // Of two lengths, one is read whole and one in halves.
    return outcome == fuzz::compare_xml_paths(Source::from_string(text + ' ')) ? outcome : "the halves differ";
}

} // namespace

TEST(Streaming, KeepsOrdinarySpellingsAndAgreesWithPugixml) {
    std::mt19937 random{3};
    GroundMesh mesh = random_level(random, 40);
    mesh.add_vertex({-123'456'789, 99'999'999, -0.0F});
    const std::string clean = xml_of(mesh);
    ASSERT_GT(clean.size(), 200'000U);
    for (const std::string& text :
         {clean, "\xef\xbb\xbf<?xml version='1.0'?>\n" + clean, replaced(clean, "\n", "\r\n    "),
          replaced(clean, "\n", ""), replaced(clean, "\"", "'"), replaced(clean, "/>", " />"),
          replaced(clean, " edge1StartVert", "\n edge1StartVert"),
          replaced(xml_of(square()), " edge1StartVert", " edge1Connection='-1' edge1StartVert"),
          with_sections(mesh, room_cells(2) + "<a><verts><vert/></verts></a>"),
          replaced(clean, "<mesh3D>", "<a><tris/></a><!-- <verts> --><mesh3D>"),
          replaced(clean, "</verts>", "<!-- --><vert x='1.0' y='&#49;' w='2'/></verts>")}) {
        EXPECT_EQ(paths_on(text), "same") << text.substr(0, 200);
    }
}

TEST(Streaming, ReadsEachByteOfANumberAsPugixmlsPathDoes) {
    for (const std::string value : {"x3fc0a9b1", "-1234567"}) {
        for (std::size_t at = 0; at < value.size(); ++at) {
            for (int byte = 1; byte < 256; ++byte) {
                std::string changed = value;
                changed[at] = static_cast<char>(byte);
                EXPECT_THAT(paths_on(replaced(xml_of(square()), "y=\"0\"", "y=\"0\" z=\"" + changed + "\"")),
                            testing::AnyOf("same", "handed over"))
                    << changed;
            }
        }
    }
}

TEST(Streaming, HandsOverWhenItTookTheWrongList) {
    const std::string decoy = "<verts><vert x='1' y='1'/></verts>";
    for (const std::string& hidden : {"<!--" + decoy + "-->", "<a>" + decoy + "</a>", "<?x " + decoy + "?>"}) {
        const std::string text = replaced(xml_of(square()), "<mesh3D>", "<mesh3D>" + hidden);
        EXPECT_EQ(paths_on(text), "handed over");
        EXPECT_TRUE(document_of(text).mesh == square());
    }
}

TEST(Streaming, TheSecondHalfCountsOnlyIfItIsTheFaces) {
    std::string faces;
    for (int face = 0; face < 300; ++face) {
        faces += "<tri " + std::string{face % 7 == 0 ? "userData='5' " : ""} + "edge0StartVert='0' " +
                 (face % 5 == 0 ? "edge0StartZ='2' edge0Connection='-1' " : "") +
                 "edge1StartVert='1' edge2StartVert='" + std::to_string(face) + "'/>\n";
    }
    const std::string plain = xml_of(square());
    for (const std::string& text :
         {replaced(plain, "</tris>", faces + "</tris>"), replaced(plain, "</tris>", "<!--" + faces + "--></tris>"),
          replaced(plain, "</tris>", "<!-- -->" + faces + "</tris>"),
          replaced(plain, "</tris>", faces + "<!-- -->" + faces.substr(0, faces.find('\n')) + "</tris>"),
          replaced(plain, "</mesh3D>", "</mesh3D><a>" + faces + "</a>"),
          replaced(plain, "<mesh3D>", "<a>" + faces + "</a><mesh3D>")}) {
        EXPECT_EQ(paths_on(text), "same") << text.substr(0, 400);
    }
}

} // namespace navcheck::test
