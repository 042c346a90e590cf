#pragma once

#include <navcheck/rules.hpp>

namespace navcheck {

/// A rule that a mesh must keep before an engine can be given it.
struct Gate {
    /// What a repair has to change in a mesh that breaks it.
    enum class Mend : std::uint8_t { vertices, faces };

    std::string rule;
    Mend mend = Mend::faces;
};

/// An engine's rules, and which of them gate loading and repair.
struct EngineProfile {
    std::string name;
    /// One with the name of a built-in rule stands for that rule.
    std::span<const Rule> rules;
    std::vector<Gate> gates;

    [[nodiscard]] bool is_gate(std::string_view rule) const;
};

/// The built-in rules. Its gates are what a HalfEdgeMesh relies on, so whatever hands one out applies them.
const EngineProfile& pathengine_profile();

} // namespace navcheck
