// Mends how polygons are joined, before ground is made from them.

#include "base/say.hpp"
#include "engines/stages.hpp"
#include "godot/origin.hpp"
#include "navmesh/places.hpp"
#include "navmesh/polygon_geometry.hpp"
#include "navmesh/polygon_places.hpp"

#include <fmt/format.h>

#include <map>

namespace navcheck {
namespace {

using OwnPlace = std::array<double, 3>;

OwnPlace own_place(const Point& at) {
    return {at.x, at.y, at.z};
}

class JoinMender {
public:
    explicit JoinMender(PolygonMesh& mesh) : mesh_(mesh) {}

    void mend_keys() {
        if (drop_duplicates()) {
            auto origin = std::make_shared<detail::GodotOrigin>(*mesh_.godot);
            godot::join_polygons(mesh_, *origin);
            godot::attach_links(mesh_, *origin);
            mesh_.godot = std::move(origin);
        }
        std::map<PolygonEdgeId, std::vector<PolygonEdgeId>> crowds;
        for (const RefusedEdge& refused : mesh_.refused_edges) {
            crowds.try_emplace(refused.holders[0], refused.holders.begin(), refused.holders.end())
                .first->second.push_back(refused.edge);
        }
        for (const auto& [first, crowd] : crowds) {
            pair_best(crowd);
        }
        restore_needed_joins(crowds);
        for (const RefusedEdge& refused : std::exchange(mesh_.refused_edges, {})) {
            if (const PolygonEdgeId twin = mesh_.twin(refused.edge)) {
                log("connect-edge", remark_on(mesh_, refused.edge,
                                              say("connected {}, which Godot refused, to {}",
                                                  edge_text(mesh_, refused.edge), edge_text(mesh_, twin))));
            }
        }
    }

    void mend_neighbours() {
        std::multimap<std::array<OwnPlace, 2>, PolygonEdgeId> free;
        const auto ends_of = [&](PolygonEdgeId edge) {
            return std::array{own_place(mesh_.start(edge)), own_place(mesh_.end(edge))};
        };
        for (const PolygonEdgeId edge : mesh_.edge_ids()) {
            if (mesh_.is_ground(mesh_.owner(edge)) && !mesh_.twin(edge)) {
                free.emplace(ends_of(edge), edge);
            }
        }
        std::map<PolygonEdgeId, PolygonEdgeId> named;
        std::erase_if(mesh_.contacts, [&](const EdgeContact& contact) {
            return contact.kind == EdgeContact::Kind::stray && named.emplace(contact.from, contact.to).second;
        });
        for (const BadNeighbour& bad : std::exchange(mesh_.bad_neighbours, {})) {
            const auto facing = free.find({ends_of(bad.edge)[1], ends_of(bad.edge)[0]});
            const PolygonEdgeId other = bad.cause == BadNeighbour::Cause::not_mutual ? named[bad.edge]
                                        : facing != free.end()                       ? facing->second
                                                                                     : PolygonEdgeId{};
            if (other && !mesh_.twin(other) && !mesh_.twin(bad.edge) && mesh_.owner(other) != mesh_.owner(bad.edge)) {
                pair(bad.edge, other);
            }
            const PolygonEdgeId twin = mesh_.twin(bad.edge);
            log(twin ? "connect-edge" : "drop-connection",
                remark_on(mesh_, bad.edge,
                          twin
                              ? say("connected {} and {} both ways", edge_text(mesh_, bad.edge), edge_text(mesh_, twin))
                              : say("made a wall of {}, which no free edge meets", edge_text(mesh_, bad.edge))));
        }
    }

    std::vector<Change> changes;

private:
    void log(const char* action, Remark remark) { changes.push_back({std::move(remark), action}); }

    void pair(PolygonEdgeId a, PolygonEdgeId b) {
        for (const PolygonEdgeId edge : {a, b}) {
            if (const PolygonEdgeId before = mesh_.twin(edge)) {
                mesh_.twins[before.index()] = {};
            }
        }
        mesh_.twins[a.index()] = b;
        mesh_.twins[b.index()] = a;
    }

