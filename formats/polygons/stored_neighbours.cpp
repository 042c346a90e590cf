#include "formats/polygons/reading.hpp"
#include "navmesh/polygon_geometry.hpp"
#include "navmesh/polygon_places.hpp"

#include <map>
#include <utility>

namespace navcheck {
namespace {

class NeighbourJoiner {
public:
    NeighbourJoiner(PolygonMesh& mesh, PolygonEdgeId first, std::span<const PolygonId> stored)
        : mesh_(mesh), first_(first.index()), stored_(stored) {}

    void run() {
        for (std::size_t index = 0; index < stored_.size(); ++index) {
            if (const PolygonEdgeId edge{first_ + index};
                stored_[index] && !mesh_.twin(edge) && mesh_.is_ground(mesh_.owner(edge))) {
                join(edge, stored_[index]);
            }
        }
    }

private:
    using Ends = std::array<std::pair<double, double>, 2>;
    static constexpr std::uint32_t most_to_scan = 16;

    /// From above, since the two sides of a step have vertices of their own.
    [[nodiscard]] Ends ends_of(PolygonEdgeId edge) const {
        const Point a = mesh_.start(edge);
        const Point b = mesh_.end(edge);
        const bool is_flat = mesh_.placement.axes != Axes::space;
        const std::pair from{a.x, is_flat ? a.y : a.z};
        const std::pair to{b.x, is_flat ? b.y : b.z};
        return {std::min(from, to), std::max(from, to)};
    }

    [[nodiscard]] bool is_waiting_for(PolygonEdgeId other, PolygonId polygon) const {
        return stored_[other.index() - first_] == polygon && !mesh_.twin(other);
    }

    /// The neighbour's edge with the same ends, and of several, one that names this polygon.
    PolygonEdgeId shared_edge(PolygonEdgeId edge, PolygonId neighbour) {
        const std::uint32_t size = mesh_.size(neighbour);
        const PolygonId own = mesh_.owner(edge);
        if (size > most_to_scan) {
            std::map<Ends, PolygonEdgeId>& edges = edges_of_large_[neighbour];
            for (std::uint32_t k = edges.empty() ? 0 : size; k < size; ++k) {
                edges.emplace(ends_of(mesh_.edge(neighbour, k)), mesh_.edge(neighbour, k));
            }
            const auto found = edges.find(ends_of(edge));
            return found == edges.end() ? PolygonEdgeId{} : found->second;
        }
        for (const bool must_wait : {true, false}) {
            for (std::uint32_t k = 0; k < size; ++k) {
                const PolygonEdgeId other = mesh_.edge(neighbour, k);
                if ((!must_wait || is_waiting_for(other, own)) &&
                    (share_their_ends(mesh_, edge, other) || ends_of(other) == ends_of(edge))) {
                    return other;
                }
            }
        }
        return {};
    }

    void join(PolygonEdgeId edge, PolygonId neighbour) {
        const bool is_obstacle = mesh_.state(neighbour) == PolygonState::obstacle;
        if (!mesh_.is_ground(neighbour) && !is_obstacle) {
            // That polygon has a finding of its own.
            return;
        }
        const bool is_other = !is_obstacle && neighbour != mesh_.owner(edge);
        const PolygonEdgeId other = is_other ? shared_edge(edge, neighbour) : PolygonEdgeId{};
        if (other && is_waiting_for(other, mesh_.owner(edge))) {
            mesh_.twins[edge.index()] = other;
            mesh_.twins[other.index()] = edge;
            return;
        }
        using enum BadNeighbour::Cause;
        const PolygonGroup& group = mesh_.group(neighbour);
        mesh_.bad_neighbours.push_back({edge, neighbour.index() - group.first.index() + group.first_number,
                                        is_obstacle ? not_walkable
                                        : other     ? not_mutual
                                                    : no_shared_edge});
        if (is_other) {
            mesh_.contacts.push_back({edge, other ? other : mesh_.edge(neighbour, 0), EdgeContact::Kind::stray});
        }
    }

    PolygonMesh& mesh_;
    std::size_t first_;
    std::span<const PolygonId> stored_;
    std::map<PolygonId, std::map<Ends, PolygonEdgeId>> edges_of_large_;
};

} // namespace

void make_twins(PolygonMesh& mesh, PolygonEdgeId a, PolygonEdgeId b) {
    for (const PolygonEdgeId edge : {a, b}) {
        if (const PolygonEdgeId before = mesh.twin(edge)) {
            mesh.twins[before.index()] = {};
        }
    }
    mesh.twins[a.index()] = b;
    mesh.twins[b.index()] = a;
}

std::optional<MendedPolygons> mend_neighbours(const PolygonMesh& given) {
    if (given.bad_neighbours.empty()) {
        return std::nullopt;
    }
    MendedPolygons mended{given};
    PolygonMesh& mesh = mended.mesh;
    std::multimap<std::array<OwnPlace, 2>, PolygonEdgeId> free;
    const auto ends_of = [&](PolygonEdgeId edge) {
        return std::array{own_place(mesh.start(edge)), own_place(mesh.end(edge))};
    };
    for (const PolygonEdgeId edge : mesh.edge_ids()) {
        if (mesh.is_ground(mesh.owner(edge)) && !mesh.twin(edge)) {
            free.emplace(ends_of(edge), edge);
        }
    }
    std::map<PolygonEdgeId, PolygonEdgeId> named;
    std::erase_if(mesh.contacts, [&](const EdgeContact& contact) {
        return contact.kind == EdgeContact::Kind::stray && named.emplace(contact.from, contact.to).second;
    });
    for (const BadNeighbour& bad : std::exchange(mesh.bad_neighbours, {})) {
        const auto facing = free.find({ends_of(bad.edge)[1], ends_of(bad.edge)[0]});
        const PolygonEdgeId other = bad.cause == BadNeighbour::Cause::not_mutual ? named[bad.edge]
                                    : facing != free.end()                       ? facing->second
                                                                                 : PolygonEdgeId{};
        if (other && !mesh.twin(other) && !mesh.twin(bad.edge) && mesh.owner(other) != mesh.owner(bad.edge)) {
            make_twins(mesh, bad.edge, other);
        }
        const PolygonEdgeId twin = mesh.twin(bad.edge);
        mended.changes.push_back(
            {remark_on(mesh, bad.edge,
                       twin ? say("connected {} and {} both ways", edge_text(mesh, bad.edge), edge_text(mesh, twin))
                            : say("made a wall of {}, which no free edge meets", edge_text(mesh, bad.edge))),
             twin ? "connect-edge" : "drop-connection"});
    }
    return mended;
}

void join_stored_neighbours(PolygonMesh& mesh, PolygonEdgeId first, std::span<const PolygonId> stored) {
    NeighbourJoiner{mesh, first, stored}.run();
}

} // namespace navcheck
