// Mends Godot's edge errors in how polygons are joined, before ground is made from them.

#include "base/say.hpp"
#include "formats/godot/godot.hpp"
#include "formats/godot/origin.hpp"
#include "formats/polygons/reading.hpp"
#include "navmesh/polygon_geometry.hpp"
#include "navmesh/polygon_places.hpp"

#include <map>

namespace navcheck::godot {
namespace {

class KeyMender {
public:
    KeyMender(PolygonMesh& mesh, Origin& origin) : mesh_(mesh), origin_(origin) {}

    void mend_keys() {
        if (drop_duplicates()) {
            join_polygons(mesh_, origin_);
            attach_links(mesh_, origin_);
        }
        std::map<PolygonEdgeId, std::vector<PolygonEdgeId>> crowds;
        for (const RefusedEdge& refused : origin_.refused_edges) {
            crowds.try_emplace(refused.holders[0], refused.holders.begin(), refused.holders.end())
                .first->second.push_back(refused.edge);
        }
        for (const auto& [first, crowd] : crowds) {
            pair_best(crowd);
        }
        restore_needed_joins(crowds);
        for (const RefusedEdge& refused : std::exchange(origin_.refused_edges, {})) {
            if (const PolygonEdgeId twin = mesh_.twin(refused.edge)) {
                log("connect-edge", remark_on(mesh_, refused.edge,
                                              say("connected {}, which Godot refused, to {}",
                                                  edge_text(mesh_, refused.edge), edge_text(mesh_, twin))));
            }
        }
    }

    std::vector<Change> changes;

private:
    void log(const char* action, Remark remark) { changes.push_back({std::move(remark), action}); }

    /// A copy in another region may be for other agents, and its mesh may be in use elsewhere.
    [[nodiscard]] bool is_spare(PolygonId copy, PolygonId first) {
        if (uses_.empty()) {
            std::ranges::for_each(origin_.regions, [&](const PlacedRegion& region) { ++uses_[region.mesh.get()]; });
        }
        const std::size_t group = mesh_.group_number(copy);
        return group == mesh_.group_number(first) || origin_.regions.empty() ||
               (mesh_.group(copy).layers == mesh_.group(first).layers &&
                mesh_.group(copy).kind != PolygonGroup::Kind::cell && uses_[origin_.regions[group].mesh.get()] == 1 &&
                !origin_.regions[group].mesh->file);
    }

    /// Only a polygon with an edge on a crowded key can be there twice and matter.
    bool drop_duplicates() {
        std::set<PolygonId> suspects;
        for (const RefusedEdge& refused : origin_.refused_edges) {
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
                !is_new && mesh_.is_ground(polygon) && is_spare(polygon, first->second)) {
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
                make_twins(mesh_, a, b);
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
                    make_twins(mesh_, first, crowd[1]);
                    ++restored;
                }
            }
        }
    }

    PolygonMesh& mesh_;
    Origin& origin_;
    std::map<const StoredMesh*, std::size_t> uses_;
};

} // namespace

std::optional<MendedPolygons> mend_keys(const PolygonMesh& given) {
    if (origin_of(given) == nullptr || origin_of(given)->refused_edges.empty()) {
        return std::nullopt;
    }
    MendedPolygons mended{given};
    const auto origin = std::make_shared<Origin>(*origin_of(given));
    KeyMender mender{mended.mesh, *origin};
    mender.mend_keys();
    mended.mesh.engine_data = origin;
    mended.changes = std::move(mender.changes);
    return mended;
}

} // namespace navcheck::godot
