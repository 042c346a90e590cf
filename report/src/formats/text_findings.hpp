#pragma once

#include <navcheck/report.hpp>

namespace navcheck {

/// Findings that have an area trade places with the others of their rule, so that the largest comes first.
std::vector<const Finding*> largest_first(std::vector<const Finding*> findings);

/// Whether one of the report's hints names the cause of a rule's findings.
bool is_explained(const Report& report, std::string_view rule);

/// Of the findings that a hint explains, keeps the first of each rule as an example, and only of the gravest rules.
std::vector<const Finding*> fold_explained(const Report& report, std::vector<const Finding*> findings);

} // namespace navcheck
