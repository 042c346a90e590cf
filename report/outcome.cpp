#include "base/refusal.hpp"
#include "navmesh/level.hpp"

#include <navcheck/outcome.hpp>

#include <algorithm>

namespace navcheck {

const Document* Outcome::document() const {
    const Result<const Document*> ground = guarded([&] { return level ? &level->ground() : nullptr; });
    return ground ? *ground : nullptr;
}

bool Outcome::breaks_a_route() const {
    return std::ranges::any_of(route_rules, [&](std::string_view rule) { return report.count(rule) != 0; });
}

void Outcome::release_mesh() {
    valid_mesh = {};
    level.reset();
    files.reset();
    source_faces = std::vector<FaceId>{};
    std::ranges::for_each(report.findings,
                          [](Finding& finding) { finding.ground = std::vector<std::vector<Point>>{}; });
}

void Outcome::add_failure(const Failure& failure) {
    const Report failed = to_report(failure);
    report.status = failed.status;
    report.findings.insert(report.findings.begin(), failed.findings.front());
    report.counts.push_back(failed.counts.front());
    exit_code = ExitCode::trouble;
    not_a_mesh = failure.not_a_mesh;
}

void Summary::add(const Outcome& outcome) {
    if (outcome.skipped) {
        ++skipped;
        return;
    }
    unbaked += outcome.unbaked;
    const Status status = outcome.report.status;
    valid += status == Status::valid ? 1 : 0;
    invalid += status == Status::invalid ? 1 : 0;
    unreadable += status == Status::unreadable ? 1 : 0;
    if (outcome.compared_with && status == Status::valid) {
        ++compared;
        changed += outcome.report.counts.empty() ? 0U : 1U;
    }
    exit_code = std::max(exit_code, outcome.exit_code);
}

} // namespace navcheck
