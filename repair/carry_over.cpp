#include "repair/carry_over.hpp"
#include "base/text.hpp"
#include "navmesh/seating.hpp"

#include "navmesh/origins.hpp"
#include "navmesh/section_parts.hpp"
#include "repair/reseating.hpp"

#include <algorithm>

namespace navcheck {
namespace {

std::vector<ExtraAttribute> carry_attributes(const Document& input, const Rebuilt& rebuilt,
                                             std::span<const FaceId> source_faces) {
    if (input.extra_attributes.empty()) {
        return {};
    }
    std::multimap<std::pair<VertexId, FaceId>, const Attribute*> by_owner;
    for (const ExtraAttribute& extra : input.extra_attributes) {
        by_owner.emplace(std::pair{extra.owner.vertex, extra.owner.face}, &extra.attribute);
    }
    std::vector<ExtraAttribute> carried;
    const auto carry = [&](const Subject& from, const Subject& to) {
        for (auto [found, last] = by_owner.equal_range({from.vertex, from.face}); found != last; ++found) {
            carried.push_back({to, *found->second});
        }
    };
    std::ranges::for_each(rebuilt.mesh.vertex_ids(),
                          [&](VertexId id) { carry(rebuilt.source_vertices[id.index()], id); });
    std::ranges::for_each(rebuilt.mesh.face_ids(), [&](FaceId id) { carry(source_faces[id.index()], id); });
    return carried;
}

/// False, leaving the tree half done, when a cell names a vertex that is gone or its indices are not understood.
bool renumber_cells(const Document& input, const std::vector<VertexId>& kept, ElementTree& tree) {
    const Mapping mapping{input};
    for (const Mapping::Cell& cell : mapping.cells) {
        for (const ElementId edge : cell.edges) {
            const VertexId old{static_cast<std::uint32_t>(integer_attribute(tree[edge], "startVert").value_or(-1))};
            const auto found = std::ranges::lower_bound(kept, old);
            if (found == kept.end() || *found != old) {
                return false;
            }
            set_attribute(tree.elements[edge.index()], "startVert", std::to_string(found - kept.begin()));
        }
    }
    return !mapping.is_opaque && tree.children(ElementTree::root, "mappingTo2D").size() <= 1;
}

/// Whether all that a section says of the mesh is in its `position` attributes, or in the cells.
bool is_known_section(const Element& section, bool are_cells_known) {
    constexpr auto placed =
        std::to_array<std::string_view>({"mappingTo2D", "anchors", "obstacles", "baseObstacles", "offMeshConnections"});
    return section.depth == 1 && (section.name == "baseSurfaceTypeCosts" ||
                                  (are_cells_known && std::ranges::find(placed, section.name) != placed.end()));
}

/// Returns the sections that are to go.
std::vector<ElementId> stale_sections(const Document& input, bool may_drop, RepairLog& log) {
    const auto drop = [&](const Subject& subject, const std::string& name) {
        if (may_drop) {
            log.change("drop-section", subject, "dropped {}, which would have gone stale", name);
        } else {
            log.refuse("stale-section", subject, "the repair would leave {} stale; --drop-sections drops it", name);
        }
    };
    const bool are_cells_known = !Mapping{input}.is_opaque;
    std::vector<ElementId> stale = other_sections(input.tree);
    std::erase_if(stale, [&](ElementId section) { return is_known_section(input.tree[section], are_cells_known); });
    for (const ElementId section : stale) {
        drop(section, fmt::format("<{}>", shorten(input.tree[section].name)));
    }
    if (input.raw_block) {
        drop({}, "the raw block");
    }
    return stale;
}

} // namespace

Ground carry_over(const Level& level, Rebuilt rebuilt, const FaceFates& faces, const RepairOptions& options,
                  RepairLog& log) {
    const Document& input = level.ground();
    Links twins{rebuilt.mesh};
    Document output{.mesh = {},
                    .tree = input.tree,
                    .extra_attributes = carry_attributes(input, rebuilt, faces.sources),
                    .raw_block = input.raw_block,
                    .format = input.format,
                    .quirks = input.quirks,
                    .import_record = input.import_record,
                    .polygons = input.polygons,
                    .markers = input.markers,
                    .findings = input.findings,
                    .layering = input.layering};
    output.mesh = std::move(rebuilt.mesh);
    // Every number that was too big belonged to something that is gone now.
    output.quirks.erase(Quirk::oversized_number);
    const Reseating reseating{level, output.mesh, twins, faces, options.drop_links, log};
    output.links = reseating.links();
    const bool renumbered = output.mesh.vertex_count() != input.mesh.vertex_count();
    if (faces.have_changed || (renumbered && !renumber_cells(input, rebuilt.source_vertices, output.tree))) {
        reseating.seat_sections(stale_sections(input, options.drop_sections, log), output);
        output.raw_block.reset();
    }
    output.origins = inherited_origins(input, rebuilt.source_vertices, faces.sources);
    seat_findings(output.mesh, output.findings);
    return {std::move(output), std::move(twins)};
}

} // namespace navcheck
