#include "repair/carry_over.hpp"
#include "base/text.hpp"
#include "navmesh/face_heirs.hpp"
#include "navmesh/face_search.hpp"
#include "navmesh/origins.hpp"
#include "navmesh/section_parts.hpp"
#include "repair/steps.hpp"

#include <algorithm>

namespace navcheck {
namespace {

std::vector<ExtraAttribute> carry_attributes(const Document& input, const Rebuilt& rebuilt,
                                             const std::vector<FaceId>& source_faces) {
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

std::vector<Link> carry_links(const Document& input, const GroundMesh& mesh, const Links& links,
                              const std::vector<FaceId>& source_faces, RepairLog& log) {
    if (input.links.empty()) {
        return {};
    }
    std::vector<std::uint32_t> sources(source_faces.size());
    std::ranges::transform(source_faces, sources.begin(), &FaceId::index);

    const FaceHeirs heirs{mesh, links, sources, input.mesh.face_count()};
    std::vector<Point> ends;
    std::ranges::for_each(input.links, [&](const Link& link) { ends.insert(ends.end(), {link.from.at, link.to.at}); });
    const std::vector<FaceId> below = nearest_faces(mesh, ends);
    // A face that is gone may have left its ground to another.
    const auto carry = [&](GroundPoint& end, const FaceId& other) {
        auto& [face, at] = end;
        const bool is_left = other && std::abs(height_at(mesh.triangle(other), at) - at.z) <= default_tallest_step;
        const std::span<const FaceId> own = heirs.of(face.index());
        if (own.empty() && !is_left) {
            return false;
        }
        std::tie(face, at) = heirs.nearest(own.empty() ? std::span{&other, 1} : own, at);
        return true;
    };
    std::vector<Link> carried;
    for (std::size_t index = 0; index < input.links.size(); ++index) {
        Link link = input.links[index];
        if (carry(link.from, below[2 * index]) && carry(link.to, below[2 * index + 1])) {
            carried.push_back(link);
        } else {
            log.change("drop-link", input.links[index].from.face,
                       "dropped the off-mesh connection from {} to {}, with the ground under an end of it",
                       input.links[index].from.at, input.links[index].to.at);
        }
    }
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
            std::ranges::find(tree.elements[edge.index()].attributes, "startVert", &Attribute::name)->value =
                std::to_string(found - kept.begin());
        }
    }
    return !mapping.is_opaque && tree.children(ElementTree::root, "mappingTo2D").size() <= 1;
}

void drop_stale_sections(Document& output, bool allowed, RepairLog& log) {
    std::vector<bool> dropped(output.tree.elements.size());
    const auto drop = [&](const Subject& subject, const std::string& name) {
        if (allowed) {
            log.change("drop-section", subject, "dropped {}, which would have gone stale", name);
        } else {
            log.refuse("stale-section", subject, "the repair would leave {} stale; --drop-sections drops it", name);
        }
    };
    for (const ElementId section : other_sections(output.tree)) {
        if (output.tree[section].name != "baseSurfaceTypeCosts") {
            drop(section, fmt::format("<{}>", shorten(output.tree[section].name)));
            std::fill_n(dropped.begin() + section.index(), output.tree.subtree_end(section) - section.index(), true);
        }
    }
    if (output.raw_block) {
        drop({}, "the raw block");
        output.raw_block.reset();
    }
    std::vector<Element> kept;
    for (std::size_t index = 0; index < dropped.size(); ++index) {
        if (!dropped[index]) {
            kept.push_back(std::move(output.tree.elements[index]));
        }
    }
    output.tree.elements = std::move(kept);
}

} // namespace

Ground carry_over(const Document& input, Rebuilt rebuilt, const std::vector<FaceId>& source_faces, bool faces_changed,
                  bool drop_sections, RepairLog& log) {
    Links twins{rebuilt.mesh};
    Document output{.mesh = {},
                    .tree = input.tree,
                    .extra_attributes = carry_attributes(input, rebuilt, source_faces),
                    .raw_block = input.raw_block,
                    .format = input.format,
                    .quirks = input.quirks,
                    .import_record = input.import_record,
                    .polygons = input.polygons,
                    .links = carry_links(input, rebuilt.mesh, twins, source_faces, log),
                    .findings = input.findings};
    // Every number that was too big belonged to something that is gone now.
    output.quirks.erase(Quirk::oversized_number);
    const bool renumbered = rebuilt.mesh.vertex_count() != input.mesh.vertex_count();
    if (faces_changed || (renumbered && !renumber_cells(input, rebuilt.source_vertices, output.tree))) {
        drop_stale_sections(output, drop_sections, log);
    }
    output.mesh = std::move(rebuilt.mesh);
    output.origins = inherited_origins(input, rebuilt.source_vertices, source_faces);
    seat_findings(output.mesh, output.findings);
    return {std::move(output), std::move(twins)};
}

} // namespace navcheck
