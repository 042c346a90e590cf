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

/// One use of an option. A flag's value is "true" or "false".
struct Assignment {
    const MeshOption* option = nullptr;
    std::string value;
};

/// Applies one layer: the top of a navcheck.toml, an override, or the command line. Refuses, naming the option.
void apply_all(std::span<const Assignment> assignments, RunSettings& settings);

} // namespace navcheck
