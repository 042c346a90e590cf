#include "formats/text_findings.hpp"

#include "validate/hints.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace navcheck {

std::vector<const Finding*> largest_first(std::vector<const Finding*> findings) {
    std::map<std::string_view, std::vector<const Finding*>> sized;
    for (const Finding* const finding : findings) {
        if (finding->area) {
            sized[finding->rule].push_back(finding);
        }
    }
    for (auto& [rule, waiting] : sized) {
        std::ranges::stable_sort(waiting, std::ranges::greater{}, &Finding::area);
        std::ranges::reverse(waiting);
    }
    for (const Finding*& finding : findings) {
        if (finding->area) {
            std::vector<const Finding*>& waiting = sized[finding->rule];
            finding = waiting.back();
            waiting.pop_back();
        }
    }
    return findings;
}

bool is_explained(const Report& report, std::string_view rule) {
    return std::ranges::any_of(report.hints, [&](const Hint& hint) { return hint_explains(hint.id, rule); });
}

std::vector<const Finding*> fold_explained(const Report& report, std::vector<const Finding*> findings) {
    Severity gravest = Severity::note;
    for (const RuleCount& entry : report.counts) {
        gravest = is_explained(report, entry.rule) ? std::min(gravest, entry.severity) : gravest;
    }
    std::set<std::string_view> exemplified;
    std::erase_if(findings, [&](const Finding* finding) {
        return is_explained(report, finding->rule) &&
               (finding->severity != gravest || !exemplified.insert(finding->rule).second);
    });
    return findings;
}

} // namespace navcheck
