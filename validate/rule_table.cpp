#include "validate/rule_table.hpp"

#include <algorithm>
#include <array>
#include <optional>

namespace navcheck {
namespace {

EngineProfile make_pathengine_profile() {
    constexpr std::optional<Gate::Mend> no_gate;
    constexpr std::optional gate_on_vertices = Gate::Mend::vertices;
    constexpr std::optional gate_on_faces = Gate::Mend::faces;
#define NAVCHECK_MAKE_RULE(name, gate) rules::name(),
#define NAVCHECK_GATE(name, gate) gate,
    static const std::vector<Rule> table{NAVCHECK_RULES(NAVCHECK_MAKE_RULE)};
    const std::array mends{NAVCHECK_RULES(NAVCHECK_GATE)};
#undef NAVCHECK_MAKE_RULE
#undef NAVCHECK_GATE
    EngineProfile profile{"pathengine", table, {}};
    for (std::size_t index = 0; index < mends.size(); ++index) {
        if (mends[index]) {
            profile.gates.push_back({table[index].name, *mends[index]});
        }
    }
    return profile;
}

} // namespace

const EngineProfile& pathengine_profile() {
    static const EngineProfile profile = make_pathengine_profile();
    return profile;
}

std::vector<Rule> polygon_engine_rules(std::span<const Rule> errors, std::span<const Rule> warnings) {
    std::vector<Rule> listed{rules::polygon_index()};
    listed.insert(listed.end(), errors.begin(), errors.end());
    listed.insert(listed.end(),
                  {rules::polygon_flat(), rules::polygon_concave(), rules::polygon_winding(), rules::no_layer()});
    listed.insert(listed.end(), warnings.begin(), warnings.end());
    for (const Rule& rule : pathengine_profile().rules) {
        if (!pathengine_profile().is_gate(rule.name) || rule.name == "empty-mesh" || rule.name == "coordinate-range") {
            // The name stands for the built-in rule.
            listed.push_back({rule.name, rule.severity, rule.on_by_default});
        }
    }
    return listed;
}

EngineProfile polygon_engine_profile(std::string name, std::span<const Rule> rules, const detail::EngineCode* code) {
    EngineProfile profile{std::move(name), rules, {}, true, largest_max_coord, code};
    for (const Rule& rule : rules) {
        if (rule.severity == Severity::error && (rule.judges_polygons || rule.name == "empty-mesh")) {
            profile.gates.push_back({rule.name});
        }
    }
    return profile;
}

} // namespace navcheck
