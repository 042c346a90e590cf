#pragma once

#include <navcheck/validate.hpp>

namespace navcheck {

struct RepairOptions {
    /// Every built-in error applies, with clockwise faces. `gap`, `max_step` and `min_edge` also steer the repair, and
    /// `max_findings` limits how many changes of each action are kept.
    ValidateOptions validation{};
    /// Also close what `unconnected-edge`, `near-miss` and `t-junction` report, and merge what `overlap` does.
    bool join = false;
    /// Drop the sections that would go stale, because they are not known, instead of refusing.
    bool drop_sections = false;
    /// Drop the ground that cannot be reached from `validation.start` or, without that, from the largest island.
    bool drop_islands = false;
    /// Drop those islands of that ground whose area is less than this.
    double min_area = 0;
    /// Drop a link whose ground has gone, instead of refusing. One that starts on a dropped island goes in any case.
    bool drop_links = false;
};

/// One entry of the log. Its numbers and its place are those of the input.
struct Change : Remark {
    /// What was done, such as "reverse-face"; for a refusal, what was in the way.
    std::string action{};
};

struct RepairResult {
    /// The repaired mesh, always valid. Nothing when the repair was refused.
    std::optional<Document> document{};
    /// For each face of `document`, the input face that it came from.
    std::vector<FaceId> source_faces{};
    /// The changes in the order in which they were made. There are none after a refusal.
    std::vector<Change> changes{};
    /// How often each action was taken, kept in `changes` or not.
    std::map<std::string, std::size_t> change_counts{};
    std::vector<Change> refusals{};
    /// On `document`, with places in the input's source; after a refusal, on the input.
    Report report{};

    explicit operator bool() const { return document.has_value(); }
};

/// Does the least that makes a mesh valid, or refuses. Sound ground keeps its height. A valid mesh comes back
/// unchanged, but for `join`, short edges and dropped islands, and for walls of more than 80 degrees between two floors
/// that exceed `max_step`.
RepairResult repair(const Document& document, const RepairOptions& options = {});

} // namespace navcheck
