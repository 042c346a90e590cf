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

/// What `fix` writes for an engine's file, or why it does not.
inline Result<Encoded> fixed_bytes(const std::string& bytes, RunSettings settings = {}) {
    settings.task = Task::repair;
    const Outcome outcome = run_bytes(bytes, settings);
    if (!outcome.refusals.empty()) {
        return Failure{FailureKind::unsupported, outcome.refusals.front().message};
    }
    return encode_outcome(outcome, outcome.document() != nullptr ? outcome.document()->format : Format::xml, settings);
}

/// The findings on polygons, which a patch is to mend.
inline Counts polygon_faults_of(const std::string& bytes, const RunSettings& settings = {}) {
    Counts counts = faults_of(run_bytes(bytes, settings));
    std::erase_if(counts, [](const auto& entry) {
        return !entry.first.starts_with("polygon-") && entry.first != "edge-merge" &&
               entry.first != "neighbour-mismatch";
    });
    return counts;
}

inline std::string fixture(const std::string& name) {
    return read_file(NAVCHECK_ROOT "/fuzz/corpus/" + name);
}

} // namespace navcheck::test
