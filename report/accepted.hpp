#pragma once

#include <navcheck/baseline.hpp>
#include <navcheck/validate.hpp>

namespace navcheck {

/// For FindingKey::at.
std::int64_t in_hundredths(double value);
/// For FindingKey::area.
std::int64_t in_square_units(double area);
/// Without its area.
FindingKey key_of(const Finding& finding);

/// The warnings and notes of a full report, as a baseline records them.
AcceptedFindings acceptable_findings(const Document& document, const Report& report, const ValidateOptions& options);

/// Takes accepted findings out of a full report, and returns notes on that. One whose area has grown by more than a
/// tenth stays, and says so.
std::vector<Message> remove_accepted(AcceptedFindings accepted, const GroundMesh& mesh, Report& report);

/// Takes a finding that is about to be removed out of its rule's count, which may then be 0.
void uncount(const Finding& finding, Report& report);

} // namespace navcheck
