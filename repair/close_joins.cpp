// Closes seams, cracks and T-junctions, in rounds, from the surest to the least sure.
//
// Edges with the very same ends are glued first, since that moves nothing: a mesh that was only unwelded is whole again
// after this. Then a long edge is split where another ends against it, which turns a T-junction into a seam or a crack.
// Last, a crack is closed by moving the corners of one side onto those of the other.
//
//     a------------>b        a----->c----->b        a======c======b
//     a<-----c<-----b   ->   a<-----c<-----b   ->      (connected)
//
// Like P. Borodin, M. Novotni and R. Klein, "Progressive Gap Closing for Mesh Repairing" (2002), it joins a vertex to
// an edge as well as to a vertex.

#include "repair/joining.hpp"
#include "repair/rebuild.hpp"
#include "repair/steps.hpp"
#include "validate/analysis.hpp"

namespace navcheck {
namespace {

class Joiner {
public:
    Joiner(EditMesh& mesh, const ValidateOptions& options, RepairLog& log)
        : mesh_(mesh), options_(options), tolerance_(tolerance_of(options)), log_(log) {}

    void run() {
        constexpr int most_rounds = 64;
        for (int round = 0; round < most_rounds; ++round) {
            glue_exact_partners();
            const Joins joins = search();
            if (!joins.complete) {
                break;
            }
            // Gluing first would make the rest of a seam consecutive edges, of which the search passes over short ones.
            if (!split_at(joins.t_junctions) && !glue_all(joins)) {
                return;
            }
            has_reshaped_ = true;
        }
        refuse_crowded_join(log_);
    }

private:
    static constexpr std::size_t largest_fan = 4096;

    void glue_exact_partners() {
        std::vector<HalfEdgeId> glued;
        for (const auto& [edge, other] :
             exact_partners(mesh_, mesh_.faces_where([](FaceId) { return true; }), tolerance_.level)) {
            if (try_glue(edge, other) && has_reshaped_) {
                glued.insert(glued.end(), {edge, other});
            }
        }
        zip_up(glued);
    }

    Joins search() {
        Rebuilt now = rebuild(mesh_);
        const Links links{now.mesh};
        Joins joins = find_joins(detail::Analysis{now.mesh, links, options_});
        for (std::vector<Join>* const list : {&joins.unconnected_edges, &joins.near_misses, &joins.t_junctions}) {
            for (Join& join : *list) {
                for (HalfEdgeId* const edge : {&join.edge, &join.other, &join.corner}) {
                    *edge = *edge ? half_edge(now.edit_faces[face_of(*edge).index()], edge_number(*edge)) : *edge;
                }
            }
        }
        return joins;
    }

    bool split_at(const std::vector<Join>& junctions) {
        struct Cut {
            HalfEdgeId edge;
            double share;
            EditMesh::Corner corner;
        };
        std::vector<Cut> cuts;
        cuts.reserve(junctions.size());
        for (const Join& join : junctions) {
            cuts.push_back({join.other, share_along(mesh_.segment(join.other), to_point(mesh_.at(join.corner))),
                            mesh_.corner_on(join.other, join.corner)});
        }
        // From the far end backwards, since an edge keeps its id for the part before a cut.
        std::ranges::stable_sort(cuts, {}, [](const Cut& cut) { return std::pair{cut.edge, -cut.share}; });
        HalfEdgeId last;
        for (const Cut& cut : cuts) {
            // A cut renumbers the other edges of its face; they wait for the next round.
            if (last && face_of(last) == face_of(cut.edge) && last != cut.edge) {
                continue;
            }
            const Vertex middle = mesh_.vertex(cut.corner.vertex);
            const auto [a, b] = mesh_.segment(cut.edge);
            const Vertex c = mesh_.at(previous(cut.edge));
            if (distance_from_above(middle, b) > tolerance_.gap && cross(a, middle, c) < 0 && cross(middle, b, c) < 0) {
                mesh_.split(last = cut.edge, cut.corner);
                const FaceId source = mesh_.source(face_of(cut.edge));
                log_.change("split-edge", source, "split {} at ({}, {}), where another ends against it", source,
                            middle.x, middle.y);
            }
        }
        return bool{last};
    }

    using Moved = std::vector<std::pair<HalfEdgeId, VertexId>>;

    /// Moves a corner's whole fan onto another corner's x and y, unless that would flatten or fold a face. With
    /// `may_shrink_wall`, a face may close up if that is because an external edge of it shrinks to nothing.
    bool move_onto(HalfEdgeId corner, HalfEdgeId target, bool may_shrink_wall, Moved& undo) {
        const std::vector<HalfEdgeId> fan = mesh_.fan(corner, largest_fan);
        const Vertex place = mesh_.at(target);
        const auto stays_sound = [&](HalfEdgeId edge) {
            const Vertex b = mesh_.at(next(edge));
            const Vertex c = mesh_.at(previous(edge));
            const bool shrinks_wall = (same_from_above(place, b) && !mesh_.twin(edge)) ||
                                      (same_from_above(place, c) && !mesh_.twin(previous(edge)));
            return cross(place, b, c) < 0 || (may_shrink_wall && shrinks_wall && fan.size() > 1);
        };
        if (fan.empty() || !std::ranges::all_of(fan, stays_sound)) {
            return false;
        }
        const VertexId vertex = mesh_.start(target);
        for (const HalfEdgeId edge : fan) {
            undo.emplace_back(edge, std::exchange(mesh_.corner(edge).vertex, vertex));
        }
        return true;
    }

