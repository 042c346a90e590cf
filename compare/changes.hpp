#pragma once

#include "validate/findings.hpp"

#include <navcheck/settings.hpp>

namespace navcheck {

/// One of the two levels of a diff.
struct Side {
    const Level& level;
    /// If it has errors under these, it is compared as a repair would leave it.
    ValidateOptions checks;
};

/// Reports what has changed from one level to the next, to the `findings` on the newer. Returns why their routes could
/// not be compared, if they could not.
std::optional<Message> report_changes(const Side& older, const Side& newer, const RunSettings& settings,
                                      Findings& findings, std::vector<Message>& notes);

} // namespace navcheck
