#pragma once

#include "report/reporter.hpp"

// The table of report formats: the name, and how many findings of a rule it shows by default (0 for all).
// Each is defined in formats/ as `make_NAME_reporter()`.
// clang-format off
#define NAVCHECK_REPORTS(REPORT) \
    REPORT(text,   20) \
    REPORT(json,   0) \
    REPORT(sarif,  0) \
    REPORT(junit,  0) \
    REPORT(github, 20) \
    REPORT(msvc,   20)
// clang-format on

namespace navcheck {

using MakeReporter = std::unique_ptr<Reporter>(Output& out, const ReportOptions& options);

#define NAVCHECK_DECLARE_REPORT(name, shown) MakeReporter make_##name##_reporter;
NAVCHECK_REPORTS(NAVCHECK_DECLARE_REPORT)
#undef NAVCHECK_DECLARE_REPORT

} // namespace navcheck
