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

/// Those of the rules for ground speak of faces, and of an export.
constexpr std::array<Remedy, 10> remedies_for_polygons{{
    {"empty-mesh", "Make the mesh again, from a level that has a floor."},
    {"unconnected-edge",
     "Run `navcheck fix --join`, which connects the polygons. If it is meant as a thin wall, leave it."},
    {"near-miss", "Run `navcheck fix --join`, which closes the crack, or make the mesh again in one piece."},
    {"t-junction", "Run `navcheck fix --join`, which gives the long edge a corner there."},
    {"overlap", "Make the mesh again, or run `navcheck fix --join`, which cuts one polygon back."},
    {"steep-face",
     "Bake with a smaller slope, or flatten the floor there. The polygons of a bake can be steeper than its floor."},
    {"step-height", "Bake with a lower climb, or lower the step."},
    {"sliver", "Bake with a shorter longest edge, or run `navcheck fix --min-edge`."},
    {"thin-face", "Bake with a shorter longest edge, or in smaller tiles."},
    {"short-edge", "Bake with a larger error of the outline, or run `navcheck fix --min-edge`."},
}};

/// The engine's own, or else that for any polygons. Empty if the rule's own serves.
std::string_view remedy_among(std::span<const Remedy> own, std::string_view rule) {
    for (const std::span<const Remedy> remedies : {own, std::span<const Remedy>{remedies_for_polygons}}) {
        if (const auto found = std::ranges::find(remedies, rule, &Remedy::first); found != remedies.end()) {
            return found->second;
        }
    }
    return {};
}

} // namespace

const EngineProfile& pathengine_profile() {
    static const EngineProfile profile = make_pathengine_profile();
    return profile;
}

std::vector<Rule> polygon_engine_rules(std::span<const Rule> errors, std::span<const Rule> warnings,
                                       std::span<const Remedy> remedies) {
    std::vector<Rule> listed{rules::polygon_index()};
    listed.insert(listed.end(), errors.begin(), errors.end());
    listed.insert(listed.end(),
                  {rules::polygon_flat(), rules::polygon_concave(), rules::polygon_winding(), rules::no_layer()});
    listed.insert(listed.end(), warnings.begin(), warnings.end());
    for (Rule& rule : listed) {
        if (const std::string_view own = remedy_among(remedies, rule.name); !own.empty()) {
            rule.remedy = own;
        }
    }
    for (const Rule& rule : pathengine_profile().rules) {
        if (!pathengine_profile().is_gate(rule.name) || rule.name == "empty-mesh" || rule.name == "coordinate-range") {
            // The name stands for the built-in rule.
            listed.push_back({.name = rule.name,
                              .severity = rule.severity,
                              .on_by_default = rule.on_by_default,
                              .remedy = std::string{remedy_among(remedies, rule.name)}});
        }
    }
    return listed;
}

EngineProfile polygon_engine_profile(std::string name, std::span<const Rule> rules, const detail::EngineCode* code,
                                     const BakeNames& bake_names) {
    EngineProfile profile{std::move(name), rules, {}, true, largest_max_coord, code, bake_names};
    for (const Rule& rule : rules) {
        if (rule.severity == Severity::error && (rule.judges_polygons || rule.name == "empty-mesh")) {
            profile.gates.push_back({rule.name});
        }
    }
    return profile;
}

} // namespace navcheck
