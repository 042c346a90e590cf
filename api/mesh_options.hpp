#pragma once

#include "api/option_values.hpp"

#include <navcheck/settings.hpp>

namespace navcheck {

enum class OptionGroup : std::uint8_t {
    writing,
    repairing,
    rules,
    verdict,
    routes,
    comparing,
    exports,
    input,
    reports,
    running
};

/// What it means to give an option more than once.
enum class Repeats : std::uint8_t {
    last_wins,
    /// The values make one comma-separated list.
    as_list,
    /// Each value counts. In navcheck.toml they are an array or, if they have the form NAME=VALUE, a table.
    each,
};

/// An option that the command line, navcheck.toml and the C interface all spell the same way.
struct MeshOption {
    std::string_view name;
    /// Empty for a flag.
    std::string_view value_name;
    OptionGroup group;
    std::string help;
    /// Refuses a wrong value.
    void (*apply)(RunSettings&, std::string_view value);
    Repeats repeats = Repeats::last_wins;
    /// If given, each layer of settings that has the option starts it afresh with this.
    void (*forget)(RunSettings&) = nullptr;
};

/// Options take effect in this order, wherever they were written.
std::span<const MeshOption> mesh_options();

/// Those that one route may have for itself.
inline constexpr std::array<std::string_view, 8> agent_options{"radius",   "layers",    "not-layers",   "not-surfaces",
                                                               "max-step", "max-slope", "search-limit", "agent-type"};
/// Gives a route one of them, unless it has it. Refuses a wrong name or value.
void set_agent_option(RequiredRoute& route, std::string_view name, std::string_view value);
/// Gives a route each of them that the settings have and it has not.
void take_agent(const RunSettings& settings, RequiredRoute& route);

/// One use of an option. A flag's value is "true" or "false".
struct Assignment {
    const MeshOption* option = nullptr;
    std::string value;
};

/// Applies one layer: the top of a navcheck.toml, an override, or the command line. Refuses, naming the option.
void apply_all(std::span<const Assignment> assignments, RunSettings& settings);

} // namespace navcheck
