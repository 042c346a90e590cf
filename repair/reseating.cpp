#include "repair/reseating.hpp"
#include "navmesh/face_heirs.hpp"
#include "navmesh/face_search.hpp"
#include "navmesh/grounded_positions.hpp"
#include "navmesh/link_text.hpp"
#include "navmesh/seating.hpp"
#include "navmesh/section_parts.hpp"
#include "navmesh/topology.hpp"
#include "repair/repair_level.hpp"
#include "repair/steps.hpp"

#include <navcheck/pathfinder.hpp>

#include <algorithm>
#include <set>

namespace navcheck {

std::vector<std::optional<GroundPoint>> Reseating::carry(std::span<const GroundPoint> points) const {
    if (points.empty()) {
        return {};
    }
    std::vector<std::uint32_t> sources(faces_.sources.size());
    std::ranges::transform(faces_.sources, sources.begin(), &FaceId::index);
    const FaceHeirs heirs{mesh_, twins_, sources, before_.ground().mesh.face_count()};
    std::vector<Point> places(points.size());
    std::ranges::transform(points, places.begin(), &GroundPoint::at);
    const std::vector<FaceId> below = nearest_faces(mesh_, places);
    std::optional<GroundIndex> ground;
    std::vector<std::optional<GroundPoint>> carried(points.size());
    for (std::size_t index = 0; index < points.size(); ++index) {
        const auto& [face, at] = points[index];
        if (is_dropped(face)) {
            continue;
        }
        const std::span<const FaceId> own = face ? heirs.of(face.index()) : std::span<const FaceId>{};
        std::optional<GroundPoint>& now = carried[index];
        if (!own.empty()) {
            const auto [heir, nearest] = heirs.nearest(own, at);
            now = GroundPoint{heir, nearest};
        }
        // A face may have left some or all of its ground to another.
        const FaceId other = below[index];
        if (const double height = other ? height_at(mesh_.triangle(other), at) : 0;
            other && std::abs(height - at.z) <= default_tallest_step &&
            (!now || other == now->face || length_from_above(now->at - at) > 1)) {
            now = GroundPoint{other, {at.x, at.y, height}};
        }
        if (!now) {
            // A route would stand it so.
            now = (ground ? *ground : ground.emplace(detail::MeshAccess::view(mesh_, twins_))).stand(at);
        }
    }
    return carried;
}

void Reseating::lose(const Link& link, const Subject& subject) const {
    // No way from the ground that stays leads through a link that starts on ground that was dropped.
    if (may_drop_links_ || is_dropped(link.from.face) || (link.both_ways && is_dropped(link.to.face))) {
        log_.change("drop-link", subject, "dropped {}, with the ground under an end of it", link_text(link));
    } else {
        log_.refuse(lost_link, subject,
                    "the repair would lose {}, with the ground under an end of it; --drop-links accepts that",
                    link_text(link));
    }
}

std::vector<Link> Reseating::links() const {
    const std::vector<Link>& given = before_.ground().links;
    std::vector<GroundPoint> ends;
    std::ranges::for_each(given, [&](const Link& link) { ends.insert(ends.end(), {link.from, link.to}); });
    const std::vector<std::optional<GroundPoint>> carried = carry(ends);
    std::vector<Link> kept;
    for (std::size_t index = 0; index < given.size(); ++index) {
        if (const auto &from = carried[2 * index], &to = carried[2 * index + 1]; from && to) {
            kept.push_back(given[index]);
            kept.back().from = *from;
            kept.back().to = *to;
        } else {
            lose(given[index], given[index].from.face);
        }
    }
    return kept;
}

std::vector<ElementId> Reseating::renumber_connections(const std::vector<bool>& is_gone,
                                                       std::map<ElementId, GroundPoint>& stood,
                                                       ElementTree& tree) const {
    const ElementTree& given = before_.ground().tree;
    std::vector<ElementId> stale;
    for (const OffMeshSection& section : off_mesh_sections(given)) {
        std::vector<std::size_t> numbers;
        numbers.reserve(section.end_points.size());
        std::size_t kept = 0;
        for (const ElementId end : section.end_points) {
            numbers.push_back(is_gone[end.index()] ? kept : kept++);
        }
        for (const ElementId id : section.connections) {
            const auto end_of = [&](std::string_view name) {
                return static_cast<std::uint32_t>(integer_attribute(given[id], name).value_or(-1));
            };
            if (is_gone[id.index()] || std::max(end_of("from"), end_of("to")) >= numbers.size()) {
                continue;
            }
            const ElementId from = section.end_points[end_of("from")];
            const ElementId to = section.end_points[end_of("to")];
            if (is_gone[from.index()] || is_gone[to.index()]) {
                lose({stood[from], stood[to]}, id);
                stale.push_back(id);
            } else if (kept != numbers.size()) {
                set_attribute(tree.elements[id.index()], "from", std::to_string(numbers[end_of("from")]));
                set_attribute(tree.elements[id.index()], "to", std::to_string(numbers[end_of("to")]));
            }
        }
    }
    return stale;
}

void Reseating::seat_sections(std::vector<ElementId> stale, Document& output) const {
    const ElementTree& given = before_.ground().tree;
    std::vector<bool> is_gone(given.elements.size());
    for (const ElementId section : stale) {
        std::fill_n(is_gone.begin() + section.index(), given.subtree_end(section) - section.index(), true);
    }
    std::vector<ElementId> elements;
    std::vector<GroundPoint> points;
    for (const auto& [element, position] : saved_places(before_.ground(), before_.twins())) {
        if (!is_gone[element.index()]) {
            elements.push_back(element);
            points.push_back({position.lies_on_face ? position.face : FaceId{}, position.at});
        }
    }
    const std::vector<std::optional<GroundPoint>> carried = carry(points);
    std::map<ElementId, GroundPoint> stood;
    for (std::size_t index = 0; index < elements.size(); ++index) {
        const ElementId id = elements[index];
        stood[id] = points[index];
        if (const std::optional<GroundPoint>& now = carried[index]) {
            set_attribute(output.tree.elements[id.index()], "position", position_text(mesh_, twins_, *now));
            continue;
        }
        stale.push_back(id);
        is_gone[id.index()] = true;
        if (given[id].name != "endPoint") {
            log_.change("drop-marker", id, "dropped the <{}> at {}, since no ground is left there",
                        shorten(given[id].name), points[index].at);
        }
    }

    std::ranges::move(renumber_connections(is_gone, stood, output.tree), std::back_inserter(stale));
    const bool needs_cells =
        std::ranges::any_of(carried, [](const std::optional<GroundPoint>& now) { return now.has_value(); });
    for (const ElementId cells : given.children(ElementTree::root, "mappingTo2D")) {
        if (!is_gone[cells.index()]) {
            stale.push_back(cells);
            log_.change("remake-cells", cells, "{}",
                        needs_cells ? "made a cell of each face, and seated every position on those"
                                    : "left the cells for the engine to make anew, since no position needs them");
        }
    }
    remove_elements(output.tree, stale);
    if (needs_cells) {
        make_cells(output, twins_);
    }
}

} // namespace navcheck
