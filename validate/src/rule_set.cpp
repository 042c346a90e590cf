#include <navcheck/profile.hpp>

#include <algorithm>

namespace navcheck {
namespace {

std::size_t polygon_rule_index(std::string_view name) {
    const std::span<const Rule> rules = polygon_rules();
    return static_cast<std::size_t>(std::ranges::find(rules, name, &Rule::name) - rules.begin());
}

} // namespace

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
    if (rule.name.empty() || rule.name == "all" || rule.name == "errors" || index_of(rule.name) < size() ||
        !rule.check) {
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
    if (index < size()) {
        return &(*this)[index];
    }
    const std::size_t other = polygon_rule_index(name);
    return other < polygon_rules().size() ? &polygon_rules()[other] : nullptr;
}

bool RuleSet::is_on(std::string_view name) const {
    const std::size_t index = index_of(name);
    if (index < size()) {
        return on_[index];
    }
    const std::size_t other = polygon_rule_index(name);
    return other < polygon_rules().size() && polygon_rules_on_[other];
}

void RuleSet::enable_unless_switched(std::string_view name) {
    if (const std::size_t index = index_of(name);
        index < size() && (index >= is_switched_.size() || !is_switched_[index])) {
        on_[index] = true;
    }
}

bool RuleSet::set(std::string_view name, bool on) {
    bool known = false;
    const auto names = [&](const Rule& rule) {
        const bool is_named =
            name == rule.name || name == "all" || (name == "errors" && rule.severity == Severity::error);
        known = known || is_named;
        return is_named;
    };
    is_switched_.resize(size());
    for (std::size_t index = 0; index < size(); ++index) {
        if (names((*this)[index])) {
            on_[index] = on;
            is_switched_[index] = true;
        }
    }
    for (std::size_t index = 0; index < polygon_rules_on_.size(); ++index) {
        polygon_rules_on_[index] = names(polygon_rules()[index]) ? on : polygon_rules_on_[index];
    }
    return known;
}

} // namespace navcheck
