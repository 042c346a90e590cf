#include <navcheck/pictures.hpp>
#include <navcheck/report_writer.hpp>
#include <navcheck/rule_context.hpp>
#include <navcheck/run.hpp>

#include "formats/table.hpp"
#include "tools/levels_folder.hpp"

namespace navcheck::test {

using Pipeline = LevelsFolder;

TEST_F(Pipeline, GivesTheCommandsReportsAndVerdict) {
    const std::string path = (folder / "levels/seam.xml").generic_string();
    write("navcheck.toml", "fail-on = 'island'");
    const Outcome outcome = run_file(path, *configured_settings(path));
    EXPECT_EQ(outcome.exit_code, ExitCode::rule_broken);
    EXPECT_EQ(run_file(path).exit_code, ExitCode::success);
    const std::string quoted = "'" + path + "' ";
    for (const std::string_view format : report_formats()) {
        // SARIF and annotations give paths from the working folder.
        const Ran ran =
            nav(quoted + "--format " + std::string{format}, "../empty", std::filesystem::current_path().string());
        EXPECT_EQ(*write_report(format, {&outcome, 1}), ran.out) << format;
    }
    EXPECT_EQ(*draw_html(outcome), nav("view -o - " + quoted).out);
    EXPECT_FALSE(write_report("yaml", {}));
}

TEST_F(Pipeline, RunsEachRuleOnceAndReportsTheCallersOwn) {
    int runs = 0;
    const Links* links = nullptr;
    RunSettings settings{.task = Task::repair};
    settings.validation.rules.add({.name = "own", .remedy = "Paint it blue.", .check = [&](RuleContext& context) {
                                       ++runs;
                                       links = &context.links();
                                       context.report(FaceId{0}, "not blue");
                                   }});
    GroundMesh mesh = square();
    reverse_face(mesh, FaceId{1});
    const Outcome repaired = run(Source::from_string(xml_of(mesh)), settings);
    EXPECT_TRUE(document_of(encode_outcome(repaired, Format::navbin, settings)->bytes).mesh == square());
    EXPECT_EQ(runs, 1);
    for (const std::string& text :
         {*write_report("text", {&repaired, 1}), *write_report("sarif", {&repaired, 1}), *draw_html(repaired)}) {
        EXPECT_THAT(text, HasSubstr("Paint it blue."));
    }
    settings.task = Task::load;
    const Outcome again = run_again(repaired, settings);
    EXPECT_EQ(again.document(), repaired.document());
    EXPECT_EQ(links->twins().data(), repaired.mesh().arrays().twins.data());
}

TEST_F(Pipeline, HandsOutAndSavesOnlyWhatPassedEveryGate) {
    GroundMesh mesh = square();
    reverse_face(mesh, FaceId{1});
    RunSettings settings;
    EXPECT_FALSE(set_option(settings, "select", "island"));
    EXPECT_TRUE(set_option(settings, "select", "errors,nonsense"));
    const Outcome unproven = run(Document{mesh}, settings);
    EXPECT_EQ(unproven.exit_code, ExitCode::success);
    EXPECT_EQ(unproven.mesh().face_count(), 0U);
    EXPECT_FALSE(save_outcome(unproven, folder / "a.tok"));
    EXPECT_FALSE(save_outcome(unproven, folder / "a.navbin", {}, {.force = true}));
    EXPECT_TRUE(save_outcome(unproven, folder / "a.tok", {}, {.force = true}));
    EXPECT_THAT(list("."), ElementsAre("a.tok", "levels"));
    settings.task = Task::load;
    EXPECT_EQ(run_again(unproven, settings).exit_code, ExitCode::rule_broken);
}

TEST_F(Pipeline, AnInputThatCannotBeReadIsAnOutcomeToo) {
    const Outcome absent = run_file(folder / "absent.xml");
    EXPECT_EQ(absent.exit_code, ExitCode::trouble);
    EXPECT_THAT(labels(absent.report), ElementsAre("io"));
    EXPECT_FALSE(draw_svg(absent));
    EXPECT_FALSE(encode_outcome(absent, Format::xml, {}, true));
    EXPECT_EQ(run_again(absent, {}).exit_code, ExitCode::trouble);
    EXPECT_TRUE(run(Source::from_string("<settings/>")).not_a_mesh);
    EXPECT_FALSE(Baseline::read(folder / "levels/seam.xml"));
    EXPECT_FALSE(configured_settings("a.xml", folder / "levels/seam.xml"));
}

TEST_F(Pipeline, EveryFormatDoesWhatItsRowSays) {
    const Outcome outcome = run(Document{square()});
    const std::string help = nav("convert --help").out;
    for (const FormatRow& row : format_rows()) {
        EXPECT_EQ(format_named(row.name), row.format);
        EXPECT_THAT(help, HasSubstr(std::string{row.name}));
        const Result<Encoded> encoded = encode_outcome(outcome, row.format);
        EXPECT_EQ(static_cast<bool>(encoded), row.is_written()) << row.name;
        if (encoded) {
            const Outcome back = run(Source::from_string(encoded->bytes));
            EXPECT_EQ(back.document()->format, row.format);
            EXPECT_EQ(measure(*back.document()).area, 10000);
        }
    }
}

} // namespace navcheck::test
