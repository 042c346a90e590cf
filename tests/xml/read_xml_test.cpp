#include "support/meshes.hpp"

#include <bit>
#include <cmath>

namespace navcheck::test {
namespace {

std::string square_with(const std::string& from, const std::string& to) {
    return replaced(xml_of(square()), from, to);
}

/// The square with the second vertex, on line 5, spelt another way.
std::string with_vertex(const std::string& attributes) {
    return square_with(R"(x="0" y="100")", attributes);
}

std::string as_utf16(const std::string& text, bool big_endian, bool bom) {
    std::string wide = !bom ? "" : big_endian ? "\xfe\xff" : "\xff\xfe";
    for (const char c : text) {
        wide += big_endian ? std::string{'\0', c} : std::string{c, '\0'};
    }
    return wide;
}

void expect_refusal(const std::string& text, FailureKind kind, unsigned line, const std::string& words) {
    SCOPED_TRACE(words);
    const Result<Document> document = read_text(text);
    ASSERT_FALSE(document);
    EXPECT_EQ(to_string(document.failure().kind), to_string(kind));
    EXPECT_EQ(document.failure().place.line, line);
    EXPECT_THAT(document.failure().message, HasSubstr(words));
}

std::string nested(int depth) {
    std::string open;
    std::string close;
    for (int i = 1; i < depth; ++i) {
        open += "<a>";
        close += "</a>";
    }
    return square_with("</mesh>", open + close + "</mesh>");
}

} // namespace

TEST(ReadXml, EveryOrdinarySpellingGivesTheSameMesh) {
    const std::string clean = xml_of(square());
    const std::string verts = clean.substr(clean.find("<verts>"), clean.find("<tris>") - clean.find("<verts>"));
    for (const std::string& text : {"<?xml version=\"1.0\"?>\n" + clean,
                                    "\n\n<?xml version=\"1.0\" encoding=\"utf-16\"?>" + clean,
                                    "\xef\xbb\xbf" + clean,
                                    as_utf16(clean, false, true),
                                    as_utf16(clean, true, true),
                                    as_utf16(clean, false, false),
                                    as_utf16(clean, true, false),
                                    "<!-- caf\xe9 -->" + clean,
                                    square_with("\n", "\r\n"),
                                    square_with("\n", "\r"),
                                    square_with("\n", ""),
                                    square_with("\n", "<!-- <vert x='1' y='1'/> --><?tool x?>"),
                                    "<!DOCTYPE mesh [<!ENTITY a \"<b><b>\">]>" + clean,
                                    square_with("\"", "'"),
                                    with_vertex(R"(y="100" x="0")"),
                                    square_with(R"(y="0"/>)", R"(y="0"></vert>)"),
                                    square_with("<vert ", "<vert xmlns='urn:a' "),
                                    with_vertex(R"(x="&#48;" y="1&#x30;0")"),
                                    with_vertex("x = \" -0 \"\n y=\"+0100\" z=\"0e5\""),
                                    square_with("<mesh3D>", "<notes a='1'/><mesh3D>"),
                                    replaced(square_with(verts, ""), "</mesh3D>", verts + "</mesh3D>"),
                                    square_with("edge1StartVert", "edge1Connection='-1' edge1StartVert")}) {
        SCOPED_TRACE(text);
        const Document document = document_of(text);
        EXPECT_TRUE(document.mesh == square());
        EXPECT_THAT(labels(validate(document)), IsEmpty());
    }
}

TEST(ReadXml, ReadsHeightsExactly) {
    const auto height = [](const std::string& text) {
        return document_of(with_vertex("x='0' y='100' z='" + text + "'")).mesh.vertex(VertexId{1}).z;
    };
    EXPECT_EQ(height("x3fc00000"), 1.5F);
    EXPECT_EQ(height("x3FC00000"), 1.5F);
    EXPECT_EQ(std::bit_cast<std::uint32_t>(height("x1")), 1U);
    EXPECT_EQ(height("-.1"), -0.1F);
    EXPECT_EQ(height("+15E-1"), 1.5F);
    EXPECT_EQ(height("1e-999"), 0);
    for (const char* text : {"nan", "-NaN", "-nan(ind)", "1.#QNAN", "-1.#IND00", "x7fc00000"}) {
        EXPECT_TRUE(std::isnan(height(text))) << text;
    }
    for (const char* text : {"inf", "-Infinity", "1.#INF", "1e39", "1e99999999999999999999", "\xe2\x88\x9e"}) {
        EXPECT_TRUE(std::isinf(height(text))) << text;
    }
}

TEST(ReadXml, ReadsWholeDecimalsAndWarnsOnce) {
    const Document document = document_of(with_vertex(R"(x="0.0" y="0.01e4")"));
    EXPECT_TRUE(document.mesh == square());
    const Report report = validate(document);
    ASSERT_THAT(labels(report), ElementsAre("number-spelling"));
    EXPECT_EQ(report.findings[0].place.line, 5U);
    EXPECT_THAT(report.findings[0].detail, HasSubstr("2 such values"));
}

TEST(ReadXml, NeverWrapsABigNumber) {
    for (const std::string big : {"4294967396", "-18446744073709551516", "1e400"}) {
        EXPECT_THAT(errors_of(document_of(with_vertex("x='0' y='" + big + "'")).mesh),
                    ElementsAre("coordinate-range v1"));
    }
    EXPECT_THAT(errors_of(document_of(square_with("Connection=\"0", "Connection=\"4294967295")).mesh),
                ElementsAre("connection-target f1e0"));
    EXPECT_THAT(errors_of(document_of(square_with("Vert=\"3", "Vert=\"4294967299")).mesh),
                ElementsAre("orphan-vertex v3", "vertex-index f1e2"));
    expect_refusal(square_with("<tri ", "<tri userData='4294967296' "), FailureKind::bad_value, 10, "32-bit");
}

TEST(ReadXml, RefusesValuesThatAreNotTheNumberWanted) {
    for (const auto& [value, words] :
         std::vector<std::pair<std::string, std::string>>{{"y='100.5'", "fraction"},
                                                          {"y='100.00000000000000000001'", "fraction"},
                                                          {"y='1,000'", "comma"},
                                                          {"y='100cm'", "100cm"},
                                                          {"y=' '", "empty"},
                                                          {"y='0x64'", "other characters"},
                                                          {"y='nan'", "not a number"},
                                                          {"y='1 0'", "other characters"},
                                                          {"y='--1'", "not a number"},
                                                          {"y='0' z='x123456789'", "not a number"},
                                                          {"y='0' z='x'", "not a number"},
                                                          {"y='0' z='1.5f'", "other characters"},
                                                          {"y='0' z='1e'", "other"}}) {
        expect_refusal(with_vertex("x='0' " + value), FailureKind::bad_value, 5, words);
    }
    expect_refusal(with_vertex("x='0'\r\n\r y=''"), FailureKind::bad_value, 7, "vertex 1");
}

TEST(ReadXml, RefusesAWrongStructure) {
    using enum FailureKind;
    expect_refusal(with_vertex("x='0'"), structure, 5, "no y");
    expect_refusal(with_vertex("x='0' Y='1'"), structure, 5, "must be y");
    expect_refusal(square_with("tris>", "Tris>"), structure, 9, "must be <tris>");
    expect_refusal(square_with("mesh>", "Mesh>"), structure, 1, "must be <mesh>");
    expect_refusal(square_with("</verts>", "<point/></verts>"), structure, 8, "<point>");
    expect_refusal(square_with("</verts>", "\r\n\r\nhello</verts>"), structure, 10, "hello");
    expect_refusal(square_with("</verts>", "</verts><vert x='1' y='1'/>"), structure, 8, "belongs in <verts>");
    expect_refusal(square_with("</mesh>", "<mesh3D/></mesh>"), structure, 14, "second <mesh3D>");
    expect_refusal("<mesh><mesh3D><verts/></mesh3D></mesh>", structure, 1, "no <tris>");
    expect_refusal("<mesh/>", structure, 1, "no <mesh3D>");
    expect_refusal("<mesh>\n<polygon/></mesh>", unsupported, 2, "legacy");
    expect_refusal("<pathfindPreprocess/>", structure, 1, "preprocess data");
}

TEST(ReadXml, RefusesDamagedFilesByName) {
    using enum FailureKind;
    const std::string clean = xml_of(square());
    expect_refusal("", syntax, 0, "empty");
    expect_refusal(" \n", syntax, 0, "empty");
    expect_refusal(with_vertex("x='0' y='1' y='1'"), syntax, 5, "repeated");
    expect_refusal(square_with("<mesh>", "<mesh a='1' b='' a='2'>"), syntax, 1, "repeated");
    expect_refusal(clean + clean, syntax, 15, "second root");
    expect_refusal(clean + "x", syntax, 15, "outside the root");
    expect_refusal(clean + '\0' + "more", syntax, 15, "NUL");
    expect_refusal(with_vertex("x='0' y='1&#0;2'"), syntax, 5, "NUL");
    expect_refusal(with_vertex("x='0' y='&big;'"), unsupported, 5, "&big;");
    expect_refusal(square_with(R"(x="0" y="100"/>)", R"(x="0" y="100">)"), syntax, 5, "<vert> is not closed");
    expect_refusal(square_with("</verts>", "</vets>"), syntax, 8, "</vets> closes nothing");
    expect_refusal(square_with("<tris>\n", "<tris>\n<<<<<<< ours\n"), syntax, 10, "conflict");
    expect_refusal(square_with("<tris>\n", "<tris>\n=======\n"), syntax, 10, "conflict");
    expect_refusal("version https://git-lfs.github.com/spec/v1\n", unsupported, 0, "LFS");
    expect_refusal("PK\x03\x04", unsupported, 0, "zip");
    expect_refusal("<?xml version='1.0' encoding='Shift_JIS'?><!--\x82\xa0-->" + clean, unsupported, 1, "shift_jis");
    expect_refusal(as_utf16(with_vertex("x='0' y='a'"), true, true), bad_value, 5, "not a number");
}

TEST(ReadXml, EveryTruncationIsNamed) {
    const std::string clean = xml_of(square());
    for (std::size_t size = 1; size + 1 < clean.size(); ++size) {
        const Result<Document> document = read_text(clean.substr(0, size));
        ASSERT_FALSE(document) << size;
        EXPECT_THAT(document.failure().message, HasSubstr("truncated")) << size;
    }
}

TEST(ReadXml, NestsExactlyToTheLimit) {
    EXPECT_TRUE(read_text(nested(64)));
    expect_refusal(nested(65), FailureKind::limit, 14, "64");
    expect_refusal(nested(200'000), FailureKind::limit, 14, "64");
}

TEST(ReadXml, CountsColumnsInCharactersAndKeepsExcerptsShort) {
    GroundMesh mesh = wheel(500);
    mesh.add_vertex({7, 7});
    const std::string text = "<!--\xc3\xa9-->" + replaced(xml_of(mesh), "\n", "");
    const Report report = validate(document_of(text), {RuleSet::errors()});
    ASSERT_EQ(report.findings.size(), 1U);
    const Place& place = report.findings[0].place;
    EXPECT_EQ(place.column, text.find(R"(<vert x="7" y="7")"));
    EXPECT_EQ(place.excerpt, R"(...<vert x="7" y="7"/>...)");
}

RC_GTEST_PROP(ReadXml, ReadsBackAnyMesh, ()) {
    std::mt19937 random = seeded();
    for (const GroundMesh& mesh : {random_level(random), random_soup(random)}) {
        RC_ASSERT(document_of(xml_of(mesh)).mesh == mesh);
    }
}

} // namespace navcheck::test
