// Polygons whose common edges run opposite ways agree on which side is up. Where most of the area of such a patch faces
// down, it is listed the wrong way round. What faces down in a patch that faces up is a fold, and is left for later.

#include "formats/patching/steps.hpp"
#include "navmesh/polygon_geometry.hpp"

#include <numeric>

namespace navcheck::patching {
namespace {

/// The same corners in their order round the middle, if that is convex and parts no connection.
std::optional<Piece> uncrossed(Editor& editor, PolygonId id) {
    const Piece piece = editor.piece(id);
    std::vector<Point> corners;
    Point middle;
    for (std::size_t k = 0; k < piece.size(); ++k) {
        middle = middle + corners.emplace_back(editor.at(piece, k)) * (1.0 / static_cast<double>(piece.size()));
    }
    const auto crosses = [&](std::size_t a, std::size_t b) {
        const auto parts = [&](std::size_t line, std::size_t other) {
            const auto corner = [&](std::size_t k) { return from_above(corners[k % corners.size()] - corners[line]); };
            return leftward(corner(line + 1), corner(other)) * leftward(corner(line + 1), corner(other + 1)) < 0;
        };
        return parts(a, b) && parts(b, a);
    };
    bool is_crossed = false;
    for (std::size_t a = 0; a < piece.size(); ++a) {
        for (std::size_t b = a + 2; b < piece.size(); ++b) {
            is_crossed = is_crossed || crosses(a, b);
        }
    }
    if (!is_crossed) {
        return std::nullopt;
    }
    std::vector<std::size_t> order(piece.size());
    std::iota(order.begin(), order.end(), std::size_t{0});
    std::ranges::stable_sort(order, {}, [&](std::size_t k) {
        return editor.turn(piece) * std::atan2(corners[k].y - middle.y, corners[k].x - middle.x);
    });
    std::ranges::rotate(order, std::ranges::find(order, std::size_t{0}));
    Piece sorted = piece;
    for (std::size_t index = 0; index < order.size(); ++index) {
        const std::size_t from = order[index];
        const std::size_t to = order[(index + 1) % order.size()];
        sorted[index] = (from + 1) % piece.size() == to   ? piece[from]
                        : (to + 1) % piece.size() == from ? piece[to]
                                                          : Corner{0, editor.new_seam()};
        sorted[index].vertex = piece[from].vertex;
    }
    const auto is_parted = [&](const Corner& corner) {
        return editor.across({id, corner.seam}) && sorted.find(corner.seam) == sorted.size();
    };
    return editor.shape(sorted) == PolygonShape::sound && std::ranges::none_of(piece.ring, is_parted)
               ? std::optional{sorted}
               : std::nullopt;
}

void uncross(Editor& editor, const Store& store, double upward, PatchLog& log) {
    constexpr std::uint32_t most_corners = 32;
    const PolygonMesh& mesh = editor.mesh;
    PolygonOutline outline;
    for (const PolygonId id : mesh.polygons_of(store.groups.front())) {
        if (!mesh.is_ground(id) || mesh.size(id) == 3 || mesh.size(id) > most_corners ||
            outline.of(mesh, id).shape(upward) == PolygonShape::sound) {
            continue;
        }
        if (const std::optional<Piece> sorted = uncrossed(editor, id);
            sorted && editor.try_apply({{id, *sorted}}, Demand::fewer_faults)) {
            log.change("reorder-corners", id, "listed the corners of {} in their order round it", log.name(id));
        }
    }
}

void reverse_patches(Editor& editor, const Store& store, double upward, PatchLog& log) {
    const PolygonMesh& mesh = editor.mesh;
    const IdRange<PolygonId> polygons = mesh.polygons_of(store.groups.front());
    const std::uint32_t first = (*polygons.begin()).index();
    const auto is_as_read = [&](PolygonId id) { return mesh.is_ground(id) && !editor.changed().contains(id); };
    std::vector<double> areas(polygons.size());
    for (const PolygonId id : polygons) {
        areas[id.index() - first] = is_as_read(id) ? upward * signed_area(mesh, id) : 0;
    }
    if (std::ranges::none_of(areas, [](double area) { return area < 0; })) {
        return;
    }
    DisjointSets patches{areas.size()};
    for (const PolygonId id : polygons) {
        for (std::uint32_t k = 0; mesh.is_ground(id) && k < mesh.size(id); ++k) {
            const PolygonEdgeId edge = mesh.edge(id, k);
            if (const PolygonEdgeId twin = mesh.twin(edge);
                twin < edge && mesh.owner(twin).index() >= first && runs_opposite(mesh, edge, twin)) {
                patches.unite(id.index() - first, mesh.owner(twin).index() - first);
            }
        }
    }
    std::vector<double> net(areas.size());
    for (std::uint32_t index = 0; index < areas.size(); ++index) {
        net[patches.find(index)] += areas[index];
    }
    for (const PolygonId id : polygons) {
        if (is_as_read(id) && net[patches.find(id.index() - first)] < 0) {
            editor.apply({{id, reversed(editor.piece(id))}});
            log.change("reverse-face", id, "reversed {}", log.name(id));
        }
    }
}

} // namespace

void drop_non_polygons(Editor& editor, PatchLog& log) {
    for (const Store& store : editor.storage.stores) {
        for (const PolygonId id : editor.mesh.polygons_of(store.groups.front())) {
            const bool is_short = editor.mesh.state(id) == PolygonState::too_few_corners;
            if (is_short || editor.mesh.state(id) == PolygonState::duplicate) {
                editor.apply({{id, {.source = id}}});
            }
            if (is_short) {
                log.change("remove-flat-face", id, "removed {}, which has fewer than three corners", log.name(id));
            }
        }
    }
}

void orient_polygons(Editor& editor, PatchLog& log) {
    for (const Store& store : editor.storage.stores) {
        if (const auto views = editor.views(store); !views.empty()) {
            uncross(editor, store, views.front().second, log);
            reverse_patches(editor, store, views.front().second, log);
        }
    }
}

} // namespace navcheck::patching
