#pragma once

#include <navcheck/baseline.hpp>
#include <navcheck/import_options.hpp>
#include <navcheck/routes.hpp>
#include <navcheck/source.hpp>
#include <navcheck/units.hpp>
#include <navcheck/validate.hpp>

namespace navcheck {

enum class Task : std::uint8_t {
    check,  ///< apply the rules that are on, as `navcheck check` does
    load,   ///< apply the gates too, whatever is selected, as `navcheck convert` does
    repair, ///< repair, and judge the result as `load` does
    route,  ///< only answer the routes, as `navcheck route` does. It succeeds if every one is open
};

/// How a mesh is read, judged, repaired and written.
struct RunSettings {
    Task task = Task::check;
    ValidateOptions validation{};
    ImportOptions import{};
    Readable readable = Readable::everything;
    /// For a source that is opened from a path.
    std::uint64_t max_size = default_max_size;
    /// By default the content decides.
    std::optional<Format> from{};
    /// By default the output's extension decides.
    std::optional<Format> to{};
    /// As in RepairOptions.
    bool join = false;
    bool drop_sections = false;
    bool drop_islands = false;
    std::optional<double> min_area{};

    /// What the mesh is held to. A mesh with errors is walked as a repair would leave it.
    std::vector<RequiredRoute> routes{};
    /// Each goal makes one more route from `start`; for Task::route they replace `routes`. A start that has a goal or
    /// a name takes the place of `validation.start`.
    std::optional<RoutePlace> start{};
    std::vector<RoutePlace> goals{};
    /// The agent's, for routes that give none. It also turns on the search for `narrow-passage`.
    std::optional<double> radius{};
    /// How far from the ground a place may be. By default it is `default_reach`.
    std::optional<double> reach{};

    /// What fails a run besides errors: the names of rules that are on, "warning" and "note".
    std::vector<std::string> fail_on{};
    /// What it accepts is not reported. With this or `accept_warnings`, `validation.max_findings` counts as 0.
    std::shared_ptr<const Baseline> baseline{};
    /// Accept every warning and note, and list them in the outcome for a new baseline.
    bool accept_warnings = false;

    /// For the positions and areas that reports print.
    Units units = Units::mesh;

    /// The solid geometry that the mesh must fit, for the `level_rules`. `import.skipped_objects` are then the level's.
    std::optional<std::filesystem::path> level{};
    /// For a diff or a level: narrower strips are ignored. By default it is two cells of a bake.
    std::optional<double> tolerance{};
};

/// Sets one option as the command line spells it, without the dashes. A flag takes "true" or "false".
/// On failure nothing changes.
std::optional<Failure> set_option(RunSettings& settings, std::string_view name, std::string_view value);

/// The settings that the nearest navcheck.toml above a mesh gives it, or that `config` does.
Result<RunSettings> configured_settings(const std::filesystem::path& mesh,
                                        const std::optional<std::filesystem::path>& config = {});

} // namespace navcheck
