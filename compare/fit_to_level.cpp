#include "compare/fit_to_level.hpp"
#include "base/platform.hpp"
#include "base/refusal.hpp"
#include "base/say.hpp"
#include "base/text.hpp"
#include "compare/level_fit.hpp"
#include "compare/patch_remarks.hpp"
#include "formats/table.hpp"
#include "navmesh/agent_types.hpp"
#include "navmesh/origins.hpp"

#include <navcheck/document.hpp>
#include <navcheck/source.hpp>

namespace navcheck {
namespace {

/// How the level is read, with the agent that walks it.
ImportOptions level_options(const Document& mesh, const RunSettings& settings) {
    ImportOptions options = settings.import;
    options.objects.clear();
    options.surfaces.clear();
    options.engine = nullptr;
    options.weld = true;
    options.ground = GroundFrom::all_faces;
    options.progress = {};
    if (!mesh.polygons || !mesh.polygons->bake) {
        return options;
    }
    require_one_agent_type(mesh, "--level compares the mesh of one");
    if (mesh.polygons->placement.world.value_or(Pose{}) != Pose{}) {
        refuse(FailureKind::unsupported, "--level cannot apply: this mesh is checked in a space of its own, which is "
                                         "moved or turned in the world; for a bake, give its scene");
    }
    const Bake& bake = *mesh.polygons->bake;
    // A float of the file, once scaled, is seldom the round number that was meant.
    const auto take = [](std::optional<double>& option, std::optional<double> baked) {
        if (!option && baked > 0) {
            option = std::round(*baked * 100) / 100;
        }
    };
    take(options.agent.height, bake.agent.height);
    take(options.agent.radius, bake.agent.radius);
    take(options.agent.max_step, bake.agent.max_step);
    if (bake.cell_size > options.cell_size_or_default()) {
        take(options.cell_size, bake.cell_size);
    }
    if (!options.agent.max_slope) {
        options.agent.max_slope = bake.agent.max_slope;
    }
    return options;
}

/// A mesh that may never have been baked can have steps of the usual height.
double lowest_obstacle(const Document& mesh, const RunSettings& settings) {
    const bool is_assumed = mesh.polygons && mesh.polygons->bake && mesh.polygons->bake->step_is_assumed;
    return is_assumed && !settings.import.agent.max_step ? 1.1 * settings.import.agent.step_or_default() : 0;
}

template <class Value>
Value of_level(const RunSettings& settings, Result<Value> result) {
    if (!result) {
        const Failure& failure = result.failure();
        refuse(failure.kind, "the level {}{}: {}", path_text(settings.level.value_or("")),
               failure.place.line != 0 ? fmt::format(", line {}", failure.place.line) : "", failure.message);
    }
    return *std::move(result);
}

Document read_level(const Source& source, const RunSettings& settings, const ImportOptions& options) {
    const Format format = of_level(settings, detect_format(source));

    if (row_of(format).kind != FileKind::level_export) {
        refuse(FailureKind::unsupported,
               "the level {} is a navigation mesh ({}), and --level takes solid geometry; `navcheck diff` compares two "
               "meshes",
               path_text(source.path()), to_string(format));
    }
    return of_level(settings, guarded([&] {
                        require_readable(format, settings.readable);
                        return row_of(format).read({{&source, 1}, format, options});
                    }));
}

/// Adds to each remark where a face stands in the level.
void name_level_faces(const Document& level, std::string_view file, std::span<const FaceId> faces,
                      std::string_view lead, std::span<Remark> remarks) {
    std::vector<Remark> located(faces.size());
    for (std::size_t index = 0; index < faces.size(); ++index) {
        located[index].subject = faces[index];
        anchor(level, located[index]);
    }
    locate_all(level, located);
    for (std::size_t index = 0; index < faces.size(); ++index) {
        const Place& place = located[index].place;
        remarks[index].detail =
            fmt::format("{} {}{}{}{}", lead, file, place.line != 0 ? fmt::format(":{}", place.line) : "",
                        place.part.empty() ? "" : ", ", place.part);
    }
}

} // namespace

bool needs_level(const RunSettings& settings) {
    return settings.level && settings.task != Task::route &&
           std::ranges::any_of(level_rules,
                               [&](std::string_view rule) { return settings.validation.rules.is_on(rule); });
}

ImportOptions import_of_mesh(const RunSettings& settings) {
    ImportOptions options = settings.import;
    options.progress = settings.progress;
    if (settings.level && options.ground == GroundFrom::all_faces) {
        options.skipped_objects.clear();
    }
    return options;
}

const Source& GivenLevel::source() {
    return source_ ? *source_
                   : source_.emplace(
                         of_level(settings_, Source::from_file(settings_.level.value_or(""), settings_.max_size)));
}

const Level& GivenLevel::level() {
    return level_ ? *level_ : level_.emplace(read_level(source(), settings_, level_options(mesh(), settings_)));
}

SolidsOnDemand GivenLevel::solids() {
    if (!settings_.level) {
        return {};
    }
    return [this]() -> const Solids& {
        if (!solids_) {
            const ImportOptions options = level_options(mesh(), settings_);
            solids_.emplace(level().ground().mesh, Bake{options.agent, options.cell_size_or_default()});
        }
        return *solids_;
    };
}

void fit_to_level(Findings& findings, GivenLevel& given, std::vector<Message>& notes) {
    const Document& as_read = given.mesh();
    const RunSettings& settings = given.settings();
    const Level& mesh = findings.level();
    const std::string name = path_text(settings.level.value_or(""));
    const Source& source = given.source();
    ImportOptions options = level_options(as_read, settings);
    const double baked_cell = as_read.polygons ? cell_size_of(as_read) : 0;
    const Progress progress = settings.progress.begin("comparing with the level");
    compare::FitOptions fit{.agent = options.agent,
                            .tolerance = settings.tolerance.value_or(2 * options.cell_size_or_default()),
                            .height_error = 2 * std::max(baked_cell, options.cell_size_or_default()),
                            .max_work = settings.validation.max_work,
                            .is_baked = baked_cell > 0,
                            // Where two cracks cross, generation leaves no hole.
                            .widest_hole = settings.tolerance.value_or(std::max(
                                2 * options.cell_size_or_default(), 3 * settings.import.cell_size_or_default())),
                            .lowest_obstacle = lowest_obstacle(as_read, settings)};
    notes.push_back(say("compared with the level {}, for an agent {} high with radius {}, steps of {} and slopes of {} "
                        "degrees; strips narrower than {} are ignored",
                        name, Length{options.agent.height_or_default()}, Length{options.agent.radius_or_default()},
                        Length{options.agent.step_or_default()}, number_text(options.agent.slope_or_default()),
                        Length{fit.tolerance}));
    if (as_read.polygons && as_read.polygons->placement.axes != Axes::space) {
        notes.emplace_back("the mesh has two dimensions, so it is compared with the level at a height of 0");
    }
    const RuleSet& rules = settings.validation.rules;
    const Level& level = given.level();
    if (level.ground().import_record) {
        std::ranges::transform(level.ground().import_record->notes, std::back_inserter(notes),
                               [](const Message& note) { return "the level: " + note; });
    }
    if (rules.is_on("no-floor")) {
        fit.progress = progress.part(0.05, 0.25);
        std::vector<Remark> remarks;
        for (compare::Patch& patch : compare::without_floor(mesh.ground().mesh, level.ground().mesh, fit)) {
            const FaceId face = patch.face;
            remarks.push_back(
                remark_on(std::move(patch), "the level has no floor under an area of {} of the mesh", face));
        }
        findings.report_largest_first("no-floor", std::move(remarks));
    }
    if (rules.is_on("obstructed")) {
        fit.progress = progress.part(0.25, 0.5);
        std::vector<FaceId> culprits;
        std::vector<Remark> remarks;
        for (compare::Patch& patch :
             compare::obstructed({mesh.ground().mesh, mesh.twins()}, {level.ground().mesh, level.twins()}, fit)) {
            const FaceId face = patch.face;
            culprits.push_back(patch.other);
            remarks.push_back(
                remark_on(std::move(patch), "the level is in the way over an area of {} of the mesh", face));
        }
        name_level_faces(level.ground(), name, culprits, "in the way is", remarks);
        findings.report_largest_first("obstructed", std::move(remarks));
    }
    if (rules.is_on("missed-floor")) {
        options.ground = GroundFrom::generation;
        // A bake gives up the cell at each edge before it keeps its radius from that.
        options.agent.radius = options.agent.radius_or_default() + baked_cell;
        // Finding the level's floor is a part of this.
        options.progress = Progress{[part = progress.part(0.5, 0.85)](std::string_view, std::optional<double> share) {
            part.reach(share.value_or(0));
        }};
        const Level floor{read_level(source, settings, options)};
        fit.progress = progress.part(0.85, 1);
        NearestWalls walls{mesh};
        std::vector<FaceId> floors;
        std::vector<Remark> remarks;
        for (compare::Patch& patch :
             compare::missed_floor(mesh.ground().mesh, {floor.ground().mesh, floor.twins()}, fit)) {
            const FaceId face = walls.face_near(patch.middle);
            floors.push_back(patch.face);
            remarks.push_back(
                remark_on(std::move(patch), "the mesh leaves out an area of {} that the agent could walk to", face));
        }
        name_level_faces(floor.ground(), name, floors, "the floor there is", remarks);
        findings.report_largest_first("missed-floor", std::move(remarks));
    }
}

} // namespace navcheck
