#include "routes/walked_mesh.hpp"
#include "base/say.hpp"
#include "base/text.hpp"
#include "query/stand_link.hpp"
#include "repair/repair_level.hpp"
#include "validate/check.hpp"

namespace navcheck {

WalkedMesh::WalkedMesh(const Level& given, RepairOptions options) : given_(given) {
    options.validation.rules = RuleSet::errors();

    options.validation.winding = Winding::clockwise;
    options.validation.max_findings = 1;
    if (run_rules(given, options.validation).status != Status::valid) {
        // Markers and links are taken from the given document, so nothing is lost with its sections.
        options.drop_sections = options.drop_links = true;
        auto [result, ground] = repair_level(given, options);
        if (!ground) {
            refusals_ = std::move(result.refusals);
            return;
        }
        repaired_.emplace(std::move(*ground));
        source_faces_ = std::move(result.source_faces);
    }
}

const GroundIndex& WalkedMesh::ground() const {
    if (!ground_) {
        ground_.emplace(walked().valid_mesh());
    }
    return *ground_;
}

std::optional<GroundPoint> WalkedMesh::stand(const GroundedPosition& position, Reach reach) const {
    return position.lies_on_face && !repaired_ ? GroundPoint{position.face, position.at}
                                               : ground().stand(position.at, reach);
}

std::vector<Link> WalkedMesh::links(double reach, std::vector<Message>& notes) const {
    const Document& document = given_.ground();
    const Links& twins = given_.twins();
    std::vector<Link> placed;
    if (count_links(document) == 0) {
        return placed;
    }
    std::vector<Point> lost;
    for (Link& link : ground_links(document, twins, find_islands(document.mesh, twins), StrayEnd::no_face)) {
        if (repaired_) {
            link.from.face = link.to.face = {};
        }
        if ((link.from.face && link.to.face) || stand_link(ground(), link, reach)) {
            placed.push_back(link);
        } else {
            lost.push_back(link.from.face ? link.to.at : link.from.at);
        }
    }
    if (!lost.empty()) {
        notes.push_back(say("routes leave out {} with an end off the mesh, the first at {}",
                            count_text(lost.size(), "off-mesh connection"), lost.front()));
    }
    return placed;
}

} // namespace navcheck
