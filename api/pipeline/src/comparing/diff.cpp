#include <navcheck/diff.hpp>

#include "base/say.hpp"
#include "base/text.hpp"
#include "compare/differences.hpp"
#include "comparing/fit_to_level.hpp"
#include "comparing/longer_routes.hpp"
#include "comparing/patch_remarks.hpp"
#include "comparing/surface_names.hpp"
#include "comparing/tile_scraps.hpp"
#include "engine_choice.hpp"
#include "idle_options.hpp"
#include "navmesh/refusal.hpp"
#include "validate/analysis.hpp"

#include <fmt/ranges.h>

namespace navcheck {
namespace {

constexpr double usual_diff_tolerance = 2;

RuleSet only_diff_rules(const RuleSet& chosen) {
    RuleSet rules;
    rules.disable("all");
    for (const std::string_view rule : diff_rules) {
        if (chosen.is_on(rule)) {
            rules.enable(rule);
        }
    }
    if (std::ranges::none_of(diff_rules, [&](std::string_view rule) { return rules.is_on(rule); })) {
        refuse(FailureKind::bad_value, "none of the rules of a diff is selected: they are {}",
               fmt::to_string(fmt::join(diff_rules, ", ")));
    }
    return rules;
}

class Comparison {
public:
    Comparison(const Outcome& older, const Outcome& newer, const RunSettings& settings)
        : settings_(settings), rules_(only_diff_rules(settings.validation.rules)),
          older_(*older.linked, repair_of(older)), newer_(*newer.linked, repair_of(newer)), walls_(*newer.linked),
          outcome_{.path = newer.path,
                   .rules = rules_,
                   .linked = newer.linked,
                   .units = newer.units,
                   .compared_with = older.path} {
        add_notes_on_reading();
    }

    Outcome make() && {
        const double cell = std::max(cell_size_of(older_.given().document), cell_size_of(newer_.given().document));
        const compare::DiffOptions options{
            .max_step = settings_.validation.max_step.value_or(settings_.import.agent.step_or_default()),
            .tolerance = settings_.tolerance.value_or(std::max(usual_diff_tolerance, 2 * cell)),
            .agent = {settings_.radius.value_or(0), settings_.reach},
            .max_work = settings_.validation.max_work,
            .compares_routes = rules_.is_on("route-lost") || rules_.is_on("route-gained"),
            .uses_a_thread = settings_.import.threads != 1};
        if (!settings_.tolerance && options.tolerance > usual_diff_tolerance) {
            outcome_.notes.push_back(
                say("strips narrower than {}, which is two cells, are ignored; --tolerance changes that",
                    Length{options.tolerance}));
        }
        compare::Version before = version_of(older_, "the old mesh");
        before.renumbered_surfaces = renumbered_surfaces(older_.given().document, newer_.given().document);
        if (!before.renumbered_surfaces.empty()) {
            outcome_.notes.emplace_back(
                "the materials come in another order, and so get other surface types; they were "
                "compared by name, and --surface NAME=N keeps their types fixed");
        }
        const compare::Version after = version_of(newer_, "the new mesh");
        auto [lost, gained] = compare::find_differences(before, after, options);
        if (!settings_.tolerance && older_.given().document.format == newer_.given().document.format) {
            note_scraps(drop_tile_scraps(older_.given().document, before, lost.ground) +
                            drop_tile_scraps(newer_.given().document, after, gained.ground),
                        options.tolerance);
        }
        if (rules_.is_on("route-longer") && before.can_be_walked && after.can_be_walked) {
            survey_.compared["route-longer"] =
                find_longer_routes(older_, newer_, settings_, lost.ground, outcome_.notes);
        }
        add_lost(std::move(lost));
        add_gained(std::move(gained));
        return finish();
    }

private:
    [[nodiscard]] RepairOptions repair_of(const Outcome& side) const {
        return {for_engine(settings_.validation, side.linked->document, diff_input_settings(settings_))};
    }

    void add_notes_on_reading() {
        const RunSettings reading = diff_input_settings(settings_);
        for (const WalkedMesh* const side : {&older_, &newer_}) {
            if (const std::optional<ImportRecord>& record = side->given().document.import_record) {
                std::ranges::transform(record->notes, std::back_inserter(outcome_.notes), [&](const Message& note) {
                    return (side == &older_ ? "the old mesh: " : "the new mesh: ") + note;
                });
            }
        }
        // An option that serves one of the two is not idle.
        const std::vector<Message> idle = idle_option_notes(reading, older_.given().document);
        std::ranges::copy_if(idle_option_notes(reading, newer_.given().document), std::back_inserter(outcome_.notes),
                             [&](const Message& note) { return std::ranges::find(idle, note) != idle.end(); });
    }

    void note_scraps(double area, double tolerance) {
        if (area > 0) {
            outcome_.notes.push_back(say("an area of {} has changed on islands of under 8 by 8 cells, which a bake "
                                         "keeps only at the border of a tile; --tolerance {} lists it",
                                         Area{area}, number_text(tolerance)));
        }
    }

    compare::Version version_of(const WalkedMesh& side, std::string_view name) {
        compare::Version version{side.walked().document.mesh, side.walked().links, side.refusals().empty()};
        if (side.is_repaired()) {
            outcome_.notes.push_back(
                fmt::format("{} has errors, so it was compared as `navcheck fix` would write it", name));
        }
        if (version.can_be_walked) {
            std::vector<Message> notes;
            version.connections = side.links(settings_.reach.value_or(default_reach), notes);
            std::ranges::for_each(notes,
                                  [&](const Message& note) { outcome_.notes.push_back(say("{}: {}", name, note)); });
        } else if (version.mesh.face_count() != 0 && std::ranges::any_of(diff_rules, [&](std::string_view rule) {
                       return rule.starts_with("route") && rules_.is_on(rule);
                   })) {
            why_not_walked_ = say("routes cannot be compared, since {} has errors that `navcheck fix` refuses: {}",
                                  name, side.refusals().front().message);
        }
        return version;
    }

