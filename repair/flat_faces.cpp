// Removes faces with no area from above, and keeps what was connected through them connected.
//
// A needle has two corners at one place: its other two edges coincide, so their twins are glued. A cap has a corner c
// on its longest edge ab. Flipping ab splits the neighbour there, at the neighbour's own height, and the cap is gone:
//
//     a-----c-----b        a-----c-----b
//      \  (cap)  /          \    |    /
//        \     /     ->       \  |  /
//           d                    d
//
// No ground moves. What height the face had is left as a step along ac and cb.
//
// Needles and caps are from M. Botsch and L. Kobbelt, "A Robust Procedure to Eliminate Degenerate Faces from Triangle
// Meshes", Vision, Modeling and Visualization (2001).

#include "geometry/vectors.hpp"
#include "repair/steps.hpp"

#include <queue>

namespace navcheck {
namespace {

std::int64_t squared_length(const EditMesh& mesh, HalfEdgeId edge) {
    const auto [from, to] = mesh.segment(edge);
    const std::int64_t dx = std::int64_t{to.x} - from.x;
    const std::int64_t dy = std::int64_t{to.y} - from.y;
    return dx * dx + dy * dy;
}

/// A flat face is a *needle*, with two corners at one place, or a *cap*, with one corner on the opposite edge.
class FlatRemover {
public:
    FlatRemover(EditMesh& mesh, RepairLog& log) : mesh_(mesh), log_(log) {}

    std::vector<FaceId> run(std::span<const FaceId> suspects) {
        std::ranges::for_each(suspects, [&](FaceId face) { enqueue(face); });
        std::size_t steps_left = 1'000'000 + 64 * waiting_.size();
        while (!waiting_.empty()) {
            const auto [urgency, face] = waiting_.top();
            waiting_.pop();
            if (!is_flat(face) || urgency != urgency_of(face)) {
                continue;
            }
            if (steps_left-- == 0) {
                log_.refuse("too-tangled", mesh_.source(face),
                            "too many flat faces lie in one line here to be taken apart");
                break;
            }
            if (urgency == needle) {
                remove_needle(edge_by_length(face, false));
            } else {
                remove_cap(edge_by_length(face, true));
            }
        }
        return std::move(reshaped_);
    }

private:
    static constexpr std::int64_t needle = INT64_MAX;

    [[nodiscard]] bool is_flat(FaceId face) const { return mesh_.is_live(face) && mesh_.cross_of(face) == 0; }

    [[nodiscard]] HalfEdgeId edge_by_length(FaceId face, bool longest) const {
        return std::ranges::min(half_edges(face), {},
                                [&](HalfEdgeId edge) { return (longest ? -1 : 1) * squared_length(mesh_, edge); });
    }

    /// Needles go first and then the longest caps, so that flipping two caps always shortens them, and it ends.
    [[nodiscard]] std::int64_t urgency_of(FaceId face) const {
        return squared_length(mesh_, edge_by_length(face, false)) == 0
                   ? needle
                   : squared_length(mesh_, edge_by_length(face, true));
    }

    void enqueue(FaceId face) {
        if (is_flat(face)) {
            waiting_.emplace(urgency_of(face), face);
        }
    }

    /// Whichever edges end up across the place of this face inherit its marks.
    void pass_on_seam(FaceId face) {
        using Seam = EditMesh::Seam;
        Seam seam = shape_of(mesh_.triangle(face)) == FaceShape::vertical ? Seam::fold : Seam::plain;
        std::ranges::for_each(half_edges(face),
                              [&](HalfEdgeId edge) { seam = std::max(seam, mesh_.corner(edge).seam); });
        std::ranges::for_each(half_edges(face), [&](HalfEdgeId edge) { mesh_.mark(edge, seam); });
    }

    void remove_needle(HalfEdgeId point) {
        const FaceId face = face_of(point);
        pass_on_seam(face);
        const HalfEdgeId a = mesh_.twin(next(point));
        const HalfEdgeId b = mesh_.twin(previous(point));
        if (a && b) {
            mesh_.glue(a, b);
        }
        mesh_.remove(face);
    }

    void remove_cap(HalfEdgeId longest) {
        const HalfEdgeId twin = mesh_.twin(longest);
        if (!twin) {
            return mesh_.remove(face_of(longest));
        }
        pass_on_seam(face_of(longest));
        mesh_.flip(longest, mesh_.corner_on(twin, previous(longest)));
        for (const FaceId face : {face_of(longest), face_of(twin)}) {
            enqueue(face);
            reshaped_.push_back(face);
        }
    }

    EditMesh& mesh_;
    RepairLog& log_;
    std::priority_queue<std::pair<std::int64_t, FaceId>> waiting_;
    std::vector<FaceId> reshaped_;
};

} // namespace

std::vector<FaceId> remove_flat_faces(EditMesh& mesh, std::span<const FaceId> suspects, RepairLog& log) {
    return FlatRemover{mesh, log}.run(suspects);
}

} // namespace navcheck
