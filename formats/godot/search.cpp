// Godot's search for a path is A* over polygons. It enters each at the point of the portal that is nearest to where it
// entered the one before, and takes a polygon up again whenever it finds a cheaper way to it. Its limit counts how
// often it takes one up. Ties are many on a grid and rounding settles them, so this is done in Godot's floats.

#include "formats/godot/godot.hpp"
#include "formats/godot/origin.hpp"
#include "formats/polygons/polygon_ways.hpp"
#include "query/scratch.hpp"

namespace navcheck::godot {
namespace {

float distance_between(const Vector& a, const Vector& b) {
    return std::sqrt(dot(b - a, b - a));
}

Vector nearest_on_portal(const Vector& point, const Vector& start, const Vector& end) {
    const Vector side = end - start;
    const float share = dot(side, side) < 1e-20F ? 0 : dot(side, point - start) / dot(side, side);
    return share <= 0 ? start : share >= 1 ? end : start + side * share;
}

class PolygonSearch final : public EngineSearch {
public:
    explicit PolygonSearch(const PolygonMesh& mesh) : mesh_(mesh), ways_(mesh), visits_(ways_.node_count(), {}) {}

    std::optional<std::size_t> need(const End& start, const End& goal, const Filter& filter) override {
        const Vector target = as_godot_has_it(mesh_, goal.at);
        visits_.clear();
        waiting_.clear();
        visits_.set(start.polygon.index(), {0, as_godot_has_it(mesh_, start.at)});
        float toll = 0;
        std::size_t taken = 1;
        for (std::uint32_t node = start.polygon.index(); node != goal.polygon.index(); ++taken) {
            const Visit here = visits_[node];
            for (const PolygonWays::Way& way : ways_.ways_from(node, filter)) {
                const Vector entry = nearest_on_portal(here.entry, as_godot_has_it(mesh_, way.portal[0]),
                                                       as_godot_has_it(mesh_, way.portal[1]));
                if (const float cost = distance_between(here.entry, entry) * costs_of(node).travel + toll + here.cost;
                    cost < visits_[way.node].cost) {
                    visits_.set(way.node, {cost, entry});
                    const float rest = distance_between(entry, target) * costs_of(way.node).travel;
                    waiting_.push({{cost + rest, rest}, cost, way.node});
                }
            }
            const std::optional<std::uint32_t> next = take_cheapest();
            // Polygons are taken up again a few times each. Only a mesh that was made for it gets this far.
            if (!next || taken > 100'000 + 1000 * ways_.node_count()) {
                return next ? std::optional{taken} : std::nullopt;
            }
            // Godot charges for entering the region that its search leaves.
            toll = owner_of(*next) != owner_of(node) ? costs_of(node).enter : 0;
            node = *next;
        }
        return taken;
    }

private:
    struct Visit {
        float cost = std::numeric_limits<float>::max();
        Vector entry{};
        bool operator==(const Visit&) const = default;
    };
    struct Waiting {
        /// The estimate of the whole way, and of its rest.
        std::pair<float, float> cost;
        float so_far;
        std::uint32_t node;
    };

    std::optional<std::uint32_t> take_cheapest() {
        while (!waiting_.empty()) {
            if (const Waiting top = waiting_.pop(); top.so_far == visits_[top.node].cost) {
                return top.node;
            }
        }
        return std::nullopt;
    }

    /// The number of its region, or for a link a number beyond those.
    [[nodiscard]] std::size_t owner_of(std::uint32_t node) const {
        return ways_.link_of(node) != nullptr ? mesh_.groups.size() + node - mesh_.states.size()
                                              : mesh_.group_number(PolygonId{node});
    }

    [[nodiscard]] Costs costs_of(std::uint32_t node) const {
        const Origin* const origin = origin_of(mesh_);
        if (origin == nullptr || origin->regions.empty()) {
            return {};
        }
        return ways_.link_of(node) != nullptr ? origin->link_costs[node - mesh_.states.size()]
                                              : origin->regions[owner_of(node)].costs;
    }

    const PolygonMesh& mesh_;
    PolygonWays ways_;
    SparseArray<Visit> visits_;
    CheapestFirst<Waiting> waiting_;
};

} // namespace

std::unique_ptr<EngineSearch> make_search(const PolygonMesh& mesh) {
    return std::make_unique<PolygonSearch>(mesh);
}

} // namespace navcheck::godot
