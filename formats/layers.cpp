#include "formats/layers.hpp"
#include "base/refusal.hpp"
#include "navmesh/link_text.hpp"
#include "navmesh/origins.hpp"
#include "navmesh/topology.hpp"
#include "validate/filters.hpp"

namespace navcheck {

std::pair<Ground, std::vector<FaceId>> ground_of_agent(const Level& level, const FilterOptions& options) {
    const Document& whole = level.ground();
    const FilteredMesh filtered{level.valid_mesh(), whole.links, agent_filter(whole, options)};
    Document document = whole;
    GroundMesh& mesh = document.mesh = filtered.own_mesh() != nullptr ? *filtered.own_mesh() : whole.mesh;
    std::vector<FaceId> faces(mesh.face_count());
    std::vector<VertexId> vertices(mesh.vertex_count());
    for (const HalfEdgeId corner : mesh.half_edge_ids()) {
        const FaceId source = faces[face_of(corner).index()] = filtered.source_of(face_of(corner));
        vertices[mesh.start(corner).index()] = whole.mesh.start(half_edge(source, edge_number(corner)));
    }
    mesh.clear_attribute(FaceAttribute::layers);
    document.links.assign(filtered.links().begin(), filtered.links().end());
    std::ranges::for_each(document.links, [](Link& link) { link.layers = 1; });
    document.layering.reset();
    document.origins = inherited_origins(whole, vertices, faces);
    Links twins{mesh};
    return {Ground{std::move(document), std::move(twins)}, std::move(faces)};
}

void judge_layers(const WriteJob& job, Written& written) {
    const Document& document = job.document();
    const auto is_on_other_map = [&](FaceId face) {
        return map_of(document.mesh, face) != map_of(document.mesh, FaceId{0});
    };
    if (!written.keeps_maps && std::ranges::any_of(document.mesh.face_ids(), is_on_other_map)) {
        written.left_behind.emplace_back(
            "left behind which map the ground is on, so all of it is on one; --object chooses one viewport");
    }
    if (!has_layers(document)) {
        return;
    }
    const Filter given = agent_filter(document, job.filter);
    Filter after = given;
    after.layers = job.filter.layers ? given.layers : written.usual_layers.value_or(0);
    const auto opens = [&](std::uint32_t layers) {
        return !given.admits_layers(layers) && (!written.usual_layers || after.admits_layers(layers));
    };
    const auto refuse_opening = [&](const Message& what, std::uint32_t layers) {
        refuse(FailureKind::unsupported,
               "{} is on {}, which the agent does not use, and would be open to it in the output, {}; give "
               "--drop-layers to write the ground of this one agent, or --layers to choose another",
               what, layers_text(document, layers),
               written.usual_layers ? "whose engine uses all layers by default" : "which has no layers");
    };
    for (const FaceId face : document.mesh.face_ids()) {
        if (const std::uint32_t layers = layers_of(document.mesh, face); opens(layers)) {
            refuse_opening(say("the ground at {}", centre(document.mesh.triangle(face))), layers);
        }
    }
    for (const Link& link : document.links) {
        if (opens(link.layers)) {
            refuse_opening(link_text(link), link.layers);
        }
    }
    // Detour's flags are userData as well, which each writer keeps or names. Unity's are its surface types.
    if (!written.usual_layers && !document.layering.value_or(Layering{}).are_surface_types &&
        !document.mesh.attributes(FaceAttribute::layers).values.empty() &&
        document.mesh.attributes(FaceAttribute::user_data).values.empty()) {
        written.left_behind.emplace_back("left behind the layers of the ground, all of which the agent uses");
    }
}

} // namespace navcheck
