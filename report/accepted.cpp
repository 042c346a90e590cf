#include "report/accepted.hpp"
#include "base/say.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "navmesh/origins.hpp"
#include "navmesh/polygon_places.hpp"
#include "routes/route_text.hpp"

#include <fmt/format.h>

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

bool can_be_accepted(const Finding& finding) {
    return finding.severity != Severity::error && !is_route_rule(finding.rule) && finding.rule != "incomplete";
}

/// The entries that a finding is known by, whatever their areas, from the smallest.
auto entries_for(AcceptedFindings& accepted, const Finding& finding, const GroundMesh& mesh) {
    const auto entries_at = [&](FindingKey key) {
        const auto first = accepted.lower_bound(key);
        key.area = INT64_MAX;
        return std::ranges::subrange{first, accepted.upper_bound(key)};
    };
    FindingKey key = baseline_key(finding, mesh);
    if (entries_at(key).empty()) {
        // A baseline may also hold a name as messages shorten it, up to its first blank.
        key.name = shorten(finding.key);
        key.name = key.name.substr(0, key.name.find(' '));
    }
    return entries_at(key);
}

/// A new export moves an outline a little, which is no growth.
bool has_outgrown(const Finding& finding, const FindingKey& entry) {
    return finding.area && entry.area && *finding.area > 1.1 * static_cast<double>(*entry.area) + 1;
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

std::int64_t in_square_units(double area) {
    return std::llround(std::min(area, 9e18));
}

FindingKey key_of(const Finding& finding) {
    FindingKey key{finding.rule, {}, printable(finding.key)};
    if (finding.position && (finding.subject != Subject{} || is_on_polygons(finding.place))) {
        key.at = {in_hundredths(finding.position->x), in_hundredths(finding.position->y),
                  in_hundredths(finding.position->z)};
    }
    return key;
}

AcceptedFindings acceptable_findings(const Document& document, const Report& report, const ValidateOptions& options) {
    AcceptedFindings accepted;
    for (const Finding& finding : report.findings) {
        if (can_be_accepted(finding)) {
            FindingKey key = baseline_key(finding, document.mesh);
            if (finding.area) {
                key.area = in_square_units(*finding.area);
            }
            ++accepted[key];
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

void uncount(const Finding& finding, Report& report) {
    RuleCount& entry = *std::ranges::find(report.counts, finding.rule, &RuleCount::rule);
    --entry.count;
    entry.area = std::max(entry.area - finding.area.value_or(0), 0.0);
}

std::vector<Message> remove_accepted(AcceptedFindings accepted, const GroundMesh& mesh, Report& report) {
    std::size_t without_area = 0;
    const auto use_entry = [&](Finding& finding) {
        std::optional<std::int64_t> outgrown;
        for (auto& [entry, left] : entries_for(accepted, finding, mesh)) {
            if (left != 0 && has_outgrown(finding, entry)) {
                outgrown = entry.area;
            } else if (left != 0) {
                --left;
                without_area += finding.area && !entry.area ? 1U : 0U;
                return true;
            }
        }
        if (outgrown) {
            finding.message += say("; it has grown from the area of {} that the baseline accepts",
                                   Area{static_cast<double>(*outgrown)});
        }
        return false;
    };
    std::vector<Finding> kept;
    for (Finding& finding : report.findings) {
        if (can_be_accepted(finding) && use_entry(finding)) {
            uncount(finding, report);
        } else {
            kept.push_back(std::move(finding));
        }
    }
    std::vector<Message> notes;
    if (const std::size_t removed = report.findings.size() - kept.size(); removed != 0) {
        notes.emplace_back("the baseline accepts " + count_text(removed, "finding"));
    }
    if (without_area != 0) {
        notes.push_back(
            say("the baseline has no area for {}, and cannot tell one that grows; --write-baseline adds them",
                count_text(without_area, "island")));
    }
    report.findings = std::move(kept);
    std::erase_if(report.counts, [](const RuleCount& entry) { return entry.count == 0; });
    return notes;
}

} // namespace navcheck
