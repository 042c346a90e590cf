#include "base/prefetch.hpp"
#include "navmesh/topology.hpp"

#include <navcheck/mesh.hpp>

#include <algorithm>
#include <bit>
#include <utility>

namespace navcheck {
namespace {

using Cause = UnpairedConnection::Cause;

/// Finds what a declared connection leads to. `crowded` here only means that the two edges match.
UnpairedConnection follow(const GroundMesh& mesh, HalfEdgeId edge, bool any_broken) {
    const FaceId face = face_of(edge);
    const FaceId target = mesh.connection(edge);
    if (any_broken && is_broken(mesh, face)) {
        return {edge, {}, Cause::broken_face};
    }
    if (!mesh.contains(target) || target == face) {
        return {edge, {}, Cause::no_target};
    }
    if (any_broken && is_broken(mesh, target)) {
        return {edge, {}, Cause::broken_face};
    }
    if (const HalfEdgeId other = find_edge(mesh, target, mesh.end(edge), mesh.start(edge))) {
        return {edge, other, Cause::crowded};
    }
    const HalfEdgeId same_way = find_edge(mesh, target, mesh.start(edge), mesh.end(edge));
    return {edge, same_way, same_way ? Cause::same_way : Cause::no_edge};
}

bool has_broken_face(const GroundMesh& mesh) {
    const std::span<const VertexId> corners = mesh.corners();
    const auto vertices = static_cast<std::uint32_t>(mesh.vertex_count());
    unsigned broken = 0;
    for (std::size_t first = 0; first < corners.size(); first += 3) {
        const std::uint32_t a = corners[first].index();
        const std::uint32_t b = corners[first + 1].index();
        const std::uint32_t c = corners[first + 2].index();
        broken |= unsigned{std::max({a, b, c}) >= vertices} | unsigned{a == b} | unsigned{b == c} | unsigned{c == a};
    }
    return broken != 0;
}

/// Pairs the edges of a mesh with no broken face, and gives up, returning false, at the first fault.
/// Which edges declare, and which edge matches, cannot be predicted, so neither is a branch: in a block of faces
/// the declarations are gathered first, and the reads of their far faces then overlap.
bool pair_sound_connections(const GroundMesh& mesh, std::span<HalfEdgeId> twins) {
    constexpr std::size_t block = 768;
    struct Declared {
        std::uint32_t edge;
        std::uint32_t target;
        VertexId from;
        VertexId to;
    };
    std::array<Declared, block> declared{};
    const VertexId* const corners = mesh.corners().data();
    const std::size_t faces = mesh.face_count();
    for (std::size_t start = 0; start < twins.size(); start += block) {
        std::size_t count = 0;
        const auto gather = [&](std::size_t edge, std::size_t following) {
            const FaceId target = mesh.connection(HalfEdgeId{edge});
            declared[count] = {static_cast<std::uint32_t>(edge), target.index(), corners[edge], corners[following]};
            count += target ? 1U : 0U;
        };
        for (std::size_t first = start; first < std::min(start + block, twins.size()); first += 3) {
            gather(first, first + 1);
            gather(first + 1, first + 2);
            gather(first + 2, first);
        }
        for (std::size_t index = 0; index < count; ++index) {
            // Not checked yet, so it may name a face that does not exist.
            const std::size_t coming = declared[std::min(index + prefetch_distance, count - 1)].target;
            const std::size_t its_first_edge = 3 * std::min(coming, faces - 1);
            prefetch(corners + its_first_edge);
            prefetch(&twins[its_first_edge]);
            const auto [edge, target, from, to] = declared[index];
            if (target >= faces) {
                return false;
            }
            const VertexId* const far = corners + 3 * std::size_t{target};
            // The twin starts where this edge ends. Which corner that is cannot be predicted, so it is not branched on.
            const unsigned number = unsigned{far[1] == to} + 2 * unsigned{far[2] == to};
            static constexpr std::array<unsigned, 3> corner_after{1, 2, 0};
            const HalfEdgeId other{3 * target + number};
            HalfEdgeId& here = twins[edge];
            HalfEdgeId& there = twins[other.index()];
            // The last test passes when both are free, or are each other's twins already.
            if (far[number] != to || far[corner_after[number]] != from || (here != there && here != other)) {
                return false;
            }
            here = other;
            there = HalfEdgeId{edge};
        }
    }
    return true;
}

/// Pairs what can be paired in any mesh, and returns the rest.
std::vector<UnpairedConnection> pair_any_connections(const GroundMesh& mesh, std::span<HalfEdgeId> twins,
                                                     bool any_broken) {
    std::vector<UnpairedConnection> unpaired;
    std::vector<bool> crowded;
    const auto for_each_connection = [&](auto visit) {
        for (const HalfEdgeId edge : mesh.half_edge_ids()) {
            if (mesh.connection(edge)) {
                visit(follow(mesh, edge, any_broken));
            }
        }
    };
    const auto pair_with = [&](HalfEdgeId edge, HalfEdgeId partner) {
        if (const HalfEdgeId held = std::exchange(twins[edge.index()], partner); held && held != partner) {
            crowded.resize(twins.size());
            crowded[edge.index()] = true;
        }
    };
    std::ranges::fill(twins, HalfEdgeId{});
    for_each_connection([&](const UnpairedConnection& found) {
        if (found.cause == Cause::crowded) {
            pair_with(found.edge, found.other);
            pair_with(found.other, found.edge);
        } else {
            unpaired.push_back(found);
        }
    });
    if (crowded.empty()) {
        return unpaired;
    }
    // No claim on a crowded edge is better than another, so none of them becomes a twin.
    unpaired.clear();
    for_each_connection([&](const UnpairedConnection& found) {
        if (found.cause != Cause::crowded) {
            unpaired.push_back(found);
        } else if (crowded[found.edge.index()] || crowded[found.other.index()]) {
            twins[found.edge.index()] = twins[found.other.index()] = {};
            unpaired.push_back(found);
        }
    });
    return unpaired;
}

} // namespace

Links::Links(const GroundMesh& mesh) : twins_(mesh.corners().size()), vertex_edges_(mesh.vertex_count()) {
    const bool any_broken = has_broken_face(mesh);
    if (any_broken || !pair_sound_connections(mesh, twins_)) {
        unpaired_ = pair_any_connections(mesh, twins_, any_broken);
    }
    const std::span<HalfEdgeId> at_vertex = vertex_edges_;
    const std::span<const VertexId> corners = mesh.corners();
    const auto claim_vertex = [&](std::size_t edge) {
        if (corners[edge].index() < at_vertex.size()) {
            at_vertex[corners[edge].index()] = HalfEdgeId{edge};
        }
    };
    for (std::size_t edge = 0; edge < corners.size(); ++edge) {
        claim_vertex(edge);
    }
    for (std::size_t edge = 0; edge < corners.size(); ++edge) {
        if (!twins_[edge]) {
            claim_vertex(edge);
        }
    }
}

namespace {

std::optional<std::uint32_t> bits_of(std::optional<float> height) {
    return height ? std::optional{std::bit_cast<std::uint32_t>(*height)} : std::nullopt;
}

} // namespace

bool operator==(const GroundMesh& a, const GroundMesh& b) {
    const auto same_vertex = [](const Vertex& p, const Vertex& q) {
        return p.x == q.x && p.y == q.y && bits_of(p.z) == bits_of(q.z);
    };
    const auto same_edge = [&](HalfEdgeId edge) {
        return a.connection(edge) == b.connection(edge) &&
               bits_of(a.corner_height(edge)) == bits_of(b.corner_height(edge)) &&
               (edge_number(edge) != 0 || attributes_of(a, face_of(edge)) == attributes_of(b, face_of(edge)));
    };
    return std::ranges::equal(a.vertices(), b.vertices(), same_vertex) &&
           std::ranges::equal(a.corners(), b.corners()) && std::ranges::all_of(a.half_edge_ids(), same_edge);
}

} // namespace navcheck
