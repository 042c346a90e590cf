#include <navcheck/report.hpp>

namespace navcheck {

std::string_view to_string(Status status) {
    constexpr std::array<std::string_view, 3> names{"valid", "invalid", "unreadable"};
    return names[static_cast<std::size_t>(status)];
}

std::size_t Report::count(std::string_view rule) const {
    for (const RuleCount& entry : counts) {
        if (entry.rule == rule) {
            return entry.count;
        }
    }
    return 0;
}

std::size_t Report::count(Severity severity) const {
    std::size_t total = 0;
    for (const RuleCount& entry : counts) {
        total += entry.severity == severity ? entry.count : 0;
    }
    return total;
}

Report to_report(const Failure& failure) {
    const std::string rule{to_string(failure.kind)};
    return {.findings = {Finding{{.message = failure.message, .place = failure.place}, rule, Severity::error}},
            .counts = {{rule, Severity::error, 1}}};
}

} // namespace navcheck
