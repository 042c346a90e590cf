#include "tools/navcheck/config.hpp"
#include "api/configuration.hpp"
#include "formats/engines.hpp"
#include "formats/table.hpp"

namespace navcheck::tool {

namespace {

/// A `select` in navcheck.toml is meant for checks, and would make every diff quiet. An `ignore` holds.
void select_diff_rules(std::span<const Layer* const> layers, RunSettings& settings) {
    std::ranges::for_each(diff_rules, [&](std::string_view rule) { settings.validation.rules.enable(rule); });
    for (const Layer* const layer : layers) {
        for (const Assignment& assignment : layer->assignments) {
            if (assignment.option->name == "ignore" || assignment.option->name == "enable") {
                assignment.option->apply(settings, assignment.value);
            }
        }
    }
}

/// Some options mean nothing without another, which navcheck.toml may give.
void require_partners(const Invocation& invocation, const RunSettings& settings) {
    if (!settings.goals.empty() && !settings.start) {
        usage_error("--goal needs --start");
    }
    if (invocation.settings.tolerance && !settings.level && invocation.command != Command::diff) {
        usage_error("--tolerance needs --level");
    }
}

} // namespace

Configured configure(const Invocation& invocation, std::span<const Input> inputs) {
    const Settings& flags = invocation.settings;
    if (flags.config && flags.no_config) {
        usage_error("--config and --no-config contradict each other");
    }
    Configurations configurations{flags.config};
    std::map<std::vector<const Layer*>, std::shared_ptr<Settings>> known;
    Configured result;
    if (flags.baseline_file) {
        result.baselines.push_back(*flags.baseline_file);
    }
    const bool takes_baseline = invocation.command == Command::check || invocation.command == Command::convert ||
                                invocation.command == Command::fix;
    for (const Input& input : inputs) {
        const std::vector<const Layer*> layers =
            flags.no_config ? std::vector<const Layer*>{} : configurations.layers_for(input.path);
        std::shared_ptr<Settings>& settings = known[layers];
        if (!settings) {
            settings = std::make_shared<Settings>(flags);
            RunSettings& of_run = *settings;
            of_run = RunSettings{.units = Units::source};
            const std::optional<std::filesystem::path> baseline = apply_layers(layers, of_run);
            if (invocation.command == Command::diff) {
                select_diff_rules(layers, of_run);
            }
            apply_all(invocation.assignments, of_run);
            of_run.given_units = of_run.units;
            if (!of_run.to && flags.output && !invocation.draws()) {
                of_run.to = format_to_write(*flags.output);
            }
            if (std::error_code error;
                of_run.to && fitting_code(engine_of(*of_run.to)) != nullptr && flags.output != "-") {
                // The project that will load it is the one that it is written into.
                of_run.import.project_folder =
                    flags.out_dir.value_or(std::filesystem::absolute(flags.output.value_or("."), error).parent_path());
            }
            require_partners(invocation, of_run);
            if (of_run.level) {
                result.levels.push_back(*of_run.level);
            }
            if (!flags.baseline_file && takes_baseline && baseline) {
                settings->baseline_file = baseline;
                result.baselines.push_back(*baseline);
            }
        }
        result.settings.push_back(settings);
    }
    result.files = configurations.files();
    return result;
}

} // namespace navcheck::tool
