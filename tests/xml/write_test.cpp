#include "navmesh/mesh_info.hpp"
#include "support/saved_level.hpp"
#include "support/tool.hpp"
#include "xml/xml.hpp"

#include <navcheck/sections.hpp>

#include <bit>

namespace navcheck::test {
namespace {

using namespace std::string_literals;

/// One face, with every attribute in the given type, laid out by hand.
std::string tok_of_type(char type, int size, int far) {
    const auto value = [&](int number) {
        std::string bytes = type == 1 ? std::to_string(number) + '\0' : "";
        for (int i = 0; i < size; ++i) {
            bytes += static_cast<char>(number >> (8 * i));
        }
        return bytes;
    };
    std::string tok = "mesh\0mesh3D\0verts\0vert\0tris\0tri\0\0"s;
    for (const char* name : {"x", "y", "edge0StartVert", "edge1StartVert", "edge2StartVert"}) {
        tok += type + std::string{name} + '\0';
    }
    tok += "\0\1\0\2\0\3\0"s;
    for (const auto& [x, y] : {std::pair{0, 0}, std::pair{0, far}, std::pair{far, 0}}) {
        tok += "\4\1" + value(x) + "\2" + value(y) + "\0\0"s;
    }
    return tok + "\0\5\0\6\3"s + value(0) + "\4" + value(1) + "\5" + value(2) + "\0\0\0\0\0"s;
}

std::string why_not(const Result<std::string>& written) {
    return written ? "it was written" : written.failure().message;
}

Names broken_references(const std::string& sections) {
    Names messages;
    for (const Finding& finding : validate(document_of(with_sections(square(), sections))).findings) {
        messages.push_back(finding.message);
    }
    return messages;
}

using TokFile = Workspace;

} // namespace

TEST(ReadTok, ReadsAllSevenTypes) {
    for (const auto& [type, size, far] : std::vector<std::tuple<char, int, int>>{
             {1, 0, -70000}, {2, 4, -70000}, {3, 2, -300}, {4, 1, -128}, {5, 4, 70000}, {6, 2, 65535}, {7, 1, 255}}) {
        EXPECT_TRUE(document_of(tok_of_type(type, size, far)).mesh ==
                    mesh_of({{0, 0}, {0, far}, {far, 0}}, {{{0, 1, 2}}}))
            << int{type};
    }
    EXPECT_THAT(errors_of(document_of(tok_of_type(5, 4, -1)).mesh),
                ElementsAre("coordinate-range v1", "coordinate-range v2"));
}

TEST(ReadTok, TakesTheAttributesOfALongRunInAnyOrder) {
    std::string tok = "mesh\0mesh3D\0verts\0vert\0tris\0\0\4x\0\7y\0\1z\0\3x\0\0\1\0\2\0\3\0"s;
    GroundMesh expected;
    // Tokens 1 and 4 are both x, and each value looks like a token.
    for (int round = 0; round < 50; ++round) {
        std::array attributes{round % 2 == 0 ? "\1\2"s : "\4\2\0"s, "\2\3"s, "\3-4\0"s};
        std::ranges::sort(attributes);
        do {
            tok += "\4" + attributes[0] + attributes[1] + attributes[2] + "\0\0\4\2\1\1\xff\0\0"s;
            expected.add_vertex({2, 3, -4});
            expected.add_vertex({-1, 1, 0});
        } while (std::next_permutation(attributes.begin(), attributes.end()));
    }
    tok += "\0\5\0\0\0\0"s;
    EXPECT_TRUE(document_of(tok).mesh == expected);
    EXPECT_THAT(read_text(replaced(tok, "\1\2\2\3", "\1\2\2\3\4\2\2")).failure().message, HasSubstr("repeated"));
}

TEST_F(TokFile, IsReadWholeThroughASmallWindow) {
    const std::string note = "<note a=\"" + std::string(200'000, 'a') + "\" b=\"" + std::string(70'000, 'b') + "\"/>";
    const std::string tok = *write_tok(document_of(with_sections(wheel(20'000, 900'000), note)));
    write("wheel.tok", tok);
    const Result<Document> document = read_tok(*Source::from_file(folder / "wheel.tok"));
    ASSERT_TRUE(document);
    EXPECT_TRUE(*write_tok(*document) == tok);
}

TEST(ReadTok, ErrorsAndFindingsCarryTheOffset) {
    const std::string tok = tok_of_type(4, 1, 9);
    const std::size_t face = tok.rfind("\6\3");
    EXPECT_EQ(read_text(replaced(tok, "\6\3", "\x09\3")).failure().place.offset, face);
    EXPECT_EQ(read_text(replaced(tok, "\6\3", "\6\x09")).failure().place.offset, face + 1);
    EXPECT_EQ(read_text(tok + "x").failure().place.offset, tok.size());
    EXPECT_THAT(read_text(tok_of_type(8, 1, 9)).failure().message, HasSubstr("type 8"));
    EXPECT_THAT(read_text(replaced(tok, "\6\3", "\xff\3")).failure().message, HasSubstr("raw block"));
    const Finding finding = validate(document_of(tok), {.winding = Winding::counter_clockwise}).findings.at(0);
    EXPECT_EQ(finding.place, (Place{.offset = face}));
    EXPECT_EQ(finding.position, (Point{3, 3, 0}));
    EXPECT_TRUE(read_text("other\0\0\0\1\0\0"s).failure().not_a_mesh);
    EXPECT_FALSE(read_text("other\0\0\0\1\0"s).failure().not_a_mesh);
}

TEST(ReadTok, EveryTruncationIsAnError) {
    const std::string tok = *write_tok(document_of(with_sections(square(), room_cells(1) + jump("0:1,1", "0:9,9"))));
    for (std::size_t size = 1; size < tok.size(); ++size) {
        const Result<Document> document = read_tok(Source::from_string(tok.substr(0, size)));
        ASSERT_FALSE(document);
        EXPECT_THAT(document.failure().message, HasSubstr("truncated"));
    }
}

TEST(Write, UsesTheEnginesSpellingAndLosesNothing) {
    const Document document = document_of(R"(<mesh v='007'><extra a='x&#10;"&lt;'><leaf/></extra><mesh3D><tris>
        <tri edge2Connection='1' edge1Connection='-1' edge0StartVert='0' edge1StartVert='1.0' edge2StartVert='2' mine='a'/>
        <tri edge0StartVert='0' edge1StartVert='2' edge2StartVert='3' edge0StartZ='0' userData='0' surfaceType='+2'/></tris>
        <verts><vert x='0' y='0' z='0'/><vert x='0' y='9' z='-0.0' w='1'/><vert y='9' x='9' z='1.5'/><vert x='9' y='0' z='x41000000'/></verts>
        </mesh3D></mesh>)");
    const std::string expected =
        "<mesh v=\"007\">\n\t<mesh3D>\n\t\t<verts>\n"
        "\t\t\t<vert x=\"0\" y=\"0\"/>\n\t\t\t<vert x=\"0\" y=\"9\" z=\"x80000000\" w=\"1\"/>\n"
        "\t\t\t<vert x=\"9\" y=\"9\" z=\"x3fc00000\"/>\n\t\t\t<vert x=\"9\" y=\"0\" "
        "z=\"8\"/>\n\t\t</verts>\n\t\t<tris>\n"
        "\t\t\t<tri edge0StartVert=\"0\" edge1StartVert=\"1\" edge2StartVert=\"2\" mine=\"a\"/>\n"
        "\t\t\t<tri surfaceType=\"2\" userData=\"0\" edge0StartVert=\"0\" edge0StartZ=\"0\" edge0Connection=\"0\" "
        "edge1StartVert=\"2\" edge2StartVert=\"3\"/>\n\t\t</tris>\n\t</mesh3D>\n"
        "\t<extra a=\"x&#10;&quot;&lt;\">\n\t\t<leaf/>\n\t</extra>\n</mesh>\n";
    EXPECT_EQ(*write_xml(document), expected);
    EXPECT_EQ(*write_xml(document_of(*write_tok(document))), expected);
}

TEST(Write, PicksTheNarrowestSignedType) {
    EXPECT_EQ(*write_tok(document_of(tok_of_type(2, 4, 127))), tok_of_type(4, 1, 127));
    EXPECT_THAT(*write_tok(document_of(tok_of_type(7, 1, 128))), HasSubstr("\3x\0\3y\0\4edge0"s));
}

TEST(Write, KeepsARawBlockUnderItsOwnTables) {
    std::string tok = tok_of_type(2, 4, 9);
    tok.back() = '\xff';
    tok += "\1\0\2"s;
    const Document document = document_of(tok);
    EXPECT_THAT(labels(validate(document)), ElementsAre("unread-data"));
    EXPECT_EQ(*write_tok(document), tok);
    EXPECT_THAT(why_not(write_xml(document)), HasSubstr("raw block"));
}

TEST(Write, RefusesByNameWhatAFormatCannotHold) {
    const auto with = [](const std::string& sections) { return document_of(with_sections(square(), sections)); };
    EXPECT_THAT(*write_xml(with("<note>a &amp; b\r\nc</note>")), HasSubstr("\t<note>a &amp; b\nc</note>\n"));
    EXPECT_THAT(why_not(write_tok(with("<note>text</note>"))), HasSubstr("text content of <note>"));
    EXPECT_THAT(why_not(write_xml(with("<note>text<b/></note>"))), HasSubstr("text content"));
    EXPECT_THAT(why_not(write_xml(with("<note a='&#1;'/>"))), HasSubstr("control"));
    std::string many;
    for (int i = 0; i < 248; ++i) {
        many += "<e" + std::to_string(i) + "/>";
    }
    EXPECT_TRUE(read_text(*write_tok(with(many))));
    EXPECT_THAT(why_not(write_tok(with(many + "<last/>"))), HasSubstr("last is one more"));
    EXPECT_THAT(why_not(write_xml(document_of(replaced(xml_of(square()), "x=\"100", "x=\"10000000000")))),
                HasSubstr("x=\"10000000000\" is too big"));
}

RC_GTEST_PROP(Write, BothFormsKeepTheMeshAndItsErrors, ()) {
    std::mt19937 random = seeded();
    GroundMesh level = random_level(random);
    level.set_vertex(VertexId{0}, {0, 0, std::bit_cast<float>(static_cast<std::uint32_t>(random()))});
    RC_ASSERT(document_of(*write_xml(document_of(*write_tok({level})))).mesh == level);
    for (const GroundMesh& mesh : {shuffled(level, random), random_soup(random), random_soup(random)}) {
        const Document original = document_of(with_sections(mesh, room_cells(1)));
        const std::string tok = *write_tok(original);
        const Document back = document_of(*write_xml(document_of(tok)));
        RC_ASSERT(*write_tok(document_of(tok)) == tok);
        RC_ASSERT(*write_xml(back) == *write_xml(original));
        RC_ASSERT(errors_of(back.mesh) == errors_of(mesh));
    }
}

TEST(Sections, CanBeReadByNameAndMeaning) {
    const Document document =
        document_of(with_sections(square(), room_cells(1) + jump("0:1,2", "0:90,80") + "<a><spawn team='red'/></a>"));
    EXPECT_EQ(positions(document).size(), 2U);
    const OffMeshConnection link = off_mesh_connections(document).at(0);
    EXPECT_EQ(link.from, (Position{CellId{0}, 1, 2}));
    EXPECT_EQ(link.to, (Position{CellId{0}, 90, 80}));
    EXPECT_EQ(link.penalty, 7);
    EXPECT_EQ(document.tree[document.tree.find_all("spawn").at(0)].attribute("team"), "red");
    EXPECT_THAT(measure(document).sections, ElementsAre("mappingTo2D", "offMeshConnections", "a"));
}

TEST(BrokenReference, FindsEachKind) {
    EXPECT_THAT(broken_references(room_cells(1) + jump("0:0,0", "0:100,50")), IsEmpty());
    EXPECT_THAT(broken_references(room_cells(1) + jump("1:0,0", "0:50,101")),
                ElementsAre(HasSubstr("cell 1, which does not"), HasSubstr("outside cell 0")));
    EXPECT_THAT(broken_references(room_cells(1) + jump("0:0,0", "here")), ElementsAre(HasSubstr("cell:x,y")));
    EXPECT_THAT(broken_references(room_cells(1, 1)), ElementsAre(HasSubstr("names no vertex")));
    EXPECT_THAT(broken_references(replaced(room_cells(1), "'3'", "'3' connection='1'")),
                ElementsAre(HasSubstr("names no cell")));
    EXPECT_THAT(broken_references(room_cells(1) + replaced(jump("0:0,0", "0:1,1"), "to='1'", "to='2'")),
                ElementsAre(HasSubstr("names no end point")));
    EXPECT_THAT(broken_references(replaced(room_cells(1, 9), "<poly>", "<vert/><poly>") + jump("7:0,0", "0:500,1")),
                IsEmpty());
}

TEST(BrokenReference, JudgesEveryPointOfACellWithCornersInLine) {
    const GroundMesh mesh = mesh_of({{2, 0}, {1, 0}, {0, 0}, {0, 2}, {0, 4}, {2, 4}, {4, 2}, {4, 0}}, {});
    const std::string cell = replaced(room_cells(2), "</poly><poly>", "");
    for (int x = -2; x < 7; ++x) {
        for (int y = -2; y < 7; ++y) {
            const bool inside = x >= 0 && y >= 0 && x <= 4 && y <= 4 && x + y <= 6;
            const std::string anchor = "<anchor position='0:" + std::to_string(x) + "," + std::to_string(y) + "'/>";
            EXPECT_EQ(validate(document_of(with_sections(mesh, cell + anchor))).count("broken-reference"),
                      inside ? 0U : 1U)
                << anchor;
        }
    }
}

} // namespace navcheck::test
