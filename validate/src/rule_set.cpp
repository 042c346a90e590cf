#include <navcheck/profile.hpp>

namespace navcheck {

RuleSet::RuleSet() : profile_(&pathengine_profile()) {
    for (const Rule& rule : built_in_rules()) {
        on_.push_back(rule.on_by_default);
    }
}

RuleSet::RuleSet(const EngineProfile& profile) : profile_(&profile), on_(built_in_rules().size(), false) {
    for (const Rule& rule : profile.rules) {
        if (!add(rule)) {
            set(rule.name, rule.on_by_default);
        }
    }
}

RuleSet RuleSet::errors() {
    RuleSet rules;
    rules.disable("all");
    rules.enable("errors");
    return rules;
}

bool RuleSet::add(Rule rule) {
    if (rule.name.empty() || rule.name == "all" || rule.name == "errors" || find(rule.name) != nullptr || !rule.check) {
        return false;
    }
    on_.push_back(rule.on_by_default);
    own_.push_back(std::move(rule));
    return true;
}

const Rule& RuleSet::operator[](std::size_t index) const {
    const std::span<const Rule> built_in = built_in_rules();
    return index < built_in.size() ? built_in[index] : own_[index - built_in.size()];
}

std::size_t RuleSet::index_of(std::string_view name) const {
    std::size_t index = 0;
    while (index < size() && (*this)[index].name != name) {
        ++index;
    }
    return index;
}

const Rule* RuleSet::find(std::string_view name) const {
    const std::size_t index = index_of(name);
    return index < size() ? &(*this)[index] : nullptr;
}

bool RuleSet::is_on(std::string_view name) const {
    const std::size_t index = index_of(name);
    return index < size() && on_[index];
}

bool RuleSet::set(std::string_view name, bool on) {
    bool known = false;
    for (std::size_t index = 0; index < size(); ++index) {
        const Rule& rule = (*this)[index];
        if (name == rule.name || name == "all" || (name == "errors" && rule.severity == Severity::error)) {
            on_[index] = on;
            known = true;
        }
    }
    return known;
}

} // namespace navcheck
