#include "report/accepted.hpp"

#include "base/text.hpp"
#include "base/utf8.hpp"
#include "navmesh/places.hpp"

#include <algorithm>
#include <cmath>

namespace navcheck {
namespace {

/// Which of two overlapping faces is the later depends on the numbering, so an overlap is known by its own face.
FindingKey baseline_key(Finding finding, const GroundMesh& mesh) {
    if (finding.rule == "overlap") {
        finding.position = position_of(mesh, finding.subject);
    }
    return key_of(finding);
}

Accepted::iterator find_entry(Accepted& accepted, const Finding& finding, const GroundMesh& mesh) {
    FindingKey key = baseline_key(finding, mesh);
    if (!accepted.contains(key)) {
        // A baseline may also hold a name as messages shorten it, up to its first blank.
        key.name = shorten(finding.key);
        key.name = key.name.substr(0, key.name.find(' '));
    }
    return accepted.find(key);
}

GroundMesh with_faces_backwards(const GroundMesh& mesh) {
    GroundMesh turned = mesh;
    const auto opposite = [&](FaceId face) {
        return mesh.contains(face) ? FaceId{mesh.face_count() - 1 - face.index()} : face;
    };
    for (const HalfEdgeId edge : mesh.half_edge_ids()) {
        const HalfEdgeId to = half_edge(opposite(face_of(edge)), edge_number(edge));
        turned.set_start(to, mesh.start(edge));
        turned.set_connection(to, opposite(mesh.connection(edge)));
        turned.set_corner_height(to, mesh.corner_height(edge));
    }
    return turned;
}

} // namespace

std::int64_t in_hundredths(double value) {
    return std::isnan(value) ? 0 : std::llround(std::clamp(value, -1e12, 1e12) * 100);
}

FindingKey key_of(const Finding& finding) {
    FindingKey key{finding.rule, {}, printable(finding.key)};
    if (finding.position && finding.subject != Subject{}) {
        key.at = {in_hundredths(finding.position->x), in_hundredths(finding.position->y),
                  in_hundredths(finding.position->z)};
    }
    return key;
}

Accepted acceptable_findings(const Document& document, const Report& report, const ValidateOptions& options) {
    Accepted accepted;
    for (const Finding& finding : report.findings) {
        if (finding.severity != Severity::error) {
            ++accepted[baseline_key(finding, document.mesh)];
        }
    }
    if (report.count("overlap") != 0) {
        // The earlier faces are accepted too, since a new export may make them the later ones.
        ValidateOptions overlap_only = options;
        overlap_only.rules.disable("all");
        overlap_only.rules.enable("overlap");
        const Document turned{with_faces_backwards(document.mesh)};
        for (const Finding& finding : validate(turned, overlap_only).findings) {
            accepted.try_emplace(baseline_key(finding, turned.mesh), 1);
        }
    }
    return accepted;
}

std::size_t remove_accepted(Accepted accepted, const GroundMesh& mesh, Report& report) {
    const std::size_t removed = std::erase_if(report.findings, [&](const Finding& finding) {
        const auto found = finding.severity == Severity::error ? accepted.end() : find_entry(accepted, finding, mesh);
        if (found == accepted.end() || found->second == 0) {
            return false;
        }
        --found->second;
        --std::ranges::find(report.counts, finding.rule, &RuleCount::rule)->count;
        return true;
    });
    std::erase_if(report.counts, [](const RuleCount& entry) { return entry.count == 0; });
    return removed;
}

} // namespace navcheck
