#pragma once

#include "floors.hpp"
#include "navmesh/mesh_info.hpp"
#include "query/walking.hpp"
#include "support/tool.hpp"

#include <navcheck/engines.hpp>
#include <navcheck/run.hpp>

namespace navcheck::test {

using Counts = std::map<std::string, std::size_t>;

inline Outcome run_bytes(const std::string& bytes, const RunSettings& settings = {}) {
    return run(Source::from_string(bytes), settings);
}

/// Without islands, which are only notes.
inline Counts faults_of(const Outcome& outcome) {
    Counts counts;
    for (const Finding& finding : outcome.report.findings) {
        if (finding.rule != "island") {
            ++counts[finding.rule];
        }
    }
    return counts;
}

inline std::string first_message(const Outcome& outcome) {
    return outcome.report.findings.empty() ? "" : outcome.report.findings.front().message;
}

inline std::string fixture(const std::string& name) {
    return read_file(NAVCHECK_ROOT "/fuzz/corpus/" + name);
}

} // namespace navcheck::test
