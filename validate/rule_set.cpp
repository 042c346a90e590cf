#include <navcheck/profile.hpp>
#include <navcheck/validate.hpp>

#include <algorithm>

namespace navcheck {
namespace {

const Rule* rule_named(std::span<const Rule> rules, std::string_view name) {
    const auto found = std::ranges::find(rules, name, &Rule::name);
    return found != rules.end() ? &*found : nullptr;
}

} // namespace

bool EngineProfile::is_gate(std::string_view rule) const {
    return std::ranges::find(gates, rule, &Gate::rule) != gates.end();
}

RuleSet RuleSet::errors() {
    RuleSet rules;
    rules.disable("all");
    rules.enable("errors");
    return rules;
}

void RuleSet::enable_unless_switched(std::string_view name) {
    // Every other switch comes later, and so outranks this one.
    switches_.insert(switches_.begin(), {std::string{name}, true});
}

bool RuleSet::add(Rule rule) {
    if (rule.name.empty() || rule.name == "all" || rule.name == "errors" || find(rule.name) != nullptr || !rule.check) {
        return false;
    }
    // An earlier switch of all rules did not mean this one.
    switches_.push_back({rule.name, rule.on_by_default});
    own_.push_back(std::move(rule));
    return true;
}

const EngineProfile& RuleSet::profile() const {
    return profile_ != nullptr ? *profile_ : pathengine_profile();
}

RuleSet RuleSet::for_engine(const EngineProfile& profile) const {
    RuleSet rules = *this;
    rules.profile_ = &profile;
    return rules;
}

std::vector<const Rule*> RuleSet::listed() const {
    std::vector<const Rule*> rules;
    const auto list = [&](std::span<const Rule> more) {
        for (const Rule& named : more) {
            if (const Rule* const rule = find(named.name); std::ranges::find(rules, rule) == rules.end()) {
                rules.push_back(rule);
            }
        }
    };
    // Loading needs PathEngine's gates whatever the profile lists, so any rule for ground can be switched on.
    if (!profile().judges_polygons && &profile() != &pathengine_profile()) {
        list(pathengine_profile().rules);
    }
    list(profile().rules);
    list(own_);
    return rules;
}

const Rule* RuleSet::find(std::string_view name) const {
    for (const std::span<const Rule> rules : {built_in_rules(), profile().rules, std::span{own_}}) {
        if (const Rule* const rule = rule_named(rules, name)) {
            return rule;
        }
    }
    return nullptr;
}

bool RuleSet::is_on(std::string_view name) const {
    const Rule* const rule = find(name);
    if (rule == nullptr) {
        return false;
    }
    const auto last = std::find_if(switches_.rbegin(), switches_.rend(), [&](const Switch& entry) {
        return entry.name == name || entry.name == "all" ||
               (entry.name == "errors" && rule->severity == Severity::error);
    });
    if (last != switches_.rend()) {
        return last->is_on;
    }
    const Rule* const as_listed = profile_ != nullptr ? rule_named(profile_->rules, name) : rule;
    return as_listed != nullptr ? as_listed->on_by_default : rule->judges_polygons;
}

bool RuleSet::runs(const Rule& rule) const {
    const auto last = std::find_if(switches_.rbegin(), switches_.rend(), [&](const Switch& entry) {
        return entry.name == rule.name || entry.name == "all" || entry.name == "errors";
    });
    return is_on(rule.name) || (rule.may_be_error && last != switches_.rend() && last->is_on);
}

bool RuleSet::set(std::string_view name, bool on) {
    if (name != "all" && name != "errors" && find(name) == nullptr) {
        return false;
    }
    std::erase_if(switches_, [&](const Switch& earlier) { return name == "all" || earlier.name == name; });
    switches_.push_back({std::string{name}, on});
    return true;
}

} // namespace navcheck
