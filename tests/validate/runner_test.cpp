#include "support/meshes.hpp"

#include <navcheck/profile.hpp>
#include <navcheck/rule_context.hpp>

namespace navcheck::test {
namespace {

Names hints_of(const GroundMesh& mesh) {
    Names ids;
    for (const Hint& hint : validate({mesh}).hints) {
        ids.push_back(hint.id);
    }
    return ids;
}

} // namespace

TEST(RuleSet, RunsARuleOfTheCallersOwn) {
    ValidateOptions options;
    const Rule rule{.name = "needs-surface", .severity = Severity::error, .check = [](RuleContext& context) {
                        EXPECT_FALSE(context.triangle(FaceId{77}));
                        EXPECT_FALSE(context.vertex(VertexId{77}));
                        context.report(FaceId{1}, "no surface type");
                    }};
    ASSERT_TRUE(options.rules.add(rule));
    EXPECT_FALSE(options.rules.add(rule));
    const Report report = validate(document_of(xml_of(square())), options);
    ASSERT_THAT(labels(report), ElementsAre("needs-surface f1"));
    EXPECT_EQ(report.status, Status::invalid);
    EXPECT_EQ(report.findings[0].place.line, 11U);
    EXPECT_TRUE(options.rules.disable("needs-surface"));
    EXPECT_FALSE(options.rules.disable("no-such-rule"));
    EXPECT_EQ(validate({square()}, options).status, Status::valid);
}

TEST(Engine, KeepsTheFirstFindingsInTheFileWhateverOrderTheyComeIn) {
    ValidateOptions options{.rules = RuleSet::errors(), .max_findings = 2};
    options.rules.add({.name = "backwards", .check = [](RuleContext& context) {
                           for (int face = 19; face >= 0; --face) {
                               context.report(FaceId(face), "here");
                           }
                       }});
    const Report report = validate({wheel(20)}, options);
    EXPECT_THAT(labels(report), ElementsAre("backwards f0", "backwards f1"));
    EXPECT_EQ(report.count("backwards"), 20U);
}

TEST(Engine, DescribesOnlyWhatMayBeShown) {
    int described = 0;
    ValidateOptions options{.max_findings = 3};
    options.rules.add({.name = "all-faces", .check = [&](RuleContext& context) {
                           for (const FaceId face : context.mesh().face_ids()) {
                               context.report(face, [&] { return Remark{std::to_string(++described)}; });
                           }
                       }});
    EXPECT_EQ(validate({wheel(200)}, options).count("all-faces"), 200U);
    EXPECT_LE(described, 6);
}

TEST(Warnings, UnknownAttributeSuggestsTheNearestNameOnce) {
    const Report report =
        validate(document_of(replaced(xml_of(square()), "<tri ", "<tri surfacetyp='1' colour='red' ")));
    ASSERT_EQ(report.count("unknown-attribute"), 2U);
    EXPECT_THAT(report.findings[0].message, Not(HasSubstr("did you mean")));
    EXPECT_THAT(report.findings[1].message, HasSubstr("did you mean surfaceType?"));
    EXPECT_EQ(report.findings[1].place.line, 10U);
}

TEST(Warnings, ConnectionOrderIsOneForTheFile) {
    std::mt19937 random{1};
    EXPECT_THAT(labels(run_rule(shuffled(wheel(30), random), "connection-order")), ElementsAre("connection-order"));
    EXPECT_THAT(labels(run_rule(wheel(30), "connection-order")), IsEmpty());
}

TEST(Warnings, EngineSpellingListsWhatItSaw) {
    ValidateOptions options;
    options.rules.enable("engine-spelling");
    const std::string clean = xml_of(square());
    EXPECT_THAT(labels(validate(document_of(clean), options)), IsEmpty());
    const Report report = validate(document_of("\xef\xbb\xbf<!DOCTYPE mesh><!-- -->" + clean), options);
    EXPECT_THAT(report.findings.at(0).message, HasSubstr("a byte-order mark, a DOCTYPE, comments"));
}

TEST(Hints, NameTheOneCause) {
    GroundMesh reversed = wheel(6);
    GroundMesh from_one = wheel(6);
    GroundMesh loose = wheel(6);
    GroundMesh on_its_side = wheel(6);
    for (const FaceId face : reversed.face_ids()) {
        reverse_face(reversed, face);
    }
    for (const HalfEdgeId edge : loose.half_edge_ids()) {
        from_one.set_start(edge, VertexId{from_one.start(edge).index() + 1});
        loose.set_connection(edge, {});
    }
    for (const VertexId id : on_its_side.vertex_ids()) {
        const Vertex at = on_its_side.vertex(id);
        on_its_side.set_vertex(id, {at.x, 0, static_cast<float>(at.y)});
    }
    const GroundMesh box = connected(mesh_of(
        {{0, 0}, {0, 99}, {99, 99}, {99, 0}, {0, 0, 99}, {0, 99, 99}, {99, 99, 99}, {99, 0, 99}}, {{{4, 5, 6}},
                                                                                                   {{4, 6, 7}},
                                                                                                   {{0, 2, 1}},
                                                                                                   {{0, 3, 2}},
                                                                                                   {{0, 1, 5}},
                                                                                                   {{0, 5, 4}},
                                                                                                   {{1, 2, 6}},
                                                                                                   {{1, 6, 5}},
                                                                                                   {{2, 3, 7}},
                                                                                                   {{2, 7, 6}},
                                                                                                   {{3, 0, 4}},
                                                                                                   {{3, 4, 7}}}));
    EXPECT_THAT(hints_of(reversed), ElementsAre("all-reversed"));
    EXPECT_THAT(hints_of(from_one), ElementsAre("one-based-indices"));
    EXPECT_THAT(hints_of(loose), ElementsAre("no-connections"));
    EXPECT_THAT(hints_of(on_its_side), ElementsAre("wrong-up-axis"));
    EXPECT_THAT(hints_of(box), ElementsAre("solid-geometry"));
}

TEST(Hints, StayQuietAboutSingleFaults) {
    GroundMesh mesh = wheel(6);
    reverse_face(mesh, FaceId{2});
    EXPECT_THAT(hints_of(mesh), IsEmpty());
    EXPECT_THAT(hints_of(mesh_of({{0, 0}, {0, 9}, {9, 9}, {0, -9}, {-9, -9}}, {{{0, 1, 2}}, {{0, 3, 4}}})), IsEmpty());
}

TEST(Profiles, PathEnginesGatesAreItsErrors) {
    for (const Rule& rule : pathengine_profile().rules) {
        EXPECT_EQ(pathengine_profile().is_gate(rule.name), rule.severity == Severity::error) << rule.name;
    }
}

TEST(Profiles, AnotherEnginesErrorBindsOnlyThoseWhoChooseIt) {
    const std::vector<Rule> rules{{.name = "zero-area"},
                                  {.name = "one-face", .severity = Severity::error, .check = [](RuleContext& context) {
                                       if (context.mesh().face_count() > 1) {
                                           context.report(FaceId{1}, "one too many");
                                       }
                                   }}};
    const EngineProfile other{"other", rules, {{"one-face"}}};
    GroundMesh mesh = square();
    EXPECT_TRUE(load({mesh}));
    mesh.add_vertex({});
    ValidateOptions options{RuleSet{other}};
    EXPECT_TRUE(options.rules.is_on("zero-area"));
    EXPECT_THAT(labels(validate({mesh}, options)), ElementsAre("one-face f1"));
    options.rules.disable("one-face");
    EXPECT_THAT(validate({mesh}, options).errors_off, ElementsAre("one-face"));
    EXPECT_THAT(labels(load({mesh}, options).report()),
                testing::UnorderedElementsAre("one-face f1", "orphan-vertex v4"));
}

} // namespace navcheck::test
