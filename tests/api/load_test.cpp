#include "support/tool.hpp"

#include <navcheck/load.hpp>
#include <navcheck/run.hpp>

namespace navcheck::test {

using Load = Workspace;

TEST_F(Load, GivesAMeshOnlyWhenItIsValid) {
    GroundMesh mesh = square();
    write("good.xml", mesh);
    mesh.add_vertex({});
    write("bad.xml", mesh);
    const Loaded good = load_file(folder / "good.xml");
    ASSERT_TRUE(good);
    EXPECT_EQ(good.mesh().face_count(), 2U);
    const Loaded bad = load_file(folder / "bad.xml");
    EXPECT_FALSE(bad);
    EXPECT_EQ(bad.mesh().face_count(), 0U);
    EXPECT_EQ(bad.report().findings.at(0).place.line, 8U);
    EXPECT_EQ(bad.document()->mesh.vertex_count(), 5U);
    EXPECT_THAT(labels(load_file(folder / "absent.xml").report()), ElementsAre("io"));
    EXPECT_THAT(labels(load_file(folder).report()), ElementsAre("io"));
    EXPECT_THAT(labels(load_file(folder / "good.xml", {.max_size = 10}).report()), ElementsAre("limit"));
}

TEST_F(Load, SavesInTheFormatThatTheExtensionNames) {
    const Document document = document_of(xml_of(square()));
    const Outcome outcome = run(document);
    EXPECT_EQ(save_outcome(outcome, folder / "a.tok")->bytes, encode(document, Format::tok)->bytes);
    EXPECT_TRUE(load_file(folder / "a.tok").document()->mesh == document.mesh);
    EXPECT_THAT(save_outcome(outcome, folder / "a.pdf").failure().message, HasSubstr("names no format"));
    EXPECT_THAT(save_outcome(outcome, folder / "a.omesh").failure().message, HasSubstr("can be read, but not written"));

    EXPECT_EQ(save_outcome(outcome, folder / "a.tok/b.xml").failure().kind, FailureKind::io);
    EXPECT_THAT(list("."), ElementsAre("a.tok"));
}

TEST_F(Load, AppliesEveryErrorWhateverIsSelected) {
    GroundMesh mesh = mesh_of({{0, 0}, {9, 0}, {0, 9}}, {{{0, 1, 2}}});
    ValidateOptions options{.winding = Winding::counter_clockwise};
    options.rules.disable("all");
    EXPECT_THAT(labels(load({mesh}, options).report()), ElementsAre("face-winding f0"));
}

TEST_F(Load, DoesNotKeepTheCallersBytes) {
    GroundMesh mesh = square();
    mesh.add_vertex({});
    auto text = std::make_unique<std::string>(xml_of(mesh));
    const Loaded loaded = load_bytes(std::as_bytes(std::span{*text}));
    EXPECT_FALSE(load_bytes(std::as_bytes(std::span{*text}), {.max_size = 10}).document());
    text.reset();
    EXPECT_EQ(loaded.report().findings.at(0).place.line, 8U);
    EXPECT_EQ(validate(*loaded.document()).findings.at(0).place.line, 0U);
}

TEST_F(Load, GivesNoLineOnceTheFileHasChanged) {
    GroundMesh mesh = square();
    mesh.add_vertex({});
    write("level.xml", mesh);
    const Source source = *Source::from_file(folder / "level.xml");
    const Document document = *read_document(source);
    write("level.xml", "\n\n" + xml_of(mesh));
    EXPECT_EQ(validate(document).findings.at(0).place.line, 0U);
    EXPECT_THAT(read_document(source).failure().message, HasSubstr("changed"));
}

} // namespace navcheck::test
