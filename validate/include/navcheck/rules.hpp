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
    /// Empty for a built-in rule whose faults are reported by the reader, route or comparison that finds them.
    std::function<void(RuleContext&)> check{};
    /// It is about `Document::polygons`, and runs only on a document that has some.
    bool judges_polygons = false;
};

/// The rules of all built-in engines: those for ground, and then those for polygons, each with the errors first.
std::span<const Rule> built_in_rules();

/// Those of the built-in rules that only a diff runs, and those that need a level to compare the mesh with.
inline constexpr std::array<std::string_view, 6> diff_rules{"route-lost",  "route-gained",  "route-longer",
                                                            "ground-lost", "ground-gained", "surface-changed"};
inline constexpr std::array<std::string_view, 3> level_rules{"no-floor", "obstructed", "missed-floor"};

/// An engine's rules and any of the caller's own, each on or off.
class RuleSet {
public:
    /// The rules that are on by default, of the engine that each file is for.
    RuleSet() = default;
    /// Those of one engine's rules that are on by default. The profile must outlive the set and its copies.
    explicit RuleSet(const EngineProfile& profile) : profile_(&profile) {}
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

    /// The profile that the set was made with. Null if it has none.
    [[nodiscard]] const EngineProfile* chosen_profile() const { return profile_; }
    /// That, or else PathEngine's.
    [[nodiscard]] const EngineProfile& profile() const;
    /// The same switches and the caller's own rules, with the rules of another engine.
    [[nodiscard]] RuleSet for_engine(const EngineProfile& profile) const;

    /// The rules that a check runs if they are on, in their order. The pointers last until the set changes.
    [[nodiscard]] std::vector<const Rule*> listed() const;
    /// A rule of any built-in engine, of the profile, or of the caller's own. Null when there is no such rule.
    [[nodiscard]] const Rule* find(std::string_view name) const;
    [[nodiscard]] bool is_on(std::string_view name) const;

private:
    struct Switch {
        /// A rule, "errors" or "all".
        std::string name;
        bool is_on = false;
    };

    bool set(std::string_view name, bool on);

    const EngineProfile* profile_ = nullptr;
    std::vector<Rule> own_;
    /// The last one that names a rule decides.
    std::vector<Switch> switches_;
};

} // namespace navcheck
