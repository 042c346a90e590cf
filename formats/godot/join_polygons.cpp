// How Godot joins polygons. It looks at no index: each end of an edge gets the key of its cell, and the first two edges
// with the same two keys are joined. From 4.6 on, each region does that by itself, and only what is left alone goes on
// to the map. Edges that are alone even there may be connected across a margin, between regions only.

#include "base/refusal.hpp"
#include "base/work_limit.hpp"
#include "formats/godot/origin.hpp"
#include "geometry/box_tree.hpp"
#include "navmesh/edge_groups.hpp"

namespace navcheck::godot {
namespace {

struct KeyedEdge {
    /// A region or a map.
    std::uint32_t table = 0;
    PolygonEdgeId edge;
    auto operator<=>(const KeyedEdge&) const = default;
};

Vector between(const Vector& from, const Vector& to, float share) {
    return from + (to - from) * share;
}

using Ends = std::array<Vector, 2>;

/// Godot's test, from one edge to another. It is not the same both ways.
bool is_within_margin(const Ends& from, const Ends& to, float margin) {
    const Vector heading = from[1] - from[0];
    const std::array shares{dot(heading, to[0] - from[0]) / dot(heading, heading),
                            dot(heading, to[1] - from[0]) / dot(heading, heading)};
    if ((shares[0] < 0 && shares[1] < 0) || (shares[0] > 1 && shares[1] > 1)) {
        return false;
    }
    for (std::size_t end = 0; end < 2; ++end) {
        const float stand_in = end == 0 ? 1 : 0;
        const bool is_beside = shares[end] >= 0 && shares[end] <= 1;
        const Vector other =
            is_beside ? to[end] : between(to[0], to[1], (stand_in - shares[0]) / (shares[1] - shares[0]));
        const Vector gap = other - between(from[0], from[1], std::clamp(shares[end], 0.0F, 1.0F));
        if (dot(gap, gap) > margin * margin) {
            return false;
        }
    }
    return true;
}

class KeyJoiner {
public:
    KeyJoiner(PolygonMesh& mesh, Origin& origin)
        : mesh_(mesh), origin_(origin), grid_(origin.settings, origin.version) {}

    void run() {
        mesh_.twins.assign(mesh_.corners.size(), {});
        mesh_.contacts.clear();
        origin_.refused_edges.clear();
        origin_.taken_keys.clear();
        const std::vector<std::uint32_t> cells = cells_of_vertices();
        const auto for_each_edge = [&](auto take) {
            for (std::uint32_t group = 0; group < mesh_.groups.size(); ++group) {
                for (const PolygonId polygon :
                     origin_.joins(group) ? mesh_.polygons_of(group) : IdRange<PolygonId>{0}) {
                    for (std::uint32_t k = 0; k < mesh_.size(polygon) && takes_part(mesh_.state(polygon)); ++k) {
                        const PolygonEdgeId edge = mesh_.edge(polygon, k);
                        take(edge, cells[mesh_.corners[edge.index()]], cells[mesh_.corners[mesh_.next(edge).index()]]);
                    }
                }
            }
        };
        groups_.reserve(mesh_.states.size());
        for (std::uint32_t group = 0; group < mesh_.groups.size(); ++group) {
            groups_.resize(groups_.size() + mesh_.polygons_of(group).size(), group);
        }
        std::vector<KeyedEdge> free;
        std::vector<KeyedEdge> on_key;
        for_each_edge_group<PolygonEdgeId>(cells.size(), for_each_edge, [&](std::span<const PolygonEdgeId> edges) {
            if (edges.size() == 2 && group_of(edges[0]) == group_of(edges[1])) {
                return make_twins_of(edges[0], edges[1]);
            }
            on_key.clear();
            for (const PolygonEdgeId edge : edges) {
                // Another engine's tiles would become one region.
                on_key.push_back({origin_.regions.empty() ? 0 : group_of(edge), edge});
            }
            if (origin_.version == Version::from_4_6) {
                join_tables(on_key);
            }
            for (KeyedEdge& entry : on_key) {
                entry.table = mesh_.groups[entry.table].map;
            }
            join_tables(on_key);
            free.insert(free.end(), on_key.begin(), on_key.end());
        });
        std::ranges::sort(origin_.refused_edges, {}, &RefusedEdge::edge);
        if (origin_.settings.uses_margin && mesh_.groups.size() > 1) {
            connect_margins(free);
        }
    }

private:
    [[nodiscard]] std::uint32_t group_of(PolygonEdgeId edge) const { return groups_[mesh_.owner(edge).index()]; }
    [[nodiscard]] bool is_chosen(PolygonEdgeId edge) const {
        return origin_.regions.empty() || origin_.regions[group_of(edge)].is_chosen;
    }
    [[nodiscard]] Ends ends_of(PolygonEdgeId edge) const {
        return {as_godot_has_it(mesh_, mesh_.start(edge)), as_godot_has_it(mesh_, mesh_.end(edge))};
    }

