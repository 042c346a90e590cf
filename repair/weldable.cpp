// A step is a vertex whose corners differ in height. Giving them all the lowest height closes it, but would tilt every
// upper face there from end to end. So first those faces are cut small: each edge that leaves the vertex on the upper
// side is split a few units out, and the split points keep their heights. Only the narrow faces in between tilt.

#include "repair/weldable.hpp"
#include "base/refusal.hpp"
#include "navmesh/edge_groups.hpp"
#include "navmesh/face_search.hpp"
#include "repair/rebuild.hpp"
#include "validate/joins.hpp"

#include <functional>

namespace navcheck {
namespace {

constexpr double small_step = 1;
constexpr double ramp_width = 4;

Vertex nearest_on_grid(const Point& at) {
    return {static_cast<std::int32_t>(std::lround(at.x)), static_cast<std::int32_t>(std::lround(at.y))};
}

/// The point of the grid beside a place on an edge at which both its faces can be split. A wall only ever moves
/// inwards.
std::optional<Vertex> split_point(const EditMesh& mesh, HalfEdgeId edge, const Point& place) {
    const auto leaves_two_faces = [&](HalfEdgeId side, const Vertex& at) {
        const auto [a, b, c] = mesh.triangle(side);
        return cross(a, at, c) < 0 && cross(at, b, c) < 0;
    };
    const auto [from, to] = mesh.segment(edge);
    std::optional<Vertex> best;
    for (const Point& offset : {Point{-0.5, -0.5}, Point{-0.5, 0.5}, Point{0.5, -0.5}, Point{0.5, 0.5}, Point{}}) {
        const Vertex at = nearest_on_grid(place + offset);
        const bool fits = leaves_two_faces(edge, at) &&
                          (mesh.twin(edge) ? leaves_two_faces(mesh.twin(edge), at) : cross(from, to, at) <= 0);
        if (fits && (!best || std::abs(cross(from, to, at)) <= std::abs(cross(from, to, *best)))) {
            best = at;
        }
    }
    return best;
}

/// Splits an edge at the first place that will do, between two distances from its start, which may be given either way
/// round. Returns the faces on it now, or none.
std::vector<FaceId> split_between(EditMesh& mesh, HalfEdgeId edge, double first, double last) {
    const Segment segment = mesh.segment(edge);
    const HalfEdgeId twin = mesh.twin(edge);
    for (int step = 0; step <= std::abs(last - first); ++step) {
        const double share =
            (first + std::copysign(step, last - first)) / distance_from_above(segment.from, segment.to);
        const std::optional<Vertex> at = split_point(mesh, edge, point_along(segment, share));
        if (!at) {
            continue;
        }
        const VertexId vertex = mesh.add_vertex(*at);
        mesh.glue(edge, {});
        const HalfEdgeId rest = mesh.split(edge, mesh.corner_on(segment, vertex));
        if (!twin) {
            return {face_of(edge), face_of(rest)};
        }
        const HalfEdgeId other_rest = mesh.split(twin, mesh.corner_on(mesh.segment(twin), vertex));
        mesh.glue(edge, other_rest);
        mesh.glue(rest, twin);
        return {face_of(edge), face_of(rest), face_of(twin), face_of(other_rest)};
    }
    return {};
}

class RampMaker {
public:
    explicit RampMaker(EditMesh& mesh) : mesh_(mesh), lowest_(lowest_heights()) {}

    void run() {
        revisit_until_done([&](HalfEdgeId edge) { return split_near_step(edge); });
        revisit_until_done([&](HalfEdgeId corner) { return cut_off_corner(corner); });
        const std::vector<float> heights = lowest_heights();
        for (const HalfEdgeId edge : mesh_.half_edge_ids()) {
            mesh_.corner(edge) = {mesh_.start(edge), heights[mesh_.start(edge).index()]};
        }
    }

private:
    [[nodiscard]] std::vector<float> lowest_heights() const {
        std::vector<float> heights(mesh_.vertex_count(), INFINITY);
        for (const HalfEdgeId edge : mesh_.half_edge_ids()) {
            float& height = heights[mesh_.start(edge).index()];
            height = std::min(height, mesh_.corner(edge).z);
        }
        return heights;
    }

    [[nodiscard]] bool is_raised(HalfEdgeId corner) const {
        const std::size_t vertex = mesh_.start(corner).index();
        return vertex < lowest_.size() && double{mesh_.corner(corner).z} - lowest_[vertex] > small_step;
    }

