#include "tools/navcheck/batch.hpp"
#include "api/job.hpp"
#include "api/verbs.hpp"
#include "base/platform.hpp"
#include "base/refusal.hpp"
#include "base/side_by_side.hpp"
#include "tools/navcheck/config.hpp"
#include "tools/navcheck/file_plan.hpp"
#include "tools/navcheck/in_order.hpp"
#include "tools/navcheck/output.hpp"
#include "tools/navcheck/settings.hpp"
#include "tools/navcheck/shared_meshes.hpp"

#include <navcheck/diff.hpp>
#include <navcheck/report_writer.hpp>

#include <list>
#include <thread>

namespace navcheck::tool {
namespace {

/// Every report of one run: the one on a standard stream, and those that go to files.
class ReportSet {
public:
    ReportSet(const Invocation& invocation, bool is_brief);

    /// The most findings of one rule that any report shows; 0 for all.
    [[nodiscard]] std::size_t findings_needed() const;
    void add(const Outcome& outcome);
    void finish(std::size_t passed_over);

private:
    struct File {
        std::filesystem::path path;
        std::string text;
    };

    /// A list, since the writers hold on to its entries.
    std::list<File> files_;
    std::vector<ReportWriter> writers_;
};

/// An editor that runs commands and follows their `file:line:` calls its terminal dumb.
bool is_read_by_a_person(std::FILE* stream) {
    return is_terminal(stream) && environment_variable("TERM") != "dumb";
}

bool takes_colour(std::FILE* stream) {
    return is_read_by_a_person(stream) && environment_variable("NO_COLOR").empty();
}

ReportSet::ReportSet(const Invocation& invocation, bool is_brief) {
    const Settings& settings = invocation.settings;
    const ReportOptions options{.max_findings = settings.max_findings,
                                .colour = settings.colour == ColourChoice::always,
                                .quiet = settings.quiet,
                                .lists_repairs = invocation.command == Command::fix,
                                .lists_outputs = invocation.writes_files(),
                                .only_routes = invocation.command == Command::route,
                                .is_brief = is_brief};
    std::FILE* const stream = output_takes_standard_output(settings) ? stderr : stdout;
    ReportOptions streamed = options;
    const bool wants_colour = options.colour || (settings.colour == ColourChoice::automatic && takes_colour(stream));
    streamed.colour = (wants_colour && enable_colours(stream)) || options.colour;
    streamed.long_paths_once = is_read_by_a_person(stream);
    const auto print = [stream](std::string_view text) { write_stream(stream, text); };
    writers_.push_back(value_or_refuse(ReportWriter::open(settings.format, print, streamed)));
    for (const auto& [format, path] : settings.report_files) {
        files_.push_back({path, {}});
        const auto gather = [&file = files_.back()](std::string_view text) { file.text += text; };
        writers_.push_back(value_or_refuse(ReportWriter::open(format, gather, options)));
    }
}

std::size_t ReportSet::findings_needed() const {
    std::size_t most = 0;
    for (const ReportWriter& writer : writers_) {
        if (writer.max_findings() == 0) {
            return 0;
        }
        most = std::max(most, writer.max_findings());
    }
    return most;
}

void ReportSet::add(const Outcome& outcome) {
    std::ranges::for_each(writers_, [&](ReportWriter& writer) { writer.add(outcome); });
}

void ReportSet::finish(std::size_t passed_over) {
    for (ReportWriter& writer : writers_) {
        writer.pass_over(passed_over);
        writer.finish();
    }
    std::ranges::for_each(files_, [](const File& file) { write_whole(file.path, file.text); });
}

using Baselines = std::map<std::filesystem::path, std::shared_ptr<const Baseline>>;

Baselines read_baselines(const Configured& configured, const Settings& flags) {
    Baselines baselines;
    for (const std::filesystem::path& path : configured.baselines) {
        // The one that navcheck.toml names does not exist until it is first written.
        if (const auto [entry, is_new] = baselines.try_emplace(path);
            is_new && (flags.baseline_file || !flags.write_baseline)) {
            entry->second = std::make_shared<Baseline>(value_or_refuse(Baseline::read(path)));
        }
    }
    return baselines;
}

Outcome run_input(const Input& input, const Settings& settings, const RunSettings& task) {
    if (input.is_absent) {
        return run(Document{}, task, input.name());
    }
    const Result<std::vector<Source>> sources = open_input(input, settings);
    return sources ? run(*sources, task, input.name()) : run(sources.failure(), task, input.name());
}

Outcome diff_input(const Input& input, const Settings& settings) {
    const RunSettings reading = diff_input_settings(settings);
    const auto read = [&](const Input& side) {
        Outcome outcome = run_input(side, settings, reading);
        ask_for_ground(outcome);
        return outcome;
    };
    const auto [older, newer] = side_by_side(
        settings.jobs != 1, [&] { return read(*input.older); }, [&] { return read(input); });
    Outcome outcome = diff(older, newer, settings);
    if (input.is_absent != input.older->is_absent) {
        outcome.notes.emplace_back(input.is_absent ? "this level has been deleted" : "this level is new");
    }
    return outcome;
}

Outcome process(const Input& input, const Settings& settings, const FileWork& work) {
    Outcome outcome = input.older ? diff_input(input, settings) : run_input(input, settings, settings);
    outcome.skipped = outcome.not_a_mesh && !input.is_required && (input.found_in_folder || settings.skip_non_meshes);
    if (work) {
        ask_for_ground(outcome);
    }
    if (work && outcome.document() != nullptr) {
        const Result<bool> done = guarded([&] {
            settings.progress.begin("writing");
            work(input, settings, outcome);
            return true;
        });
        if (!done) {
            outcome.add_failure(done.failure());
        }
    }
    // It may wait a while for its turn to be reported.
    outcome.release_mesh();
    return outcome;
}

unsigned files_at_once(const Inputs& inputs, const Settings& settings) {
    // A scene's mesh may lie in a file that is an input too, or that another scene names. Each must see what those
    // before it have patched.
    if (settings.in_place && (settings.from || std::ranges::any_of(inputs, SharedMeshes::may_share))) {
        return 1;
    }
    return settings.jobs != 0 ? settings.jobs : std::max(std::thread::hardware_concurrency(), 1U);
}

void require_a_mesh(const Summary& summary, const Inputs& inputs, const Settings& settings) {
    if (summary.files() == 0 && !(settings.skip_non_meshes && summary.skipped != 0)) {
        usage_error("no mesh was found; --include GLOB takes {}",
                    inputs.passed_over == 0 ? "files with other extensions" : "the models of a Godot or Unity project");
    }
}

} // namespace

ExitCode run_batch(const Invocation& invocation, const Inputs& inputs, Task task, const FileWork& work) {
    const Settings& settings = invocation.settings;
    const Configured configured = configure(invocation, inputs);
    const std::vector<std::shared_ptr<Settings>>& each = configured.settings;
    require_no_file_lost(invocation, inputs, configured);
    const Baselines baselines = read_baselines(configured, settings);
    Baseline new_baseline{settings.write_baseline.value_or("")};
    // What a repair or a diff has done is never cut short.
    const bool checks_many = invocation.command == Command::check && inputs.size() > 1;
    ReportSet reports{invocation, checks_many && std::ranges::count_if(inputs, &Input::found_in_folder) > 1};
    for (const std::shared_ptr<Settings>& own : each) {
        own->import.project_indexes = configured.indexes;
        own->task = task;

        own->import.threads = settings.jobs;
        own->baseline = own->baseline_file ? baselines.at(*own->baseline_file) : nullptr;
        own->accept_warnings = settings.write_baseline.has_value();
        own->validation.max_findings =
            invocation.draws() ? settings.max_findings.value_or(0) : reports.findings_needed();
    }
    Summary summary;
    ProgressLine progress{inputs, invocation};
    const UsedFiles used{inputs, settings.max_size, configured.indexes};
    const auto produce = [&](std::size_t index) {
        Settings own = *each[index];
        const bool leaves_islands =
            checks_many && own.validation.rules.is_on("island") && used.is_linked_by_a_scene(inputs[index]);
        if (leaves_islands) {
            own.validation.rules.disable("island");
        }
        own.progress = progress.of(index);
        if (checks_many && SharedMeshes::may_share(inputs[index])) {
            own.validation.max_findings = 0;
        }
        Outcome outcome = process(inputs[index], own, work);
        if (leaves_islands) {
            outcome.notes.emplace_back("its islands are judged in the scenes that use it");
        }
        return outcome;
    };
    SharedMeshes shared{inputs, used, produce};
    std::size_t next = 0;
    for_each_in_order(inputs, files_at_once(inputs, settings), progress, produce, [&](const Outcome& given) {
        const std::size_t index = next++;
        const std::optional<Outcome> shorter = shared.is_left_to_scenes(index, given) ? Outcome{.skipped = true}
                                               : checks_many ? shared.without_repeats(index, given)
                                                             : std::nullopt;
        const Outcome& outcome = shorter ? *shorter : given;
        summary.add(outcome);
        reports.add(outcome);
        if (settings.write_baseline) {
            new_baseline.accept(path_from_text(outcome.path), outcome.accepted);
        }
    });
    for (std::size_t count = 0; count < inputs.skipped; ++count) {
        reports.add({.skipped = true});
    }
    reports.finish(inputs.passed_over);
    require_a_mesh(summary, inputs, settings);
    if (settings.write_baseline && summary.unreadable != 0) {
        usage_error("the baseline was not written, since it would lose what it accepts in the unreadable files");
    }
    if (const std::optional<Failure> failure = settings.write_baseline ? new_baseline.write() : std::nullopt) {
        throw Refusal{*failure};
    }
    return summary.exit_code;
}

} // namespace navcheck::tool
