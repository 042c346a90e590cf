#pragma once

#include <navcheck/document.hpp>
#include <navcheck/report.hpp>
#include <navcheck/rules.hpp>

namespace navcheck {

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
    /// The highest step, in mesh units. Heights within this or `gap` are level. It also turns on `step-height`.
    std::optional<double> max_step{};
    /// In degrees. It turns on `steep-face`.
    std::optional<double> max_slope{};
    /// The main island is the one over or under this point that is nearest in height. By default it is the largest.
    std::optional<Point> start{};
    /// Search steps for each face, after which a rule stops and `incomplete` is reported.
    std::uint32_t max_work = 500;

    /// From above, in mesh units. `short-edge` reports shorter edges, by default those under `gap`, and a repair
    /// collapses them.
    std::optional<double> min_edge{};
};

/// Runs the rules that are on: those of the options' profile, or else PathEngine's.
/// Running out of memory gives an `unreadable` report.
Report validate(const Document& document, const ValidateOptions& options = {});

} // namespace navcheck
