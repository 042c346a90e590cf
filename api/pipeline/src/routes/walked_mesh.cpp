#include "routes/walked_mesh.hpp"

#include "navmesh/mesh_access.hpp"
#include "repair/repair_linked.hpp"
#include "validate/analysis.hpp"

namespace navcheck {

WalkedMesh::WalkedMesh(const detail::LinkedDocument& given, RepairOptions options) : given_(given) {
    options.validation.rules = RuleSet::errors();
    options.validation.judges_polygons = false;
    options.validation.winding = Winding::clockwise;
    options.validation.max_findings = 1;
    if (run_rules(given.document, given.links, options.validation).status != Status::valid) {
        // Markers and links are taken from the given document, so nothing is lost with its sections.
        options.drop_sections = true;
        auto [result, links] = repair_linked(given.document, given.links, options);
        if (!result) {
            refusals_ = std::move(result.refusals);
            return;
        }
        repaired_.emplace(std::move(*result.document), std::move(*links));
        source_faces_ = std::move(result.source_faces);
    }
    ground_.emplace(detail::MeshAccess::view(walked().document.mesh, walked().links));
}

std::optional<GroundPoint> WalkedMesh::stand(const GroundedPosition& position, double reach) const {
    return position.lies_on_face && !repaired_ ? GroundPoint{position.face, position.at}
                                               : ground_->stand(position.at, reach);
}

} // namespace navcheck
