#pragma once

#include <navcheck/links.hpp>
#include <navcheck/repair.hpp>

namespace navcheck {

struct LinkedRepair {
    RepairResult result;
    /// Of the repaired mesh, if there is one.
    std::optional<Links> links;
};

/// As `repair`, for a mesh that is linked already. It throws if memory runs out.
LinkedRepair repair_linked(const Document& input, const Links& links, RepairOptions options);

} // namespace navcheck
