#pragma once

#include <navcheck/finding.hpp>

#include <array>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace navcheck {

class RuleContext;
struct EngineProfile;

struct Rule {
    /// Lower-case words joined by hyphens.
    std::string name;
    Severity severity = Severity::warning;
    bool on_by_default = true;
    /// One line.
    std::string summary{};
    std::string explanation{};
    std::string remedy{};
    /// A small XML file that breaks the rule. May be empty.
    std::string example{};
    /// Options that the example needs, as they are written on the command line.
    std::string example_options{};
    std::function<void(RuleContext&)> check{};
};

/// The rules for PathEngine, errors first.
std::span<const Rule> built_in_rules();

/// The rules for the polygons of other engines, errors first.
std::span<const Rule> polygon_rules();

/// Those of the built-in rules that only a diff runs, and those that need a level to compare the mesh with.
inline constexpr std::array<std::string_view, 6> diff_rules{"route-lost",  "route-gained",  "route-longer",
                                                            "ground-lost", "ground-gained", "surface-changed"};
inline constexpr std::array<std::string_view, 3> level_rules{"no-floor", "obstructed", "missed-floor"};

/// The built-in rules and any of the caller's own, each on or off. It switches and finds `polygon_rules` too, but does
/// not list them.
class RuleSet {
public:
    /// The rules that are on by default.
    RuleSet();
    /// Those of one engine's rules that are on by default. The profile must outlive the set and its copies.
    explicit RuleSet(const EngineProfile& profile);
    /// Only the errors: the fastest way to a verdict.
    static RuleSet errors();

    /// `name` is a rule, "errors" or "all". False, changing nothing, when it is none of these.
    bool enable(std::string_view name) { return set(name, true); }
    /// As `enable`.
    bool disable(std::string_view name) { return set(name, false); }
    /// Turns a rule on, unless it has been switched by any of its names.
    void enable_unless_switched(std::string_view name);
    /// Adds a rule of the caller's own. False when its name is empty or taken, or it has no function.
    bool add(Rule rule);

    /// PathEngine's, unless another was given.
    [[nodiscard]] const EngineProfile& profile() const { return *profile_; }
    [[nodiscard]] std::size_t size() const { return on_.size(); }
    [[nodiscard]] const Rule& operator[](std::size_t index) const;
    /// Null when there is no such rule.
    [[nodiscard]] const Rule* find(std::string_view name) const;
    [[nodiscard]] bool is_on(std::string_view name) const;

private:
    bool set(std::string_view name, bool on);
    [[nodiscard]] std::size_t index_of(std::string_view name) const;

    const EngineProfile* profile_;
    std::vector<Rule> own_;
    std::vector<bool> on_;
    std::vector<bool> is_switched_;
    std::vector<bool> polygon_rules_on_ = std::vector<bool>(polygon_rules().size(), true);
};

} // namespace navcheck
