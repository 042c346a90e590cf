#pragma once

#include "navmesh/mesh_access.hpp"
#include "navmesh/refusal.hpp"
#include "validate/analysis.hpp"

namespace navcheck {

/// The half-edge view of a document, for a format that holds only valid meshes.
inline HalfEdgeMesh valid_view(const Document& document, const Links& links, Format format) {
    const Report report =
        run_rules(document, links, {.rules = RuleSet::errors(), .max_coord = largest_max_coord, .max_findings = 1});
    if (report.status != Status::valid) {
        refuse(FailureKind::unsupported, "{} holds only valid meshes, and {}", to_string(format),
               report.findings.front().message);
    }
    return detail::MeshAccess::view(document.mesh, links);
}

} // namespace navcheck