    /// For each vertex, the first that has its key.
    [[nodiscard]] std::vector<std::uint32_t> cells_of_vertices() const {
        std::vector<std::pair<PointKey, std::uint32_t>> keys(mesh_.vertices.size());
        for (std::uint32_t vertex = 0; vertex < keys.size(); ++vertex) {
            keys[vertex] = {grid_.key(as_godot_has_it(mesh_, mesh_.vertices[vertex])), vertex};
        }
        std::ranges::sort(keys);
        std::vector<std::uint32_t> cells(keys.size());
        for (std::size_t first = 0, index = 0; index < keys.size(); ++index) {
            first = keys[index].first == keys[first].first ? first : index;
            cells[keys[index].second] = keys[first].second;
        }
        return cells;
    }

    /// They have one key. It leaves only those that are alone on it in their tables.
    void join_tables(std::vector<KeyedEdge>& edges) {
        std::ranges::sort(edges);
        auto kept = edges.begin();
        for (auto first = edges.begin(); first != edges.end();) {
            const auto last =
                std::find_if(first, edges.end(), [&](const KeyedEdge& entry) { return entry.table != first->table; });
            if (last - first == 1) {
                *kept++ = *first;
            } else {
                join_key({first, last});
            }
            first = last;
        }
        edges.erase(kept, edges.end());
    }

    void make_twins_of(PolygonEdgeId one, PolygonEdgeId other) {
        mesh_.twins[one.index()] = other;
        mesh_.twins[other.index()] = one;
    }

    void join_key(std::span<const KeyedEdge> group) {
        const std::array holders{group[0].edge, group[1].edge};
        make_twins_of(holders[0], holders[1]);
        for (const KeyedEdge& entry : group.subspan(2)) {
            if (is_chosen(entry.edge)) {
                origin_.refused_edges.push_back({entry.edge, holders});
                if (!is_chosen(holders[0]) && !is_chosen(holders[1])) {
                    origin_.taken_keys.insert(grid_.key(ends_of(entry.edge)[0], ends_of(entry.edge)[1]));
                }
            }
        }
    }

    void connect_margins(std::vector<KeyedEdge>& free) {
        // Godot counts an edge of no length as connected to all others, and finds no path through it.
        std::erase_if(free, [&](const KeyedEdge& entry) {
            const PolygonId polygon = mesh_.owner(entry.edge);
            return origin_.regions.empty() || !mesh_.is_ground(polygon) || !mesh_.group(polygon).uses_margin ||
                   mesh_.start(entry.edge) == mesh_.end(entry.edge);
        });
        std::ranges::sort(free, {}, &KeyedEdge::edge);
        std::vector<Box> boxes(free.size());
        std::ranges::transform(free, boxes.begin(), [&](const KeyedEdge& entry) {
            return box_of(mesh_.start(entry.edge), mesh_.end(entry.edge));
        });
        const BoxTree tree{boxes};
        const float margin = origin_.settings.margin;
        WorkLimit work{500, free.size()};
        for (std::size_t index = 0; index < free.size(); ++index) {
            const KeyedEdge& from = free[index];
            const Box reach = boxes[index].grown(Point{1, 1, 1} * (std::abs(margin) * 1.01));
            tree.search(
                [&](const BoxTree::Node& node, std::uint32_t) { return work.spend() && node.box.touches(reach); },
                [&](std::uint32_t other) {
                    const KeyedEdge& to = free[other];
                    if (boxes[other].touches(reach) && to.table == from.table &&
                        group_of(to.edge) != group_of(from.edge) &&
                        is_within_margin(ends_of(from.edge), ends_of(to.edge), margin)) {
                        mesh_.contacts.push_back({from.edge, to.edge, EdgeContact::Kind::margin});
                    }
                    return false;
                });
            if (work.is_passed() || mesh_.contacts.size() > 100'000 + 32 * free.size()) {
                refuse(FailureKind::limit, "too many free edges lie within the edge connection margin of one another");
            }
        }
    }

    PolygonMesh& mesh_;
    Origin& origin_;
    Grid grid_;
    /// Of each polygon.
    std::vector<std::uint32_t> groups_;
};

} // namespace

void join_polygons(PolygonMesh& mesh, Origin& origin) {
    KeyJoiner{mesh, origin}.run();
}

} // namespace navcheck::godot
