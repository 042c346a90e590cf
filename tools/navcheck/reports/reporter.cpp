#include "tools/navcheck/reports/reporter.hpp"

#include "navmesh/src/text.hpp"

namespace navcheck::tool {

std::string context_text(const Remark& remark) {
    std::string text = remark.position ? "at " + point_text(*remark.position) : "";
    if (const std::optional<Point>& at = remark.place.source_position) {
        text += fmt::format(", which is ({:.6g}, {:.6g}, {:.6g}) in the source", at->x, at->y, at->z);
    }
    if (!remark.place.part.empty()) {
        text += (text.empty() ? "" : "; ") + remark.place.part;
    }
    if (!remark.detail.empty()) {
        text += (text.empty() ? "" : "; ") + remark.detail;
    }
    return text;
}

} // namespace navcheck::tool