    bool try_glue(HalfEdgeId edge, HalfEdgeId other) {
        if (!mesh_.is_live(face_of(edge)) || !mesh_.is_live(face_of(other)) || mesh_.twin(edge) || mesh_.twin(other) ||
            face_of(edge) == face_of(other) || !ends_meet(mesh_.segment(edge), mesh_.segment(other), tolerance_)) {
            return false;
        }
        Moved undo;
        const auto bring_together = [&](HalfEdgeId a, HalfEdgeId b) {
            return same_from_above(mesh_.at(a), mesh_.at(b)) || move_onto(a, b, false, undo) ||
                   move_onto(b, a, false, undo) || move_onto(a, b, true, undo) || move_onto(b, a, true, undo);
        };
        if (!bring_together(edge, next(other)) || !bring_together(next(edge), other) ||
            mesh_.cross_of(face_of(edge)) == 0 || mesh_.cross_of(face_of(other)) == 0) {
            std::for_each(undo.rbegin(), undo.rend(),
                          [&](const auto& moved) { mesh_.corner(moved.first).vertex = moved.second; });
            return false;
        }
        mesh_.glue(edge, other);
        for (const auto& [corner, vertex] : undo) {
            remove_flat_faces(mesh_, std::array{face_of(corner)}, log_);
        }
        const FaceId a = mesh_.source(face_of(edge));
        const FaceId b = mesh_.source(face_of(other));
        const double rise = mesh_.rise(edge, other);
        log_.change("join-edge", std::max(a, b), "joined {} to {}{}{}", std::max(a, b), std::min(a, b),
                    undo.empty() ? "" : ", closing a crack", rise == 0 ? "" : say(", with a step of {}", Length{rise}));
        return true;
    }

    bool glue_all(const Joins& joins) {
        std::vector<HalfEdgeId> glued;
        for (const std::vector<Join>* const list : {&joins.unconnected_edges, &joins.near_misses}) {
            for (const Join& join : *list) {
                if (try_glue(join.edge, join.other)) {
                    glued.insert(glued.end(), {join.edge, join.other});
                }
            }
        }
        zip_up(glued);
        return !glued.empty();
    }

    /// Where a seam ends inside a floor, its last pair may be too short to be reported. This closes it too.
    void zip_up(std::vector<HalfEdgeId>& glued) {
        for (std::size_t index = 0; index < glued.size(); ++index) {
            HalfEdgeId leaving;
            HalfEdgeId arriving;
            for (const HalfEdgeId edge : mesh_.fan(glued[index], 64)) {
                leaving = mesh_.twin(edge) ? leaving : edge;
                arriving = mesh_.twin(previous(edge)) ? arriving : previous(edge);
            }
            if (leaving && arriving && try_glue(leaving, arriving)) {
                glued.push_back(arriving);
            }
        }
    }

    EditMesh& mesh_;
    const ValidateOptions& options_;
    JoinTolerance tolerance_;
    RepairLog& log_;
    /// Until then every edge is the input's, and a notch that no rule reports is meant.
    bool has_reshaped_ = false;
};

} // namespace

std::vector<std::pair<HalfEdgeId, HalfEdgeId>> exact_partners(const EditMesh& mesh, std::span<const FaceId> faces,
                                                              double level) {
    // Each edge from its lesser end to its greater, whichever way it runs, and then its heights.
    std::vector<std::tuple<std::array<std::int32_t, 4>, std::array<float, 2>, HalfEdgeId>> edges;
    for (const FaceId face : faces) {
        for (const HalfEdgeId edge : half_edges(face)) {
            if (!mesh.twin(edge)) {
                const auto [from, to] = std::ranges::minmax({mesh.at(edge), mesh.at(next(edge))}, {}, place_key);
                edges.push_back({{from.x, from.y, to.x, to.y}, {from.z, to.z}, edge});
            }
        }
    }
    std::ranges::sort(edges);
    constexpr std::size_t most_rivals = 16;
    std::vector<std::tuple<double, double, HalfEdgeId, HalfEdgeId>> ranked;
    for (std::size_t index = 0; index < edges.size(); ++index) {
        const auto& [ends, heights, edge] = edges[index];
        const std::size_t last = std::min(index + most_rivals, edges.size());
        for (std::size_t rival = index + 1; rival < last && std::get<0>(edges[rival]) == ends; ++rival) {
            if (const HalfEdgeId other = std::get<HalfEdgeId>(edges[rival]);
                ends_meet(mesh.segment(edge), mesh.segment(other), {0, level})) {
                const double height = centre(mesh.triangle(edge)).z + centre(mesh.triangle(other)).z;
                ranked.emplace_back(mesh.rise(edge, other), -height, edge, other);
            }
        }
    }
    std::ranges::sort(ranked);
    std::vector<std::pair<HalfEdgeId, HalfEdgeId>> pairs;
    pairs.reserve(ranked.size());
    for (const auto& [rise, depth, edge, other] : ranked) {
        pairs.emplace_back(edge, other);
    }
    return pairs;
}

void close_joins(EditMesh& mesh, const ValidateOptions& options, RepairLog& log) {
    Joiner{mesh, options, log}.run();
}

} // namespace navcheck
