#include "tools/navcheck/batch.hpp"
#include "api/job.hpp"
#include "api/verbs.hpp"
#include "base/platform.hpp"
#include "base/refusal.hpp"
#include "base/side_by_side.hpp"
#include "tools/navcheck/config.hpp"
#include "tools/navcheck/file_plan.hpp"
#include "tools/navcheck/in_order.hpp"
#include "tools/navcheck/report_set.hpp"

#include <navcheck/diff.hpp>

#include <thread>

namespace navcheck::tool {
namespace {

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

Outcome run_telling_progress(std::span<const Source> sources, const std::string& name, const RunSettings& settings,
                             std::atomic<unsigned>& percent) {
    if (settings.import.ground != GroundFrom::generation) {
        return run(sources, settings, name);
    }
    RunSettings own = settings;
    own.import.progress = [&](std::size_t done, std::size_t tiles) {
        percent = static_cast<unsigned>(100 * done / std::max<std::size_t>(tiles, 1));
    };
    return run(sources, own, name);
}

Outcome run_input(const Input& input, const Settings& settings, const RunSettings& task,
                  std::atomic<unsigned>& percent) {
    if (input.is_absent) {
        return run(Document{}, task, input.name());
    }
    const Result<std::vector<Source>> sources = open_input(input, settings);
    return sources ? run_telling_progress(*sources, input.name(), task, percent)
                   : run(sources.failure(), task, input.name());
}

Outcome diff_input(const Input& input, const Settings& settings, std::atomic<unsigned>& percent) {
    const RunSettings reading = diff_input_settings(settings);
    const auto read = [&](const Input& side) {
        Outcome outcome = run_input(side, settings, reading, percent);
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

Outcome process(const Input& input, const Settings& settings, const FileWork& work, std::atomic<unsigned>& percent) {
    Outcome outcome =
        input.older ? diff_input(input, settings, percent) : run_input(input, settings, settings, percent);
    outcome.skipped = outcome.not_a_mesh && (input.found_in_folder || settings.skip_non_meshes);
    if (work) {
        ask_for_ground(outcome);
    }
    if (work && outcome.document() != nullptr) {
        const Result<bool> done = guarded([&] {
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

} // namespace

ExitCode run_batch(const Invocation& invocation, const Inputs& inputs, Task task, const FileWork& work) {
    const Settings& settings = invocation.settings;
    const Configured configured = configure(invocation, inputs);
    const std::vector<std::shared_ptr<Settings>>& each = configured.settings;
    require_no_file_lost(invocation, inputs, configured);
    const Baselines baselines = read_baselines(configured, settings);
    Baseline new_baseline{settings.write_baseline.value_or("")};
    ReportSet reports{invocation};
    for (const std::shared_ptr<Settings>& own : each) {
        own->task = task;

        own->import.threads = settings.jobs;
        own->baseline = own->baseline_file ? baselines.at(*own->baseline_file) : nullptr;
        own->accept_warnings = settings.write_baseline.has_value();
        own->validation.max_findings =
            invocation.draws() ? settings.max_findings.value_or(0) : reports.findings_needed();
    }
    Summary summary;
    std::vector<std::atomic<unsigned>> percents(inputs.size());
    for_each_in_order(
        inputs, settings.jobs != 0 ? settings.jobs : std::max(std::thread::hardware_concurrency(), 1U),
        is_terminal(stderr) && !settings.quiet, percents,
        [&](std::size_t index) { return process(inputs[index], *each[index], work, percents[index]); },
        [&](const Outcome& outcome) {
            summary.add(outcome);
            reports.add(outcome);
            if (settings.write_baseline) {
                new_baseline.accept(path_from_text(outcome.path), outcome.accepted);
            }
        });
    reports.finish(inputs.passed_over);
    if (summary.files() == 0 && !(settings.skip_non_meshes && summary.skipped != 0)) {
        usage_error("no mesh was found; {}--include GLOB takes files with other extensions",
                    inputs.passed_over == 0 ? "" : "--engine detour or --engine godot takes their files, and ");
    }
    if (settings.write_baseline && summary.unreadable != 0) {
        usage_error("the baseline was not written, since it would lose what it accepts in the unreadable files");
    }
    if (const std::optional<Failure> failure = settings.write_baseline ? new_baseline.write() : std::nullopt) {
        throw Refusal{*failure};
    }
    return summary.exit_code;
}

} // namespace navcheck::tool
