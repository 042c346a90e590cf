#pragma once

// Rules, and the report that they give.

#include <navcheck/document.hpp>
#include <navcheck/pathfinder.hpp>
#include <navcheck/result.hpp>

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
    /// What is wrong, in one line.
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
    /// It is a warning whose worst case is an error, so it also runs where only the errors are selected.
    bool may_be_error = false;
};

/// The rules of all built-in engines: those for ground, and then those for polygons, each with the errors first.
std::span<const Rule> built_in_rules();

/// Those of the built-in rules that only a diff runs, and those that need a level to compare the mesh with.
inline constexpr std::array<std::string_view, 8> diff_rules{"route-lost",    "route-gained",   "route-longer",
                                                            "link-lost",     "link-gained",    "ground-lost",
                                                            "ground-gained", "surface-changed"};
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
    /// Turns off what `enable` turns on.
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
    /// False for a name that is no rule.
    [[nodiscard]] bool is_on(std::string_view name) const;
    /// The same, but true also for a rule that is off and `may_be_error`, if the errors are on.
    [[nodiscard]] bool runs(const Rule& rule) const;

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

enum class Status : std::uint8_t { valid, invalid, unreadable };

/// "valid", "invalid" or "unreadable".
std::string_view to_string(Status status);

struct RuleCount {
    std::string rule;
    Severity severity = Severity::error;
    std::size_t count = 0;
    /// That of all its findings together, shown or not, in square mesh units.
    double area = 0;
    bool operator==(const RuleCount&) const = default;
};

struct Report {
    Status status = Status::unreadable;
    std::size_t vertex_count = 0;
    std::size_t face_count = 0;
    /// The findings by severity, and then in file order. `max_findings` may leave some out.
    std::vector<Finding> findings{};
    /// For each rule that found anything, how much it found, shown or not.
    std::vector<RuleCount> counts{};
    std::vector<Hint> hints{};
    /// The profile's gates that were not checked. Unless it is empty, `valid` says nothing about the engine.
    std::vector<std::string> errors_off{};
    /// The engine that judged the file's own polygons, whose vertices and polygons the two counts are then of. Empty if
    /// the ground mesh was judged.
    std::string engine{};

    /// How many findings a rule has, or all the rules of one severity, shown or not.
    [[nodiscard]] std::size_t count(std::string_view rule) const;
    [[nodiscard]] std::size_t count(Severity severity) const;
    bool operator==(const Report&) const = default;
};

/// The report on a file that cannot be checked: one error, named after the kind of failure.
Report to_report(const Failure& failure);

/// The order of a sound face's corners, seen from above.
enum class Winding : std::uint8_t { clockwise, counter_clockwise };

struct ValidateOptions {
    RuleSet rules{};
    /// The range of x and y, bounds included. Values above largest_max_coord count as that. By default it is
    /// the engine's.
    std::optional<std::int32_t> max_coord{};
    Winding winding = Winding::clockwise;
    /// How many findings of each rule to keep, the first in the file or else the largest; 0 for all. Counts stay true.
    std::size_t max_findings = 0;
    /// Edges this close from above, in mesh units, are taken as meant to meet.
    double gap = 2;
    /// The highest step, in mesh units. Heights within this or `gap` are level. It also turns on `step-height`, and
    /// bars higher steps.
    std::optional<double> max_step{};
    /// The steepest slope, in degrees. It turns on `steep-face`, and bars steeper ground that was not baked.
    std::optional<double> max_slope{};
    /// The main island is the one over or under this point that is nearest in height. By default it is the largest.
    std::optional<Point> start{};
    /// Search steps for each face, after which a rule stops and `incomplete` is reported.
    std::uint32_t max_work = 500;

    /// The shortest edge that is wanted, from above and in mesh units. `short-edge` reports shorter edges, by default
    /// those under `gap`, and a repair collapses them.
    std::optional<double> min_edge{};
    /// With `max_step` and `max_slope`, this says which ground the agent uses for islands, routes and diffs.
    FilterOptions filter{};
    /// Hears of checks and repairs. A run has its own in RunSettings.
    Progress progress{};
};

/// The filter that the options give an agent on one document, for a FilteredMesh. It fails for the name of a layer that
/// the document does not have.
Result<Filter> filter_for(const Document& document, const ValidateOptions& options = {});

/// Runs the rules that are on: those of the options' profile, or else PathEngine's.
/// Running out of memory gives an `unreadable` report.
Report validate(const Document& document, const ValidateOptions& options = {});

} // namespace navcheck
