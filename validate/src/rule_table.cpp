#include "rule_table.hpp"

#include <navcheck/profile.hpp>

#include <algorithm>

namespace navcheck {
namespace {

EngineProfile make_pathengine_profile() {
    constexpr std::optional<Gate::Mend> no_gate;
    constexpr std::optional gate_on_vertices = Gate::Mend::vertices;
    constexpr std::optional gate_on_faces = Gate::Mend::faces;
#define NAVCHECK_GATE(name, gate) gate,
    const std::array mends{NAVCHECK_RULES(NAVCHECK_GATE)};
#undef NAVCHECK_GATE
    EngineProfile profile{"pathengine", built_in_rules(), {}};
    for (std::size_t index = 0; index < mends.size(); ++index) {
        if (mends[index]) {
            profile.gates.push_back({profile.rules[index].name, *mends[index]});
        }
    }
    return profile;
}

bool every_engine(Engine /*engine*/) {
    return true;
}

bool is_web(Engine engine) {
    return engine == Engine::web;
}

bool stores_neighbours(Engine engine) {
    return engine == Engine::detour || engine == Engine::polyanya;
}

} // namespace

std::span<const Rule> built_in_rules() {
#define NAVCHECK_MAKE_RULE(name, gate) rules::name(),
    static const std::vector<Rule> table{NAVCHECK_RULES(NAVCHECK_MAKE_RULE)};
    return table;
}

std::span<const Rule> polygon_rules() {
    static const std::vector<Rule> table{NAVCHECK_POLYGON_RULES(NAVCHECK_MAKE_RULE)};
#undef NAVCHECK_MAKE_RULE
    return table;
}

bool rules::engine_has(Engine engine, std::size_t polygon_rule) {
#define NAVCHECK_ENGINES(name, engines) &(engines),
    constexpr std::array tests{NAVCHECK_POLYGON_RULES(NAVCHECK_ENGINES)};
#undef NAVCHECK_ENGINES
    return tests[polygon_rule](engine);
}

const EngineProfile& pathengine_profile() {
    static const EngineProfile profile = make_pathengine_profile();
    return profile;
}

bool EngineProfile::is_gate(std::string_view rule) const {
    return std::ranges::find(gates, rule, &Gate::rule) != gates.end();
}

} // namespace navcheck
