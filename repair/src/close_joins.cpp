#include "repair/src/rebuild.hpp"
#include "repair/src/steps.hpp"

#include "navmesh/src/text.hpp"
#include "validate/src/analysis.hpp"

namespace navcheck {
namespace {

class Joiner {
public:
    Joiner(EditMesh& mesh, const ValidateOptions& options, RepairLog& log)
        : mesh_(mesh), options_(options), tolerance_(tolerance_of(options)), log_(log) {}

    void run() {
        constexpr int most_rounds = 64;
        for (int round = 0; round < most_rounds; ++round) {
            const Joins joins = search();
            if (!joins.complete) {
                break;
            }
            // Gluing first would make the rest of a seam consecutive edges, which the search passes over.
            if (!split_at(joins.t_junctions) && !glue_all(joins)) {
                return;
            }
        }
        log_.refuse("too-tangled", {},
                    "too many edges lie within --gap of each other for --join to sort them out; try a smaller gap");
    }

private:
    static constexpr std::size_t largest_fan = 4096;

    Joins search() {
        Rebuilt now = rebuild(mesh_);
        const Document document{std::move(now.mesh)};
        const Links links{document.mesh};
        Joins joins = find_joins(detail::Analysis{document, links, options_});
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
            const Vertex middle = mesh_.input().vertex(cut.corner.vertex);
            const auto [a, b] = mesh_.segment(cut.edge);
            const Vertex c = mesh_.at(previous(cut.edge));
            if (distance_from_above(middle, b) > tolerance_.gap && cross(a, middle, c) < 0 && cross(middle, b, c) < 0) {
                mesh_.split(last = cut.edge, cut.corner);
                const FaceId source = mesh_.source(face_of(cut.edge));
                log_.change("split-edge", source, "split face {} at vertex {}, which lies along its edge",
                            source.index(), cut.corner.vertex.index());
            }
        }
        return bool{last};
    }

    /// Moves a corner's whole fan onto another corner's x and y, unless that would flatten or fold a face.
    bool move_onto(HalfEdgeId corner, HalfEdgeId target, std::vector<std::pair<HalfEdgeId, VertexId>>& undo) {
        const std::vector<HalfEdgeId> fan = mesh_.fan(corner, largest_fan);
        const Vertex place = mesh_.at(target);
        const auto stays_sound = [&](HalfEdgeId edge) {
            return cross(place, mesh_.at(next(edge)), mesh_.at(previous(edge))) < 0;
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
        if (mesh_.twin(edge) || mesh_.twin(other) || face_of(edge) == face_of(other) ||
            !ends_meet(mesh_.segment(edge), mesh_.segment(other), tolerance_)) {
            return false;
        }
        std::vector<std::pair<HalfEdgeId, VertexId>> undo;
        const auto bring_together = [&](HalfEdgeId a, HalfEdgeId b) {
            return same_from_above(mesh_.at(a), mesh_.at(b)) || move_onto(a, b, undo) || move_onto(b, a, undo);
        };
        if (!bring_together(edge, next(other)) || !bring_together(next(edge), other)) {
            std::for_each(undo.rbegin(), undo.rend(),
                          [&](const auto& moved) { mesh_.corner(moved.first).vertex = moved.second; });
            return false;
        }
        mesh_.glue(edge, other);
        const FaceId source = mesh_.source(face_of(edge));
        const double rise = mesh_.rise(edge, other);
        log_.change("join-edge", source, "joined face {} to face {}{}{}", source.index(),
                    mesh_.source(face_of(other)).index(), undo.empty() ? "" : ", closing a crack",
                    rise == 0 ? "" : ", with a step of " + number_text(rise));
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
        // Where a seam ends inside a floor its last pair was consecutive, and not reported. Close it too.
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
        return !glued.empty();
    }

    EditMesh& mesh_;
    const ValidateOptions& options_;
    JoinTolerance tolerance_;
    RepairLog& log_;
};

} // namespace

void close_joins(EditMesh& mesh, const ValidateOptions& options, RepairLog& log) {
    Joiner{mesh, options, log}.run();
}

} // namespace navcheck
