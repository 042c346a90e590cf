// Which way round each polygon is taken.
//
// Engines join polygons whichever way they are listed, and a ground mesh needs all its faces clockwise. Polygons whose
// common edges run opposite ways form a region, which is taken the way that most of its area faces. A patch that faces
// down in a region is a fold, and is left for the cure, which cuts it out of the layers that it lies between. But a
// flap that hangs on one edge has no layer beyond it, and curing it would cut a hole: that is turned over instead.

#include "formats/polygons/sheet.hpp"
#include "base/refusal.hpp"
#include "navmesh/polygon_places.hpp"

namespace navcheck {
namespace {

void require_in_range(const Sheet& sheet, PolygonId polygon) {
    for (std::uint32_t k = 0; k < sheet.mesh.size(polygon); ++k) {
        const Point& at = sheet.start(sheet.mesh.edge(polygon, k));
        if (!(std::max({std::abs(at.x), std::abs(at.y), std::abs(at.z)}) <= largest_max_coord)) {
            refuse(FailureKind::limit, "{} reaches {}, past the limit of {} mesh units; give a smaller --scale",
                   polygon_text(sheet.mesh, polygon),
                   own_text(sheet.mesh, sheet.mesh.start(sheet.mesh.edge(polygon, k))), largest_max_coord);
        }
    }
}

/// For each edge of a polygon from `edge` on, the same edge of its twin's polygon, if the two have the same corners.
void match_edges(const PolygonMesh& mesh, PolygonEdgeId edge, PolygonEdgeId twin, std::vector<PolygonEdgeId>& matches) {
    const std::uint32_t size = mesh.size(mesh.owner(edge));
    const bool is_opposite = mesh.start(edge) != mesh.start(twin);
    matches.clear();
    for (std::uint32_t k = 0; k < size && size == mesh.size(mesh.owner(twin)); ++k, edge = mesh.next(edge)) {
        const PolygonEdgeId other =
            mesh.edge(mesh.owner(twin), (mesh.number(twin) + (is_opposite ? size - k : k)) % size);
        if (mesh.end(edge) != (is_opposite ? mesh.start(other) : mesh.end(other))) {
            return matches.clear();
        }
        matches.push_back(other);
    }
}

/// Two polygons that face one way, and lie on either side of an edge whose vertices they share. Where all twins are
/// so, there is no copy, fold or flap.
bool is_plain_join(const PolygonMesh& mesh, std::span<const double> areas, PolygonEdgeId edge, PolygonEdgeId twin) {
    return share_their_ends(mesh, edge, twin) && areas[mesh.owner(edge).index()] * areas[mesh.owner(twin).index()] > 0;
}

/// A polygon that is joined to a copy of itself adds no ground, so its neighbours go to the other.
void merge_copies(Sheet& sheet, std::span<const double> areas) {
    const PolygonMesh& mesh = sheet.mesh;
    std::vector<PolygonEdgeId> matches;
    for (const PolygonEdgeId first : mesh.edge_ids()) {
        const PolygonEdgeId twin = sheet.twins[first.index()];
        if (!(twin < first)) {
            continue;
        }
        const double area = std::abs(areas[mesh.owner(first).index()]);
        if (std::abs(area - std::abs(areas[mesh.owner(twin).index()])) > area * 1e-9) {
            continue;
        }
        PolygonEdgeId edge = first;
        match_edges(mesh, first, twin, matches);
        for (const PolygonEdgeId kept : matches) {
            sheet.originals[mesh.owner(first).index()] = mesh.owner(twin);
            sheet.has_copies = true;
            if (const PolygonEdgeId beyond = std::exchange(sheet.twins[edge.index()], {})) {
                sheet.twins[beyond.index()] = {};
                if (mesh.owner(beyond) != mesh.owner(kept) && !sheet.twins[kept.index()]) {
                    sheet.twins[kept.index()] = beyond;
                    sheet.twins[beyond.index()] = kept;
                }
            }
            edge = mesh.next(edge);
        }
    }
}

/// Godot also joins the two walls of a strip that is narrower than a cell. Gluing those would leave nothing of it.
bool is_crushed_by(const Sheet& sheet, PolygonEdgeId edge, PolygonEdgeId twin, double area) {
    const PolygonMesh& mesh = sheet.mesh;
    if (share_their_ends(mesh, edge, twin)) {
        return false;
    }
    const bool is_opposite = runs_opposite(mesh, edge, twin);
    const Point& start = is_opposite ? sheet.end(twin) : sheet.start(twin);
    const Point& end = is_opposite ? sheet.start(twin) : sheet.end(twin);
    if (std::max(length_from_above(start - sheet.start(edge)), length_from_above(end - sheet.end(edge))) < 2) {
        return false;
    }
    const PolygonId polygon = mesh.owner(edge);
    const Point& before =
        sheet.start(mesh.edge(polygon, (mesh.number(edge) + mesh.size(polygon) - 1) % mesh.size(polygon)));
    const Vec after = from_above(sheet.end(mesh.next(edge)) - before);
    const auto area_with = [&](const Point& a, const Point& b) {
        return (leftward(from_above(a - before), from_above(b - before)) + leftward(from_above(b - before), after)) / 2;
    };
    return (area + area_with(start, end) - area_with(sheet.start(edge), sheet.end(edge))) * area < area * area / 4;
}

void choose_sides(Sheet& sheet, std::span<const double> areas) {
    const PolygonMesh& mesh = sheet.mesh;
    const auto for_each_agreeing = [&](auto visit) {
        for (const PolygonEdgeId edge : mesh.edge_ids()) {
            if (const PolygonEdgeId twin = sheet.twins[edge.index()]; twin < edge && runs_opposite(mesh, edge, twin)) {
                visit(mesh.owner(edge).index(), mesh.owner(twin).index());
            }
        }
    };
    DisjointSets regions{areas.size()};
    for_each_agreeing([&](std::uint32_t a, std::uint32_t b) { regions.unite(a, b); });
    std::vector<double> net(areas.size());
    for (std::uint32_t polygon = 0; polygon < areas.size(); ++polygon) {
        net[regions.find(polygon)] += areas[polygon];
    }
    const auto is_forwards = [&](std::uint32_t polygon) { return net[regions.find(polygon)] >= 0; };
    std::vector<bool> is_down(areas.size());
    for (std::uint32_t polygon = 0; polygon < areas.size(); ++polygon) {
        sheet.is_reversed[polygon] = is_forwards(polygon);
        is_down[polygon] = (sheet.is_reversed[polygon] ? 1 : -1) * areas[polygon] < 0;
    }
    if (std::find(is_down.begin(), is_down.end(), true) == is_down.end()) {
        return;
    }
    const auto faces_down = [&](std::uint32_t polygon) -> bool { return is_down[polygon]; };

    DisjointSets patches{areas.size()};
    for_each_agreeing([&](std::uint32_t a, std::uint32_t b) {
        if (faces_down(a) && faces_down(b)) {
            patches.unite(a, b);
        }
    });
    struct Patch {
        double area = 0;
        std::uint32_t hinges = 0;
    };
    std::unordered_map<std::uint32_t, Patch> down;
    for_each_agreeing([&](std::uint32_t a, std::uint32_t b) {
        if (faces_down(a) != faces_down(b)) {
            ++down[patches.find(faces_down(a) ? a : b)].hinges;
        }
    });
    for (std::uint32_t polygon = 0; polygon < areas.size(); ++polygon) {
        if (faces_down(polygon)) {
            down[patches.find(polygon)].area += std::abs(areas[polygon]);
        }
    }
    constexpr double harmless_area = 1000;
    for (std::uint32_t polygon = 0; polygon < areas.size(); ++polygon) {
        const Patch patch = faces_down(polygon) ? down[patches.find(polygon)] : Patch{};
        const bool is_flap =
            patch.area > std::abs(net[regions.find(polygon)]) || (patch.hinges < 2 && patch.area > harmless_area);
        sheet.is_reversed[polygon] = is_forwards(polygon) != is_flap;
    }
}

} // namespace

Sheet::Sheet(const PolygonMesh& polygons)
    : mesh(polygons), vertices(mesh.vertices.size()), originals(mesh.polygon_ids().begin(), mesh.polygon_ids().end()),
      is_reversed(mesh.states.size()), twins(mesh.twins.size()) {
    std::ranges::transform(mesh.vertices, vertices.begin(),
                           [&](const Point& own) { return to_mesh_units(mesh.placement, own); });
    const double unit = mesh.placement.scale * mesh.placement.scale * (mesh.placement.mirror ? -1 : 1);
    std::vector<double> areas(mesh.states.size());
    for (const PolygonId polygon : mesh.polygon_ids()) {
        if (mesh.is_ground(polygon)) {
            require_in_range(*this, polygon);
            areas[polygon.index()] = signed_area(mesh, polygon) * unit;
        }
    }
    bool is_all_plain = true;
    for (const PolygonEdgeId edge : mesh.edge_ids()) {
        const PolygonEdgeId twin = mesh.twin(edge);
        if (twin && mesh.owner(twin) != mesh.owner(edge) && mesh.is_ground(mesh.owner(edge)) &&
            mesh.is_ground(mesh.owner(twin))) {
            twins[edge.index()] = twin;
            is_all_plain = is_all_plain && (edge < twin || is_plain_join(mesh, areas, edge, twin));
        }
    }
    if (is_all_plain) {
        std::transform(areas.begin(), areas.end(), is_reversed.begin(), [](double area) { return area >= 0; });
        return;
    }
    const auto part_where = [&](auto is_unfit) {
        for (const PolygonEdgeId edge : mesh.edge_ids()) {
            if (const PolygonEdgeId twin = twins[edge.index()]; twin < edge && is_unfit(edge, twin)) {
                twins[edge.index()] = twins[twin.index()] = {};
                loosen(edge, twin);
                loosen(twin, edge);
            }
        }
    };
    // Meshes that are stacked for two agents lie on the same side of the edges that Godot joins. Neither is a copy or a
    // fold.
    part_where([&](PolygonEdgeId a, PolygonEdgeId b) {
        return !runs_opposite(mesh, a, b) && layers_of(mesh, mesh.owner(a)) != layers_of(mesh, mesh.owner(b));
    });
    merge_copies(*this, areas);
    part_where([&](PolygonEdgeId a, PolygonEdgeId b) {
        return is_crushed_by(*this, a, b, areas[mesh.owner(a).index()]) &&
               is_crushed_by(*this, b, a, areas[mesh.owner(b).index()]);
    });
    choose_sides(*this, areas);
    part_where([&](PolygonEdgeId a, PolygonEdgeId b) { return !can_glue(a, b); });
}

void Sheet::loosen(PolygonEdgeId from, PolygonEdgeId to) {
    const auto nearest = [&](PolygonEdgeId edge, const Point& point) {
        return at(edge, nearest_share(from_above(point), from_above(start(edge)), from_above(end(edge))));
    };
    const Point near = nearest(from, midpoint(nearest(to, start(from)), nearest(to, end(from))));
    loose_ways.push_back({.from = {.at = near},
                          .to = {.at = nearest(to, near)},
                          .from_polygon = mesh.owner(from),
                          .to_polygon = mesh.owner(to)});
}

} // namespace navcheck