    /// `cut` returns the faces that it made or changed.
    template <class Cut>
    void revisit_until_done(Cut cut) {
        for (std::vector<FaceId> waiting = mesh_.faces_where([](FaceId) { return true; }); !waiting.empty();) {
            const FaceId face = waiting.back();
            waiting.pop_back();
            for (const HalfEdgeId edge : half_edges(face)) {
                if (const std::vector<FaceId> changed = cut(edge); !changed.empty()) {
                    waiting.insert(waiting.end(), changed.begin(), changed.end());
                    break;
                }
            }
        }
    }

    std::vector<FaceId> split_near_step(HalfEdgeId edge) {
        const HalfEdgeId twin = mesh_.twin(edge);
        const double size = distance_from_above(mesh_.at(edge), mesh_.at(next(edge)));
        // An edge that a split has just made runs through the ramp, and is left whole.
        const bool is_new = !is_in_input_edge(edge);
        if (is_new || size <= 4 * ramp_width || (twin && mesh_.rise(edge, twin) > small_step)) {
            return {};
        }
        if (is_raised(edge)) {
            return split_between(mesh_, edge, ramp_width, 3 * ramp_width);
        }
        return is_raised(next(edge)) ? split_between(mesh_, edge, size - ramp_width, size - 3 * ramp_width)
                                     : std::vector<FaceId>{};
    }

    [[nodiscard]] bool is_in_input_edge(HalfEdgeId edge) const {
        const auto [from, to] = mesh_.segment(edge);
        const Triangle source = mesh_.input().triangle(mesh_.source(face_of(edge)));
        const auto runs_along = [&](std::size_t k) {
            const Vertex& a = source[k];
            const Vertex& b = source[(k + 1) % 3];
            const auto is_beside = [&](const Vertex& at) {
                return std::abs(static_cast<double>(cross(a, b, at))) <= 3 * distance_from_above(a, b);
            };
            return is_beside(from) && is_beside(to);
        };
        return runs_along(0) || runs_along(1) || runs_along(2);
    }

    /// For a face that is still wide, because it has a step on two sides or a neighbour too thin to split: a point just
    /// inside the corner takes the corner's place.
    std::vector<FaceId> cut_off_corner(HalfEdgeId corner) {
        if (!is_raised(corner)) {
            return {};
        }
        const Triangle face = mesh_.triangle(corner);
        const auto [a, b, c] = face;
        const double longest =
            std::max({distance_from_above(a, b), distance_from_above(b, c), distance_from_above(c, a)});
        if (2 * area_from_above(face) <= 2 * ramp_width * longest) {
            return {};
        }
        // This far along the bisector, it is half a ramp from both edges.
        const Point along = heading({a, b}) * (1 / distance_from_above(a, b));
        const Point back = heading({a, c}) * (1 / distance_from_above(a, c));
        const Vertex inside =
            nearest_on_grid(to_point(a) + (along + back) * (ramp_width / 2 / std::abs(cross_product(along, back).z)));
        if (cross(a, b, inside) >= 0 || cross(b, c, inside) >= 0 || cross(c, a, inside) >= 0) {
            return {};
        }
        const EditMesh::Corner middle{mesh_.add_vertex(inside), static_cast<float>(height_at(face, to_point(inside)))};
        const HalfEdgeId across = mesh_.twin(corner);
        mesh_.glue(corner, {});
        // Splitting an edge at a point inside its face leaves a gap along that edge, which a third face fills.
        const std::array gap{mesh_.corner(corner), mesh_.corner(next(corner)), middle};
        const HalfEdgeId rest = mesh_.split(corner, middle);
        const auto [outer, to_middle, from_middle] = half_edges(mesh_.add_face(gap, face_of(corner)));
        mesh_.glue(outer, across);
        mesh_.glue(to_middle, rest);
        mesh_.glue(from_middle, corner);
        return {face_of(rest)};
    }

