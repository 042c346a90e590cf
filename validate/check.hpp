#pragma once

#include "validate/analysis.hpp"
#include "validate/findings.hpp"

#include <navcheck/rule_context.hpp>

namespace navcheck {

/// One run of the rules on a level.
class detail::Check {
public:
    Check(Findings& found, bool may_use_a_thread) : findings(found), may_use_a_thread_(may_use_a_thread) {}

    /// Made, with the ground, for the first rule that needs it.
    Analysis& analysis();
    Report run();

    Findings& findings;

private:
    bool may_use_a_thread_;
    std::optional<Analysis> analysis_;
};

detail::Check& check_of(const RuleContext& context);

inline detail::Analysis& analysis_of(const RuleContext& context) {
    return check_of(context).analysis();
}

/// Adds what reading found, and what the rules that are on find, to what has been found already, and makes the report.
Report run_rules(Findings& findings, bool may_use_a_thread = false);
/// The same when nothing has been found yet.
Report run_rules(const Level& level, const ValidateOptions& options);

/// Runs only those errors that are on, and keeps the first finding of each. It is the quickest way to the verdict.
Report first_errors(const Level& level, ValidateOptions options);
/// The same for the errors that a HalfEdgeMesh cannot have, in the widest range.
Report first_errors(const Level& level);

/// How many regions of a scene have no polygons.
std::size_t count_unbaked(const Document& file);
/// True for a scene whose every region is one of those.
bool is_wholly_unbaked(const Document& file);

/// The options under which a mesh may be handed out: the rules for ground, with PathEngine's gates and the profile's
/// own on, and faces clockwise.
ValidateOptions with_gates(ValidateOptions options);

} // namespace navcheck
