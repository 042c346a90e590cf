// The verbs check, route, convert and fix, and `run()`, which reads a level and chooses among them.

#include "api/verbs.hpp"
#include "api/given_units.hpp"
#include "api/job.hpp"
#include "base/platform.hpp"
#include "base/refusal.hpp"
#include "compare/fit_to_level.hpp"
#include "formats/engines.hpp"
#include "formats/input_files.hpp"
#include "formats/patching/patch_level.hpp"
#include "formats/table.hpp"
#include "report/units_text.hpp"
#include "validate/check.hpp"
#include "validate/filters.hpp"

#include <navcheck/load.hpp>
#include <navcheck/run.hpp>

namespace navcheck {
namespace {

Outcome check(std::string name, const SharedLevel& level, const RunSettings& settings) {
    const EngineProfile& engine = engine_to_check_for(*level, settings);
    Job job{std::move(name), as_joined_by(engine, level, settings.import), settings, options_for(engine, settings)};
    job.judge();
    Outcome outcome = std::move(job).finish();
    if (const auto advice = row_of(level->file().format).advice;
        advice != nullptr && chosen_engine(settings) == nullptr && outcome.report.status == Status::valid) {
        if (Message note = advice(level->file()); !note.empty()) {
            outcome.notes.push_back(std::move(note));
        }
    }
    return outcome;
}

Outcome route(std::string name, const SharedLevel& level, const RunSettings& settings) {
    const EngineProfile& engine = engine_to_check_for(*level, settings);
    ValidateOptions options = options_for(engine, settings);
    options.rules.disable("all");
    Job job{std::move(name), as_joined_by(engine, level, settings.import), settings, std::move(options)};
    job.walk();
    return std::move(job).finish();
}

Outcome convert(std::string name, const SharedLevel& level, const RunSettings& settings) {
    const EngineProfile& engine = engine_to_write_for(*level, settings);
    Job job{std::move(name), level, settings, with_gates(options_for(engine, settings))};
    job.drop_layers();
    job.fit_to(engine);
    job.drop_links();
    job.judge();
    return std::move(job).finish();
}

Outcome fix(std::string name, const SharedLevel& level, const RunSettings& settings) {
    const EngineProfile& engine = engine_to_write_for(*level, settings);
    std::vector<Change> mended;
    Job job{std::move(name), with_joins_mended(level, mended), settings, with_gates(options_for(engine, settings))};
    job.log(std::move(mended));
    job.drop_layers();
    job.repair();
    job.fit_to(engine);
    job.drop_links();
    job.judge();
    return std::move(job).finish();
}

Outcome patch(std::string name, const SharedLevel& level, const InputFiles& files, const RunSettings& settings) {
    const EngineProfile& engine = engine_to_check_for(*level, settings);
    ValidateOptions options = options_for(engine, settings);
    std::ranges::for_each(engine.gates, [&](const Gate& gate) { options.rules.enable(gate.rule); });
    Job job{std::move(name), level, settings, std::move(options)};
    job.patch(files);
    job.judge();
    return std::move(job).finish();
}

struct RunInput {
    SharedLevel level;
    /// Null if it was not read from any.
    std::shared_ptr<const InputFiles> files{};
};

/// A repair patches an engine's file, unless it is asked for another format, for another engine, for other tiles, or
/// for the ground of one agent.
bool is_for_patching(const RunInput& input, const RunSettings& settings) {
    return settings.task == Task::repair && input.files && input.files->state != InputFiles::State::left &&
           settings.to.value_or(input.files->format) == input.files->format && !settings.import.tile_size &&
           !(settings.import.drop_layers && has_layers(input.level->file())) &&
           can_patch(input.files->format, engine_to_check_for(*input.level, settings));
}

Outcome do_verb(const std::string& name, const RunInput& input, const RunSettings& settings) {
    if (is_for_patching(input, settings)) {
        return patch(name, input.level, *input.files, settings);
    }
    const auto verb = settings.task == Task::check   ? check
                      : settings.task == Task::route ? route
                      : settings.task == Task::load  ? convert
                                                     : fix;
    Outcome outcome = verb(name, input.level, settings);
    outcome.files = input.files;
    if (input.files && verb == fix) {
        InputFiles left = *input.files;
        left.state = InputFiles::State::left;
        outcome.files = std::make_shared<InputFiles>(std::move(left));
    }
    return outcome;
}

/// Does the settings' task on what `get_input` returns. Whatever either refuses becomes the outcome.
template <class GetInput>
Outcome do_task(const std::string& name, const RunSettings& settings, GetInput get_input) {
    ShownUnits units;
    Result<Outcome> done = guarded([&] {
        settings.progress.begin("reading");
        const RunInput input = get_input();
        units = shown_units(settings.units, input.level->file(), settings.import.placement);
        const RunSettings own = in_mesh_units(settings, units);
        require_one_reading(*input.level, own);
        Outcome outcome = do_verb(name, input, own);
        explain_readings(own, outcome);
        return outcome;
    });
    Outcome outcome = done ? std::move(*done) : failed_outcome(name, done.failure());
    outcome.units = units;
    return outcome;
}

Document read_file(std::span<const Source> sources, const RunSettings& settings) {
    const Format format = sources.size() != 1 ? tiled_format()
                          : settings.from     ? *settings.from
                                              : value_or_refuse(detect_format(sources.front()));
    require_readable(format, settings.readable);
    if (row_of(format).kind != FileKind::level_export) {
        return row_of(format).read({sources, format, import_of_mesh(settings)});
    }
    // Finding an export's floor takes the agent's size.
    const ShownUnits units = units_of_format(settings.units, format, settings.import.placement.or_defaults());
    return row_of(format).read({sources, format, import_of_mesh(in_mesh_units(settings, units))});
}

/// Tells the readers which engine was chosen and, unless the settings say where its project is, has that sought above
/// the input.
RunSettings for_sources(RunSettings settings, std::span<const Source> sources) {
    ImportOptions& options = settings.import;
    options.engine = chosen_engine(settings);
    if (std::error_code error;
        options.engine != nullptr && options.project_folder.empty() && !sources.empty() && sources.front().is_file()) {
        options.project_folder = std::filesystem::absolute(sources.front().path(), error).parent_path();
    }
    return settings;
}

} // namespace

Result<Document> read_mesh(std::span<const Source> sources, const RunSettings& settings) {
    return guarded([&] {
        const RunSettings reading = for_sources(settings, sources);
        Document file = read_file(sources, reading);
        if (reading.import.engine == nullptr) {
            // It is joined as its own engine does it, so there is no need to copy it out of a level.
            return with_ground(std::move(file));
        }
        const SharedLevel level = level_of(std::move(file));
        return Document{as_joined_by(engine_to_check_for(*level, reading), level, reading.import)->ground()};
    });
}

Outcome run(const Source& source, const RunSettings& settings) {
    return run({&source, 1}, settings, source.path().empty() ? "-" : path_text(source.path()));
}

Outcome run(std::span<const Source> tiles, const RunSettings& settings, const std::string& name) {
    const RunSettings own = for_sources(settings, tiles);
    return do_task(name, own, [&] {
        const SharedLevel level = level_of(read_file(tiles, own));
        InputFiles files{level->file().format, import_of_mesh(own)};
        std::ranges::for_each(tiles, [&](const Source& source) { files.inputs.push_back({source}); });
        return RunInput{level, std::make_shared<InputFiles>(std::move(files))};
    });
}

Outcome run_file(const std::filesystem::path& path, const RunSettings& settings) {
    const Result<Source> source = Source::from_file(path, settings.max_size);
    return source ? run(*source, settings) : failed_outcome(path_text(path), source.failure());
}

Outcome run(Result<Document> document, const RunSettings& settings, const std::string& name) {
    return do_task(name, settings, [&] { return RunInput{level_of(value_or_refuse(std::move(document)))}; });
}

Outcome run_again(const Outcome& earlier, const RunSettings& settings) {
    if (!earlier.level) {
        return failed_outcome(earlier.path,
                              {FailureKind::structure, "a level that could not be read cannot be checked or repaired"});
    }
    RunInput input{earlier.level, earlier.files};
    if (!is_for_patching(input, settings)) {
        return do_task(earlier.path, settings, [&] { return input; });
    }
    // The earlier task may have reshaped the level, or joined it for another version of the engine. It is read as it
    // was then, since the options for reading need not be given again.
    const std::vector<Source> sources = input.files->sources();
    RunSettings own = settings;
    own.from = input.files->format;
    own.import.placement = input.files->reading.placement;
    own.import.objects = input.files->reading.objects;
    own.import.skipped_objects = input.files->reading.skipped_objects;
    own.import.engine = &engine_to_check_for(*earlier.level, settings);
    Result<Document> file = guarded([&] { return read_file(sources, own); });
    if (file) {
        return do_task(earlier.path, own, [&] { return RunInput{level_of(std::move(*file)), input.files}; });
    }
    Outcome outcome = do_task(earlier.path, settings, [&] { return RunInput{earlier.level}; });
    outcome.notes.push_back("the level's file cannot be patched, so its ground was repaired instead: " +
                            file.failure().message);
    return outcome;
}

} // namespace navcheck