    EditMesh& mesh_;
    /// For each vertex of the input.
    std::vector<float> lowest_;
};

void take_edits(const EditMesh& edited, Weldable& result) {
    Rebuilt rebuilt = rebuild(edited);
    for (FaceId& face : rebuilt.edit_faces) {
        face = result.source_faces[edited.source(face).index()];
    }
    result.mesh = std::move(rebuilt.mesh);
    result.source_faces = std::move(rebuilt.edit_faces);
}

/// Two edges between the same two vertices would be taken for one. All but the first get a vertex in the middle.
void tell_edges_apart(Weldable& result) {
    const GroundMesh& mesh = result.mesh;
    std::vector<HalfEdgeId> doubled;
    for_each_edge_group(mesh, [&](std::span<const HalfEdgeId> group) {
        // Either of two twins may be the one that declares their connection.
        const auto is_second_of_pair = [&](HalfEdgeId edge) {
            return std::ranges::any_of(group, [&](HalfEdgeId other) {
                return other < edge &&
                       (mesh.connection(edge) == face_of(other) || mesh.connection(other) == face_of(edge));
            });
        };
        std::ranges::copy_if(group.subspan(1), std::back_inserter(doubled), std::not_fn(is_second_of_pair));
    });
    if (doubled.empty()) {
        return;
    }
    EditMesh edited{mesh, Links{mesh}};
    for (const HalfEdgeId edge : doubled) {
        // An earlier split may have renumbered it, and then reading back finds what is left.
        const double size = distance_from_above(edited.at(edge), edited.at(next(edge)));
        if (edited.start(edge) == mesh.start(edge) && edited.end(edge) == mesh.end(edge)) {
            split_between(edited, edge, size / 2, std::max(size / 2 - 4 * ramp_width, 0.0));
        }
    }
    take_edits(edited, result);
}

/// Raises vertices just out of each other's reach, where welding them would connect an edge that is not connected.
std::size_t raise_seams(GroundMesh& mesh, double weld_height) {
    std::vector<VertexId> order{mesh.vertex_ids().begin(), mesh.vertex_ids().end()};
    std::ranges::stable_sort(order, {}, [&](VertexId id) { return place_key(mesh.vertex(id)); });
    const auto clear_above = [&](const Vertex& at) {
        return std::max(static_cast<float>(at.z + 3 * weld_height),
                        std::nextafter(std::nextafter(at.z, INFINITY), INFINITY));
    };
    const auto is_too_near = [&](std::size_t rank) {
        const Vertex& below = mesh.vertex(order[rank - 1]);
        const Vertex& at = mesh.vertex(order[rank]);
        return same_from_above(below, at) && at.z < clear_above(below);
    };
    GroundMesh welded = mesh;
    std::vector<VertexId> welded_to(order.size());
    for (std::size_t rank = 0; rank < order.size(); ++rank) {
        welded_to[order[rank].index()] =
            rank > 0 && is_too_near(rank) ? welded_to[order[rank - 1].index()] : order[rank];
    }
    std::ranges::for_each(mesh.half_edge_ids(),
                          [&](HalfEdgeId edge) { welded.set_start(edge, welded_to[mesh.start(edge).index()]); });
    const Links links{mesh};
    std::vector<bool> is_on_seam(order.size());
    for_each_edge_group(welded, [&](std::span<const HalfEdgeId> group) {
        if (group.size() > (links.twin(group[0]) ? 2U : 1U)) {
            is_on_seam[welded.start(group[0]).index()] = is_on_seam[welded.end(group[0]).index()] = true;
        }
    });
    std::size_t raised = 0;
    bool is_raising = false;
    for (std::size_t rank = 1; rank < order.size(); ++rank) {
        // One that was raised may now be too near the next.
        is_raising = is_too_near(rank) && (is_raising || is_on_seam[welded_to[order[rank].index()].index()]);
        if (!is_raising) {
            continue;
        }
        const Vertex at = mesh.vertex(order[rank]);
        const float height = clear_above(mesh.vertex(order[rank - 1]));
        if (!(double{height} - at.z <= small_step)) {
            refuse(FailureKind::unsupported,
                   "too many unconnected faces meet at {} to be kept apart in this format; `fix --join` connects them",
                   at);
        }
        mesh.set_vertex(order[rank], {at.x, at.y, height});
        ++raised;
    }
    return raised;
}

} // namespace

Weldable make_weldable(const GroundMesh& mesh, const Links& links, std::optional<double> weld_height) {
    Weldable result{mesh, {mesh.face_ids().begin(), mesh.face_ids().end()}};
    if (!mesh.corner_heights().values.empty()) {
        EditMesh edited{mesh, Links{mesh}};
        for (const HalfEdgeId edge : mesh.half_edge_ids()) {
            if (const double rise = links.twin(edge) < edge ? edited.rise(edge, links.twin(edge)) : 0; rise > 0) {
                auto& count = rise > small_step ? result.ramps : result.welded_steps;
                ++count;
            }
        }
        RampMaker{edited}.run();
        take_edits(edited, result);
    }
    tell_edges_apart(result);
    result.raised_vertices = weld_height ? raise_seams(result.mesh, *weld_height) : 0;
    return result;
}

} // namespace navcheck
