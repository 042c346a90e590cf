#include "base/refusal.hpp"
#include "geometry/plane.hpp"
#include "geometry/triangulate.hpp"
#include "navmesh/draft.hpp"
#include "navmesh/placement.hpp"

#include <bit>
#include <tuple>

namespace navcheck {
namespace {

constexpr std::uint32_t unused_position = UINT32_MAX;

/// The used positions that may share their x and y with another. Most share them with none, and need not be sorted.
std::vector<std::pair<Vertex, std::uint32_t>> weld_candidates(const Polygons& placed,
                                                              std::span<const std::uint32_t> same_as) {
    const int bits = static_cast<int>(std::bit_width(same_as.size())) + 3;
    const auto slot_of = [&](const Vertex& at) {
        const std::uint64_t key =
            std::uint64_t{static_cast<std::uint32_t>(at.x)} << 32U | static_cast<std::uint32_t>(at.y);
        return static_cast<std::size_t>(key * 0x9e3779b97f4a7c15 >> (64 - bits));
    };
    std::vector<bool> is_taken(std::size_t{1} << bits);
    std::vector<bool> is_shared(is_taken.size());
    std::vector<std::pair<Vertex, std::uint32_t>> candidates;
    candidates.reserve(same_as.size());
    for (const std::uint32_t position : same_as) {
        if (position != unused_position) {
            const std::size_t slot =
                slot_of(candidates.emplace_back(nearest_vertex(placed.positions[position]), position).first);
            is_shared[slot] = is_taken[slot];
            is_taken[slot] = true;
        }
    }
    std::erase_if(candidates, [&](const auto& entry) { return !is_shared[slot_of(entry.first)]; });
    return candidates;
}

/// Points each used position at the first one that it is welded to.
void weld(const Polygons& placed, double weld_height, std::vector<std::uint32_t>& same_as) {
    std::vector<std::pair<Vertex, std::uint32_t>> sorted = weld_candidates(placed, same_as);
    std::ranges::sort(sorted, {}, [](const auto& entry) {
        return std::tuple{entry.first.x, entry.first.y, entry.first.z};
    });
    for (auto first = sorted.begin(); first != sorted.end();) {
        const Vertex lowest = first->first;
        const auto last = std::find_if(first, sorted.end(), [&](const auto& entry) {
            return !same_from_above(entry.first, lowest) || entry.first.z > static_cast<float>(lowest.z + weld_height);
        });
        const std::uint32_t kept =
            std::min_element(first, last, [](const auto& a, const auto& b) { return a.second < b.second; })->second;
        for (; first != last; ++first) {
            same_as[first->second] = kept;
        }
    }
}

/// Returns the vertex of each position.
std::vector<VertexId> add_vertices(const Polygons& placed, std::span<const std::uint32_t> same_as, Draft& draft,
                                   DraftCounts& counts) {
    std::vector<VertexId> vertex_of(same_as.size());
    for (std::uint32_t position = 0; position < same_as.size(); ++position) {
        if (same_as[position] == position) {
            vertex_of[position] = draft.mesh.add_vertex(nearest_vertex(placed.positions[position]));
            draft.positions.push_back(position);
        } else if (same_as[position] != unused_position) {
            vertex_of[position] = vertex_of[same_as[position]];
            ++counts.welded;
            if (placed.positions[position] != placed.positions[same_as[position]]) {
                counts.inexact_welds.emplace_back(position, same_as[position]);
            }
        } else {
            ++counts.unused;
        }
    }
    return vertex_of;
}

/// From above, as most polygons of a terrain are. Either diagonal will then do.
bool is_convex_quad(const GroundMesh& mesh, std::span<const VertexId> vertex_of,
                    std::span<const std::uint32_t> corners) {
    const auto at = [&](std::size_t k) { return from_above(mesh.vertex(vertex_of[corners[k]])); };
    const auto parts = [](const Vec& from, const Vec& to, const Vec& one, const Vec& other) {
        return leftward(to - from, one - from) * leftward(to - from, other - from) < 0;
    };
    return parts(at(0), at(2), at(1), at(3)) && parts(at(1), at(3), at(0), at(2));
}

/// Before rounding, which can make a crossing that nobody drew.
std::vector<Point> positions_of(const Polygons& placed, std::span<const std::uint32_t> corners) {
    std::vector<Point> points(corners.size());
    std::ranges::transform(corners, points.begin(), [&](std::uint32_t index) { return placed.positions[index]; });
    return points;
}

} // namespace

void require_within_limit(std::uint64_t count, std::string_view plural) {
    if (count > max_mesh_elements) {
        refuse(FailureKind::limit, "the source has more than the limit of {} {}", max_mesh_elements, plural);
    }
}

Draft draft_faces(const Polygons& placed, const std::vector<bool>& kept, std::optional<double> weld_height,
                  DraftCounts& counts) {
    std::vector<std::uint32_t> same_as(placed.positions.size(), unused_position);
    for_each_polygon(placed, [&](std::size_t polygon, std::span<const std::uint32_t> corners) {
        if (kept[polygon]) {
            std::ranges::for_each(corners, [&](std::uint32_t position) { same_as[position] = position; });
        }
    });
    if (weld_height) {
        weld(placed, *weld_height, same_as);
    }
    Draft draft;
    std::size_t kept_count = 0;
    for (std::size_t polygon = 0; polygon < kept.size(); ++polygon) {
        kept_count += kept[polygon] ? placed.sizes[polygon] - 2 : 0;
    }
    draft.mesh.reserve(same_as.size(), kept_count);
    draft.positions.reserve(same_as.size());
    draft.polygons.reserve(kept_count);
    const std::vector<VertexId> vertex_of = add_vertices(placed, same_as, draft, counts);

    std::vector<VertexId> ring;
    std::vector<Point> points;
    for_each_polygon(placed, [&](std::size_t polygon, std::span<const std::uint32_t> corners) {
        if (!kept[polygon]) {
            return;
        }
        const auto add_face = [&](VertexId a, VertexId b, VertexId c) {
            draft.mesh.add_face({a, c, b});
            draft.polygons.push_back(static_cast<std::uint32_t>(polygon));
        };
        if (corners.size() == 4 && is_convex_quad(draft.mesh, vertex_of, corners)) {
            add_face(vertex_of[corners[0]], vertex_of[corners[1]], vertex_of[corners[2]]);
            return add_face(vertex_of[corners[0]], vertex_of[corners[2]], vertex_of[corners[3]]);
        }
        if (corners.size() == 3) {
            return add_face(vertex_of[corners[0]], vertex_of[corners[1]], vertex_of[corners[2]]);
        }
        ring.clear();
        for (std::size_t corner = 0; corner < corners.size(); ++corner) {
            const VertexId vertex = vertex_of[corners[corner]];
            const bool repeats =
                !ring.empty() && (vertex == ring.back() || (corner + 1 == corners.size() && vertex == ring.front()));
            if (repeats && ring.size() + corners.size() - corner > 3) {
                ++counts.repeated_corners;
            } else {
                ring.push_back(vertex);
            }
        }
        const auto add = [&](const CornerTriple& triple) {
            add_face(ring[triple[0]], ring[triple[1]], ring[triple[2]]);
        };
        if (ring.size() == 3) {
            return add({0, 1, 2});
        }
        points.resize(ring.size());
        std::ranges::transform(ring, points.begin(),
                               [&](VertexId vertex) { return to_point(draft.mesh.vertex(vertex)); });
        std::ranges::for_each(triangulate(points), add);
        if (crosses_itself(points) && crosses_itself(positions_of(placed, corners))) {
            counts.crossed.push_back(polygon);
        }
    });
    return draft;
}

} // namespace navcheck
