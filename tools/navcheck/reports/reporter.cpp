#include "tools/navcheck/reports/reporter.hpp"

#include "navmesh/src/text.hpp"

namespace navcheck::tool {

std::string context_text(const Remark& remark) {
    std::string text = remark.position ? "at " + point_text(*remark.position) : "";
    if (!remark.detail.empty()) {
        text += (text.empty() ? "" : "; ") + remark.detail;
    }
    return text;
}

} // namespace navcheck::tool
