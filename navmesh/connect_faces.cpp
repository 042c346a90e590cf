#include "base/disjoint_sets.hpp"
#include "geometry/vectors.hpp"
#include "navmesh/draft.hpp"
#include "navmesh/edge_groups.hpp"

namespace navcheck {
namespace {

/// Declares connections so that one fault in the source is one finding.
class Connector {
public:
    explicit Connector(Draft& draft)
        : draft_(draft), mesh_(draft.mesh), fans_(mesh_.corners().size()), has_complained_(mesh_.face_count()) {}

    void run(DraftCounts& counts) {
        std::vector<std::vector<HalfEdgeId>> crowded;
        for_each_edge_group(mesh_, [&](std::span<const HalfEdgeId> group) {
            if (is_plain_pair(group)) {
                declare(group[1], group[0]);
            } else if (group.size() > 1) {
                crowded.emplace_back(group.begin(), group.end());
            }
        });
        if (!crowded.empty()) {
            sort_by_place(crowded);
        }
        std::ranges::for_each(crowded, [&](const std::vector<HalfEdgeId>& group) { connect_crowded(group); });
        split_fans(counts);
    }

private:
    /// 0 for a face that is too far out to judge.
    [[nodiscard]] std::int64_t cross_of(HalfEdgeId edge) const {
        const Triangle corners = mesh_.triangle(face_of(edge));
        return std::ranges::all_of(corners, [](const Vertex& at) { return in_range(at, largest_max_coord); })
                   ? cross(corners)
                   : 0;
    }
    [[nodiscard]] bool faces_up(HalfEdgeId edge) const { return cross_of(edge) < 0; }
    [[nodiscard]] bool opposes(HalfEdgeId a, HalfEdgeId b) const { return mesh_.start(a) == mesh_.end(b); }

    void declare(HalfEdgeId edge, HalfEdgeId other) {
        mesh_.set_connection(edge, face_of(other));
        fans_.unite(edge.index(), (opposes(edge, other) ? next(other) : other).index());
        fans_.unite(next(edge).index(), (opposes(edge, other) ? other : next(other)).index());
    }

    /// A face that is one too many on several edges, as a duplicate is, says so on just one of them.
    void declare_once(HalfEdgeId edge, HalfEdgeId other) {
        if (!has_complained_[face_of(edge).index()]) {
            has_complained_[face_of(edge).index()] = true;
            declare(edge, other);
        }
    }

    [[nodiscard]] bool is_plain_pair(std::span<const HalfEdgeId> group) const {
        return group.size() == 2 && (opposes(group[0], group[1]) || faces_up(group[0]) != faces_up(group[1])) &&
               !are_two_sides(group[0], group[1]);
    }

    [[nodiscard]] Triangle corners_from(HalfEdgeId edge) const {
        return {mesh_.corner(edge), mesh_.corner(next(edge)), mesh_.corner(previous(edge))};
    }

    /// Which faces get connected must not depend on their order in the file. In each group, those that point up come
    /// first, and then those of the larger floors.
    void sort_by_place(std::vector<std::vector<HalfEdgeId>>& groups) const {
        DisjointSets floors{mesh_.face_count()};
        for (const HalfEdgeId edge : mesh_.half_edge_ids()) {
            if (mesh_.connection(edge)) {
                floors.unite(face_of(edge).index(), mesh_.connection(edge).index());
            }
        }
        std::vector<double> areas(mesh_.face_count());
        for (const FaceId face : mesh_.face_ids()) {
            areas[floors.find(face.index())] += std::abs(static_cast<double>(cross_of(half_edge(face, 0))));
        }
        for (std::vector<HalfEdgeId>& group : groups) {
            std::ranges::stable_sort(group, {}, [&](HalfEdgeId edge) {
                return std::tuple{!faces_up(edge), -areas[floors.find(face_of(edge).index())],
                                  place_key(mesh_.corner(previous(edge))), place_key(mesh_.corner(edge)),
                                  attributes_of(mesh_, face_of(edge))};
            });
        }
        std::ranges::stable_sort(groups, {}, [&](const std::vector<HalfEdgeId>& group) {
            return std::pair{place_key(mesh_.corner(group[0])), place_key(mesh_.corner(next(group[0])))};
        });
    }

    void connect_crowded(std::span<const HalfEdgeId> group) {
        const HalfEdgeId first = group[0];
        const auto misfit = [&](HalfEdgeId edge) {
            return std::pair{!faces_up(edge), bend_between(corners_from(first), corners_from(edge))};
        };
        HalfEdgeId second;
        for (const HalfEdgeId edge : group) {
            if (opposes(edge, first) && !are_two_sides(edge, first) && (!second || misfit(edge) < misfit(second))) {
                second = edge;
            }
        }
        if (second) {
            declare(std::max(first, second), std::min(first, second));
        }
        for (const HalfEdgeId edge : group) {
            if (edge == first || edge == second) {
                continue;
            }
            // A face that points down has its own error, behind which a connection that runs the same way is held back.
            const bool to_first = !second || opposes(edge, first) != (cross_of(edge) > 0);
            declare_once(edge, to_first ? first : second);
        }
    }

    /// The front and back of one triangle.
    [[nodiscard]] bool are_two_sides(HalfEdgeId a, HalfEdgeId b) const {
        return opposes(a, b) && mesh_.start(previous(a)) == mesh_.start(previous(b));
    }

    void split_fans(DraftCounts& counts) {
        std::vector<HalfEdgeId> first_fan(mesh_.vertex_count());
        std::vector<FaceId> collapsed;
        for (const FaceId face : mesh_.face_ids()) {
            if (is_broken(mesh_, face)) {
                collapsed.push_back(face);
                continue;
            }
            for (const HalfEdgeId edge : half_edges(face)) {
                const VertexId vertex = mesh_.start(edge);
                if (!fans_.is_root(edge.index())) {
                    mesh_.set_start(edge, mesh_.start(HalfEdgeId{fans_.find(edge.index())}));
                } else if (!first_fan[vertex.index()]) {
                    first_fan[vertex.index()] = edge;
                } else {
                    mesh_.set_start(edge, mesh_.add_vertex(Vertex{mesh_.vertex(vertex)}));
                    draft_.positions.push_back(draft_.positions[vertex.index()]);
                    ++counts.split;
                }
            }
        }
        // A face that welding collapsed is tied to the floor at its corner, so that it is not an island as well.
        for (const FaceId face : collapsed) {
            if (const HalfEdgeId beside = first_fan[repeated_vertex(mesh_, face).index()]) {
                mesh_.set_connection(half_edge(face, 0), face_of(beside));
            }
        }
    }

    Draft& draft_;
    GroundMesh& mesh_;
    DisjointSets fans_;
    std::vector<bool> has_complained_;
};

} // namespace

void connect_faces(Draft& draft, DraftCounts& counts) {
    Connector{draft}.run(counts);
}

} // namespace navcheck
