#pragma once

// Which engine a run is for, and what that asks of the document.

#include <navcheck/outcome.hpp>
#include <navcheck/settings.hpp>

#include "navmesh/linked_document.hpp"

namespace navcheck {

/// `--engine` if it is given, or else that of the output, or else that of the input.
Engine engine_of(const Document& document, const RunSettings& settings);

/// False if the run can give its verdict from a document's polygons alone.
bool needs_ground(const RunSettings& settings);
/// False if the document can be used for the run as it is.
bool needs_preparing(const Document& document, const RunSettings& settings);
/// Has the run's engine judge the document or, for a repair, mends its joins; and makes the ground if it is needed.
std::vector<Change> prepare_for_engine(Document& document, const RunSettings& settings);

/// Says whose rules apply, and lifts PathEngine's range for the others.
ValidateOptions for_engine(ValidateOptions options, const Document& document, const RunSettings& settings);

/// Makes the outcome's valid mesh one that Godot joins without an error. True if that changed it.
bool fit_outcome_for_godot(Outcome& outcome, const RunSettings& settings, std::size_t most_of_each);

/// Counts changes, and keeps so many of each action, or all for 0.
void add_changes(Outcome& outcome, std::vector<Change> changes, std::size_t most_of_each);

} // namespace navcheck
