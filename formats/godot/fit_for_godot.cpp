// Godot joins a mesh exactly as it is connected if no two of its edges have the same key. Two edges can have one key
// only where two vertices share a cell, so one of those is merged into the other, if they are neighbours, or else moved
// to the next cell. Neither can cut a route. The shortest moves are tried everywhere before any longer one, and in 3D,
// up and down before sideways, which leaves the floor as it was from above.

#include "base/refusal.hpp"
#include "base/say.hpp"
#include "base/text.hpp"
#include "formats/godot/godot.hpp"
#include "formats/godot/key_mesh.hpp"
#include "geometry/vectors.hpp"
#include "navmesh/origins.hpp"
#include "repair/weldable.hpp"

#include <algorithm>
#include <cmath>

namespace navcheck::godot {
namespace {

class Fitter {
public:
    Fitter(const Weldable& weldable, const Target& target)
        : weldable_(weldable), target_(target), mesh_(weldable.mesh, target) {}

    /// Returns how many vertices still clash.
    std::size_t run(std::vector<Change>& changes) {
        changes_ = &changes;
        std::vector<VertexId> waiting;
        std::ranges::copy_if(weldable_.mesh.vertex_ids(), std::back_inserter(waiting), [&](VertexId vertex) {
            return (mesh_.is_crowded(vertex) || !target_.origin().taken_keys.empty()) && mesh_.clashes(vertex);
        });
        // Where vertices clash in a ring, no single move ends a clash, and each is given a cell of its own instead.
        for (const KeyMesh::Aim aim : {KeyMesh::Aim::no_clash, KeyMesh::Aim::own_cell}) {
            aim_ = aim;
            for (const double cells : {0.03125, 0.0625, 0.125, 0.25, 0.5, 0.75, 1.01, 1.5, 2.01, 3.01}) {
                // A merge can open the way for one that was turned down before it.
                for (std::size_t before = SIZE_MAX, round = 0; changes.size() != before && round < 16; ++round) {
                    before = changes.size();
                    waiting = settle(waiting, cells);
                }
            }
        }
        return static_cast<std::size_t>(
            std::ranges::count_if(waiting, [&](VertexId vertex) { return mesh_.clashes(vertex); }));
    }

    [[nodiscard]] Reshaped result() const { return mesh_.result(); }

private:
    std::vector<VertexId> settle(std::span<const VertexId> waiting, double cells) {
        std::vector<VertexId> left;
        for (const VertexId vertex : waiting) {
            if (mesh_.has_given_up()) {
                left.push_back(vertex);
                continue;
            }
            if (!mesh_.clashes(vertex)) {
                continue;
            }
            if (const VertexId into = merge(vertex, cells)) {
                left.push_back(into);
                std::ranges::copy_if(mesh_.neighbours(into), std::back_inserter(left),
                                     [&](VertexId other) { return mesh_.is_crowded(other); });
            } else if (!move(vertex, cells) || aim_ == KeyMesh::Aim::own_cell) {
                left.push_back(vertex);
            }
        }
        std::ranges::sort(left);
        left.erase(std::unique(left.begin(), left.end()), left.end());
        return left;
    }

    void log(const char* action, FaceId face, const Vertex& at, Message message) {
        changes_->push_back(
            {{.message = std::move(message), .subject = weldable_.source_faces[face.index()], .position = to_point(at)},
             action});
    }

    VertexId merge(VertexId vertex, double cells) {
        const Vertex from = mesh_.at(vertex);
        const FaceId face = mesh_.faces_at(vertex).front();
        const auto distance = [&](VertexId other) { return length(to_point(mesh_.at(other)) - to_point(from)); };
        std::vector<VertexId> others = mesh_.neighbours(vertex);
        std::ranges::stable_sort(others, {}, distance);
        for (const VertexId other : others) {
            if (distance(other) <= cells * target_.grid().cell() * target_.scale() &&
                mesh_.shares_cell(vertex, other) && mesh_.try_merge(vertex, other)) {
                log("merge-vertices", face, from,
                    say("merged a vertex into the one at {}, {} away in the same cell of Godot's grid", mesh_.at(other),
                        Length{distance(other)}));
                return other;
            }
        }
        return {};
    }