    /// `wordings` are in the order of `Severed`.
    Remark route_remark(compare::CutOff cut_off, const std::array<std::string_view, 3>& wordings,
                        std::string_view crossed, FaceId face) const {
        const Point middle = cut_off.patch.middle;
        Remark remark = remark_on(std::move(cut_off.patch), wordings[static_cast<std::size_t>(cut_off.severed)], face);
        if (settings_.radius > 0) {
            remark.message += say(", for an agent that is {} wide", Length{2 * settings_.radius.value_or(0)});
        }
        remark.detail = say("{} {}; the middle of that ground is at {}",
                            cut_off.crosses_by_link ? "an off-mesh connection" : "the way", crossed, middle);
        remark.position = cut_off.crossing.at;
        return remark;
    }

    void add_lost(compare::Surplus lost) {
        for (compare::Patch& patch : lost.ground) {
            const FaceId face = walls_.face_near(patch.middle);
            survey_.compared["ground-lost"].push_back(remark_on(std::move(patch), "an area of {} is lost", face));
        }
        for (compare::Patch& patch : lost.surfaces) {
            const FaceId face = newer_.source_of(patch.other);
            const std::string change = fmt::format("there it was {}, and is {}",
                                                   surface_text(older_.given().document, older_.source_of(patch.face)),
                                                   surface_text(newer_.given().document, face));
            survey_.compared["surface-changed"]
                .emplace_back(remark_on(std::move(patch), "an area of {} has another surface type", face))
                .detail = change;
        }
        for (compare::CutOff& cut_off : lost.routes) {
            const FaceId face = walls_.face_near(cut_off.crossing.at);
            survey_.compared["route-lost"].push_back(route_remark(
                std::move(cut_off),
                {"an area of {} is cut off from the rest", "an area of {} can no longer be reached from the rest",
                 "an area of {} no longer leads to the rest"},
                "used to cross here", face));
        }
    }

    void add_gained(compare::Surplus gained) {
        for (compare::Patch& patch : gained.ground) {
            const FaceId face = newer_.source_of(patch.face);
            survey_.compared["ground-gained"].push_back(remark_on(std::move(patch), "an area of {} is new", face));
        }
        for (compare::CutOff& joined : gained.routes) {
            const FaceId face = newer_.source_of(joined.crossing.face);
            survey_.compared["route-gained"].push_back(
                route_remark(std::move(joined),
                             {"an area of {} is now joined to the rest",
                              "an area of {} can now be reached from the rest", "an area of {} now leads to the rest"},
                             "crosses here", face));
        }
    }

    Outcome finish() {
        const detail::LinkedDocument& linked = newer_.given();
        ValidateOptions options = repair_of(outcome_).validation;
        options.rules = rules_;
        Report& report = outcome_.report = run_rules(linked.document, linked.links, options, &survey_);
        report.errors_off.clear();
        report.hints.clear();
        outcome_.exit_code = report.counts.empty() ? ExitCode::success : ExitCode::rule_broken;
        if (!why_not_walked_.empty()) {
            outcome_.add_failure({FailureKind::unsupported, why_not_walked_});
        }
        return std::move(outcome_);
    }

    const RunSettings& settings_;
    RuleSet rules_;
    WalkedMesh older_;
    WalkedMesh newer_;
    NearestWalls walls_;
    Outcome outcome_;
    RouteSurvey survey_;
    Message why_not_walked_;
};

Outcome with_ground(const Outcome& side, const RunSettings& settings) {
    const RunSettings reading = diff_input_settings(settings);
    return side.linked && needs_preparing(side.linked->document, reading) ? run_again(side, reading) : side;
}

/// It is some other kind of document only if there is no mesh on either side.
Outcome unreadable(Outcome side, const Outcome& other) {
    if (side.report.status != Status::unreadable) {
        side = {side.path};
        side.add_failure({FailureKind::structure, "this outcome's mesh has been released, so it cannot be compared"});
    }
    side.not_a_mesh =
        side.not_a_mesh && (other.not_a_mesh || (other.linked && other.document()->mesh.face_count() == 0));
    return side;
}

} // namespace

RunSettings diff_input_settings(const RunSettings& settings) {
    RunSettings reading{.import = import_of_mesh(settings),
                        .reads_level_exports = settings.reads_level_exports,
                        .max_size = settings.max_size,
                        .from = settings.from,
                        .units = settings.units};
    reading.validation.rules.disable("all");
    return reading;
}

Outcome diff(const Outcome& older, const Outcome& newer, const RunSettings& settings) {
    const Outcome before = with_ground(older, settings);
    const Outcome after = with_ground(newer, settings);
    if (!before.linked || !after.linked) {
        return after.linked ? unreadable(before, after) : unreadable(after, before);
    }
    Result<Outcome> done = guarded([&] { return Comparison{before, after, settings}.make(); });
    return done ? std::move(*done) : run(done.failure(), {}, newer.path);
}

Outcome diff_files(const std::filesystem::path& older, const std::filesystem::path& newer,
                   const RunSettings& settings) {
    const RunSettings reading = diff_input_settings(settings);
    return diff(run_file(older, reading), run_file(newer, reading), settings);
}

} // namespace navcheck
