#include "validate/agent_islands.hpp"
#include "base/disjoint_sets.hpp"
#include "geometry/vectors.hpp"
#include "navmesh/topology.hpp"

#include <queue>
#include <set>

namespace navcheck {
namespace {

/// Gives each face the number of the set that its island is in, in the order of their first members.
void unite_islands(Islands& islands, DisjointSets& sets) {
    std::vector<std::uint32_t> numbers(islands.count);
    islands.count = 0;
    for (std::uint32_t part = 0; part < numbers.size(); ++part) {
        numbers[part] = sets.is_root(part) ? islands.count++ : numbers[sets.find(part)];
    }
    std::ranges::for_each(islands.of_face, [&](std::uint32_t& island) { island = numbers[island]; });
}

/// Barred faces are in one island only if the same thing bars them, so that any of them can speak for it.
Islands cut_at_barriers(const GroundMesh& mesh, const Links& twins, const Barriers& barriers) {
    DisjointSets sets{mesh.face_count()};
    const auto join = [&](FaceId one, FaceId other) {
        if (barriers.on(one) == barriers.on(other) &&
            (barriers.on(one) == Bar::none || attributes_of(mesh, one) == attributes_of(mesh, other))) {
            sets.unite(one.index(), other.index());
        }
    };
    for (const HalfEdgeId edge : mesh.half_edge_ids()) {
        if (twins.twin(edge) < edge && !barriers.is_too_high(edge)) {
            join(face_of(edge), face_of(twins.twin(edge)));
        }
    }
    for (const UnpairedConnection& connection : twins.unpaired()) {
        if (const FaceId target = mesh.connection(connection.edge); mesh.contains(target)) {
            join(face_of(connection.edge), target);
        }
    }
    Islands islands{std::vector<std::uint32_t>(mesh.face_count()), static_cast<std::uint32_t>(mesh.face_count())};
    std::iota(islands.of_face.begin(), islands.of_face.end(), 0U);
    unite_islands(islands, sets);
    return islands;
}

} // namespace

AgentIslands::AgentIslands(const GroundMesh& mesh, const Links& twins, Islands whole, const Barriers& barriers,
                           std::span<const Link> links)
    : islands(barriers.bars_ground() ? cut_at_barriers(mesh, twins, barriers) : std::move(whole)) {
    std::set<std::pair<std::uint32_t, std::uint32_t>> seams;
    DisjointSets joined{islands.count};
    for (const Link& link : links) {
        if (link.is_seam && link.from.face && link.to.face && barriers.is_open(link)) {
            const std::uint32_t from = islands.of_face[link.from.face.index()];
            const std::uint32_t to = islands.of_face[link.to.face.index()];
            if (seams.emplace(from, to); seams.contains({to, from})) {
                joined.unite(from, to);
            }
        }
    }
    if (!seams.empty()) {
        unite_islands(islands, joined);
    }
    is_barred.resize(islands.count);
    for (const FaceId face : barriers.bars_ground() ? mesh.face_ids() : IdRange<FaceId>{0}) {
        is_barred[islands.of_face[face.index()]] = barriers.on(face) != Bar::none;
    }
}

BarrierFinder::BarrierFinder(const GroundMesh& mesh, const Links& twins, const Barriers& barriers,
                             std::span<const Link> links)
    : barriers_(barriers), parts_(mesh, twins, find_islands(mesh, twins), barriers, {}) {
    const auto add = [&](FaceId from, FaceId to, HalfEdgeId edge, const Link* link) {
        const Step step{parts_.islands.of_face[from.index()], parts_.islands.of_face[to.index()], edge, link};
        if (step.from != step.to) {
            steps_.push_back(step);
        }
    };
    for (const HalfEdgeId edge : mesh.half_edge_ids()) {
        if (twins.twin(edge)) {
            add(face_of(edge), face_of(twins.twin(edge)), edge, nullptr);
        }
    }
    std::ranges::for_each(links, [&](const Link& link) { add(link.from.face, link.to.face, {}, &link); });
    // Of several steps between two islands, the lowest is named.
    std::ranges::stable_sort(steps_, {}, [&](const Step& step) {
        return std::pair{step.from, step.edge ? barriers.step_at(step.edge) : 0};
    });
}

std::vector<Barrier> BarrierFinder::barriers_of(const Step& step) const {
    std::vector<Barrier> met;
    if (step.edge && barriers_.is_too_high(step.edge)) {
        met.push_back({.step = step.edge});
    }
    if (step.link != nullptr && !step.link->is_seam && !barriers_.filter().admits(*step.link)) {
        met.push_back({.link = step.link});
    }
    if (parts_.is_barred[step.to]) {
        met.push_back({step.edge ? face_of(barriers_.mesh().twin(step.edge)) : step.link->to.face});
    }
    return met;
}

void BarrierFinder::spread_from(std::uint32_t island) {
    home_ = island;
    arrivals_.assign(parts_.islands.count, nullptr);
    std::vector<std::uint64_t> costs(arrivals_.size(), UINT64_MAX);
    using Waiting = std::pair<std::uint64_t, std::uint32_t>;
    std::priority_queue<Waiting, std::vector<Waiting>, std::greater<>> waiting;
    for (waiting.emplace(costs[island] = 0, island); !waiting.empty();) {
        const auto [cost, from] = waiting.top();
        waiting.pop();
        if (cost > costs[from]) {
            continue;
        }
        for (const Step& step : std::ranges::equal_range(steps_, from, {}, &Step::from)) {
            const std::vector<Barrier> met = barriers_of(step);
            // What no option opens is the last resort.
            const bool is_shut = !met.empty() && options_to_pass(barriers_, met).empty();
            if (const std::uint64_t further = cost + (is_shut ? UINT32_MAX : met.size()); further < costs[step.to]) {
                arrivals_[step.to] = &step;
                waiting.emplace(costs[step.to] = further, step.to);
            }
        }
    }
}

std::optional<BarrierFinder::Way> BarrierFinder::find(const GroundPoint& start, FaceId goal) {
    const std::uint32_t home = parts_.islands.of_face[start.face.index()];
    if (home_ != home) {
        spread_from(home);
    }
    Way way;
    for (std::uint32_t island = parts_.islands.of_face[goal.index()]; island != home;
         island = arrivals_[island]->from) {
        const Step* const step = arrivals_[island];
        if (step == nullptr) {
            return std::nullopt;
        }
        if (const std::vector<Barrier> met = barriers_of(*step); !met.empty()) {
            const HalfEdgeMesh& mesh = barriers_.mesh();
            way.barriers.insert(way.barriers.end(), met.rbegin(), met.rend());
            way.at = step->edge ? midpoint(to_point(mesh.corner(step->edge)), to_point(mesh.corner(next(step->edge))))
                                : step->link->from.at;
        }
    }
    if (parts_.is_barred[home]) {
        way.barriers.push_back({start.face});
        way.at = start.at;
    }
    std::ranges::reverse(way.barriers);
    return way.barriers.empty() ? std::nullopt : std::optional{std::move(way)};
}

} // namespace navcheck
