#pragma once

#include <navcheck/document.hpp>
#include <navcheck/report.hpp>
#include <navcheck/rules.hpp>

namespace navcheck {

/// The order of a sound face's corners, seen from above.
enum class Winding : std::uint8_t { clockwise, counter_clockwise };

struct ValidateOptions {
    RuleSet rules{};
    /// The range of x and y, bounds included. Values above largest_max_coord count as that.
    std::int32_t max_coord = default_max_coord;
    Winding winding = Winding::clockwise;
    /// How many findings of each rule to keep, the first in the file; 0 for all. Counts stay true.
    std::size_t max_findings = 0;
};

/// Runs the rules that are on. Running out of memory gives an `unreadable` report.
Report validate(const Document& document, const ValidateOptions& options = {});

} // namespace navcheck