    /// Only a polygon with an edge on a crowded key can be there twice and matter.
    bool drop_duplicates() {
        std::set<PolygonId> suspects;
        for (const RefusedEdge& refused : mesh_.refused_edges) {
            suspects.insert(
                {mesh_.owner(refused.edge), mesh_.owner(refused.holders[0]), mesh_.owner(refused.holders[1])});
        }
        std::map<std::pair<std::uint32_t, std::vector<OwnPlace>>, PolygonId> firsts;
        for (const PolygonId polygon : suspects) {
            std::vector<OwnPlace> corners;
            for (std::uint32_t k = 0; k < mesh_.size(polygon) && mesh_.is_ground(polygon); ++k) {
                corners.push_back(own_place(mesh_.start(mesh_.edge(polygon, k))));
            }
            std::ranges::sort(corners);
            if (const auto [first, is_new] =
                    firsts.try_emplace({mesh_.group(polygon).map, std::move(corners)}, polygon);
                !is_new && mesh_.is_ground(polygon)) {
                mesh_.states[polygon.index()] = PolygonState::duplicate;
                log("drop-duplicate", remark_on(mesh_, polygon,
                                                say("dropped {}, a duplicate of {}", polygon_text(mesh_, polygon),
                                                    polygon_text(mesh_, first->second))));
            }
        }
        return !changes.empty();
    }

    /// Pairs the edges of one key that have polygons on either side, the nearest first, and else as Godot did.
    void pair_best(std::span<const PolygonEdgeId> crowd) {
        constexpr std::size_t most_rivals = 16;
        crowd = crowd.first(std::min(crowd.size(), most_rivals));
        std::vector<std::tuple<double, PolygonEdgeId, PolygonEdgeId>> offers;
        for (const PolygonEdgeId a : crowd) {
            for (const PolygonEdgeId b : crowd) {
                const PolygonId first = mesh_.owner(a);
                const PolygonId second = mesh_.owner(b);
                if (!(first < second && mesh_.is_ground(first) && mesh_.is_ground(second))) {
                    continue;
                }
                const bool is_opposite = runs_opposite(mesh_, a, b);
                if (is_opposite == (signed_area(mesh_, first) * signed_area(mesh_, second) >= 0)) {
                    offers.emplace_back(length(mesh_.start(a) - (is_opposite ? mesh_.end(b) : mesh_.start(b))) +
                                            length(mesh_.end(a) - (is_opposite ? mesh_.start(b) : mesh_.end(b))),
                                        a, b);
                }
            }
        }
        std::ranges::sort(offers);
        std::set<PolygonEdgeId> paired;
        for (const auto& [distance, a, b] : offers) {
            if (!paired.contains(a) && !paired.contains(b)) {
                paired.insert({a, b});
                pair(a, b);
            }
        }
    }

    /// A join of Godot's that was the only way between two polygons comes back, which may undo another such way.
    void restore_needed_joins(const std::map<PolygonEdgeId, std::vector<PolygonEdgeId>>& crowds) {
        constexpr int most_rounds = 8;
        for (int round = 0, restored = 1; restored != 0; ++round) {
            DisjointSets islands = polygon_islands(mesh_);
            restored = 0;
            for (const auto& [first, crowd] : crowds) {
                const PolygonId a = mesh_.owner(first);
                const PolygonId b = mesh_.owner(crowd[1]);
                if (mesh_.twin(first) != crowd[1] && mesh_.is_ground(a) && mesh_.is_ground(b) &&
                    (round == most_rounds || islands.find(a.index()) != islands.find(b.index()))) {
                    pair(first, crowd[1]);
                    ++restored;
                }
            }
        }
    }

    PolygonMesh& mesh_;
};

} // namespace

std::vector<Change> mend_joins(Document& document) {
    const PolygonMesh& given = *document.polygons;
    if (!is_engine_format(document.format) || (given.refused_edges.empty() && given.bad_neighbours.empty())) {
        return {};
    }
    auto mesh = std::make_shared<PolygonMesh>(given);
    JoinMender mender{*mesh};
    if (given.refused_edges.empty()) {
        mender.mend_neighbours();
    } else {
        mender.mend_keys();
    }
    locate_all(document, mender.changes);
    document.polygons = std::move(mesh);
    document.mesh = {};
    return std::move(mender.changes);
}

} // namespace navcheck
