#pragma once

#include <navcheck/validate.hpp>

namespace navcheck {

namespace detail {
struct EngineCode;
} // namespace detail

/// A rule that a mesh must keep before an engine can be given it.
struct Gate {
    /// What a repair has to change in a mesh that breaks it.
    enum class Mend : std::uint8_t { vertices, faces };

    std::string rule;
    Mend mend = Mend::faces;
};

/// What an engine's users call the settings of a bake, for remedies. By default they are the options of `--generate`.
struct BakeNames {
    std::string_view radius = "--agent-radius";
    std::string_view height = "--agent-height";
    std::string_view step = "--max-step";
    std::string_view slope = "--max-slope";
    /// The distance across which it joins two regions. Empty if it has none.
    std::string_view margin{};
};

/// An engine's rules, and which of them gate loading and repair. The library's own engines are profiles too.
struct EngineProfile {
    std::string name;
    /// A rule here that has the name of a built-in rule stands for that rule. It may have a remedy of its own.
    std::span<const Rule> rules;
    std::vector<Gate> gates;
    /// The engine takes a file's own polygons, and not a ground mesh. A check then runs only the rules that are listed
    /// here, and its report counts polygons.
    bool judges_polygons = false;
    /// The range of x and y in mesh units, unless the options give one.
    std::int32_t max_coord = default_max_coord;
    /// For the library's own engines: how they join and mend polygons.
    const detail::EngineCode* code = nullptr;
    BakeNames bake_names{};

    [[nodiscard]] bool is_gate(std::string_view rule) const;
};

/// The rules for a ground mesh. Its gates are what a HalfEdgeMesh relies on, so whatever hands one out applies them.
const EngineProfile& pathengine_profile();

/// The engines that `--engine` takes, with PathEngine first. They last as long as the program.
std::span<const EngineProfile* const> engine_profiles();
/// The built-in engine of a name, such as "detour" or "godot-4.4". Null for any other name.
const EngineProfile* engine_named(std::string_view name);

} // namespace navcheck