    bool move(VertexId vertex, double cells) {
        if (aim_ == KeyMesh::Aim::own_cell && !mesh_.is_crowded(vertex)) {
            return false;
        }
        const Vertex from = mesh_.at(vertex);
        const double across = std::min(std::ceil(cells * target_.grid().cell() * target_.scale()), 1e8);
        const double rise = target_.is_2d() ? 0 : cells * target_.grid().height() * target_.scale();
        constexpr auto ways = std::to_array<Point>({{0, 0, 1},
                                                    {0, 0, -1},
                                                    {1, 0, 0},
                                                    {-1, 0, 0},
                                                    {0, 1, 0},
                                                    {0, -1, 0},
                                                    {1, 1, 0},
                                                    {1, -1, 0},
                                                    {-1, 1, 0},
                                                    {-1, -1, 0}});
        for (const Point& way : ways) {
            const Vertex to{from.x + static_cast<std::int32_t>(way.x * across),
                            from.y + static_cast<std::int32_t>(way.y * across), to_float(from.z + way.z * rise)};
            if (std::isfinite(to.z) && mesh_.try_move(vertex, to, aim_)) {
                log("move-vertex", mesh_.faces_at(vertex).front(), from,
                    say("moved a vertex to {}, into another cell of Godot's grid", to));
                return true;
            }
        }
        return false;
    }

    const Weldable& weldable_;
    const Target& target_;
    KeyMesh mesh_;
    KeyMesh::Aim aim_ = KeyMesh::Aim::no_clash;
    std::vector<Change>* changes_ = nullptr;
};

/// Refuses if more than two edges have one key.
void require_no_edge_error(const GroundMesh& mesh, const Target& target) {
    for (std::size_t view = 0; view < 2; ++view) {
        std::map<EdgeKey, std::size_t> counts;
        for (const HalfEdgeId edge : mesh.half_edge_ids()) {
            const EdgeKey key =
                std::minmax({target.keys(mesh.corner(edge))[view], target.keys(mesh.corner(next(edge)))[view]});
            if (++counts[key] > 2) {
                refuse(FailureKind::unsupported,
                       "the ground at {} has more detail than Godot's grid of {} can tell apart; give the project's "
                       "map smaller cells, or bake with larger ones",
                       mesh.corner(edge), target.grid().cell());
            }
        }
    }
}

} // namespace

EngineFit fit_to_grid(const Level& level, const ImportOptions& options) {
    return fit_to_target(level, {level.ground(), options});
}

EngineFit fit_to_target(const Level& level, const Target& target) {
    const Document& document = level.ground();
    // The fitting keeps vertices apart by itself.
    const Weldable weldable = make_weldable(document.mesh, level.twins(), std::nullopt);
    EngineFit fit;
    Fitter fitter{weldable, target};
    const std::size_t left = fitter.run(fit.changes);
    if (weldable.ramps + weldable.welded_steps != 0) {
        fit.notes.push_back(
            say("closed {}, since Godot joins only edges that meet; each taller than a unit is a narrow ramp now",
                count_text(weldable.ramps + weldable.welded_steps, "step")));
    }
    if (!fit.changes.empty() || !(weldable.mesh == document.mesh)) {
        fit.reshaped = fitter.result();
        std::ranges::for_each(fit.reshaped->source_faces,
                              [&](FaceId& face) { face = weldable.source_faces[face.index()]; });
    }
    if (left != 0) {
        require_no_edge_error(fit.reshaped ? fit.reshaped->mesh : document.mesh, target);
        fit.notes.push_back(say("Godot will join edges that are not connected, at {} that could not be moved apart",
                                count_text(left, "vertex", "vertices")));
    }
    std::ranges::for_each(fit.changes, [&](Change& change) { anchor(document, change); });
    return fit;
}

} // namespace navcheck::godot
