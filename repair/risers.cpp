// Upright faces that stand between two floors are a riser or a wall, and never ground to be spread out.
//
// A wall that is exactly vertical in its source leans a little either way once it is rounded, so its faces may be flat,
// folded or sound. They are judged together, as a patch. Each edge of the patch that has a floor across it is part of
// the foot or of the top, and a face is as tall as the nearest top stands over the nearest foot. Tall faces go. The
// others are lowered onto the foot's floor, so that removing their folds later moves no height.

#include "base/say.hpp"
#include "repair/face_tree.hpp"
#include "repair/steps.hpp"
#include "validate/joins.hpp"

#include <set>

namespace navcheck {
namespace {

using Seam = EditMesh::Seam;

bool is_not_ground(const EditMesh& mesh, FaceId face) {
    return mesh.cross_of(face) == 0 || is_upright(mesh.triangle(face));
}

/// The foot or the top of a patch.
class Rim {
public:
    explicit Rim(std::vector<Segment> edges) : edges_(std::move(edges)), tree_(boxes_of_edges()) {}

    /// Its height where it is nearest from above, if that is within `reach`. Of two as near, the nearer in height.
    [[nodiscard]] std::optional<double> height_near(const Point& point, double reach) const {
        const Box around = Box{point, point}.grown({reach, reach, INFINITY});
        std::optional<double> height;
        double nearest = INFINITY;
        tree_.search([&](const BoxTree::Node& node, std::uint32_t) { return node.box.touches(around); },
                     [&](std::uint32_t index) {
                         const Segment& edge = edges_[index];
                         const Point at = point_along(edge, std::clamp(share_along(edge, point), 0.0, 1.0));
                         const double distance = length_from_above(at - point);
                         if (const double rank = distance + 1e-6 * std::abs(at.z - point.z);
                             distance <= reach && rank < nearest) {
                             nearest = rank;
                             height = at.z;
                         }
                         return false;
                     });
        return height;
    }

private:
    [[nodiscard]] std::vector<Box> boxes_of_edges() const {
        std::vector<Box> boxes(edges_.size());
        std::ranges::transform(edges_, boxes.begin(),
                               [](const Segment& edge) { return box_of(to_point(edge.from), to_point(edge.to)); });
        return boxes;
    }

    std::vector<Segment> edges_;
    BoxTree tree_;
};

struct UprightPatch {
    UprightPatch(const EditMesh& mesh, std::span<const FaceId> members)
        : faces(members), box(box_of(mesh.triangle(faces[0]))) {
        std::ranges::for_each(faces, [&](FaceId face) { box.include(box_of(mesh.triangle(face))); });
        for (const FaceId face : faces) {
            leans = leans || mesh.cross_of(face) != 0;
            is_sound = is_sound && mesh.cross_of(face) < 0;
            std::ranges::for_each(half_edges(face), [&](HalfEdgeId edge) { add_if_on_rim(mesh, edge); });
        }
    }

    /// At how many places the foot and the top meet.
    [[nodiscard]] std::size_t pinches() const {
        std::set<std::tuple<std::int32_t, std::int32_t, float>> on_foot;
        for (const Segment& edge : foot) {
            on_foot.insert({place_key(edge.from), place_key(edge.to)});
        }
        std::size_t count = 0;
        for (const Segment& edge : top) {
            count += on_foot.erase(place_key(edge.from)) + on_foot.erase(place_key(edge.to));
        }
        return count;
    }

    /// A few faces with the same ground all round them, as baked terrain has: a fold, and no riser.
    [[nodiscard]] bool is_lone_sliver() const { return faces.size() <= 4 && pinches() >= 2; }

    std::span<const FaceId> faces;
    Box box;
    std::vector<Segment> foot;
    std::vector<Segment> top;
    bool leans = false;
    bool is_sound = true;

private:
    void add_if_on_rim(const EditMesh& mesh, HalfEdgeId edge) {
        const Segment segment = mesh.segment(edge);
        if (!mesh.twin(edge) || is_not_ground(mesh, face_of(mesh.twin(edge))) ||
            same_from_above(segment.from, segment.to)) {
            return;
        }
        double climb = direction_into(mesh.triangle(edge)).z;
        if (climb == 0) {
            // A face with no area at all climbs nowhere, but its patch does.
            climb = midpoint(box.min, box.max).z - point_along(segment, 0.5).z;
        }
        auto& side = climb > 0 ? foot : top;
        side.push_back(segment);
    }
};

void refuse_tall_riser(FaceId face, const std::string& what, RepairLog& log) {
    log.refuse("tall-riser", face, "{}; give --max-step to say whether that is a step or a wall", what);
}

class RiserSettler {
public:
    RiserSettler(EditMesh& mesh, const UprightPatch& patch)
        : mesh_(mesh), patch_(patch), foot_(patch.foot), top_(patch.top),
          // Leaning by 10 degrees, and then rounded.
          reach_((patch.box.max.z - patch.box.min.z) / 5 + 2) {}

    /// Removes the faces that are taller than a limit. Unless `may_choose`, it refuses instead.
    void remove_walls(double limit, bool may_choose, RepairLog& log) {
        std::vector<std::pair<FaceId, double>> walls;
        for (const FaceId face : patch_.faces) {
            if (const double rise = rise_at(face); rise > limit) {
                walls.emplace_back(face, rise);
            }
        }
        for (const auto& [face, rise] : walls) {
            const FaceId source = mesh_.source(face);
            if (!may_choose) {
                refuse_tall_riser(source, say("{} stands upright between two floors, {} high", source, Length{rise}),
                                  log);
                break;
            }
            log.change("make-wall", source, "removed {}, which stands between two floors: {} is more than --max-step",
                       source, Length{rise});
            mesh_.remove(face);
        }
        for (const FaceId face : patch_.faces) {
            if (!walls.empty() && mesh_.is_live(face) && mesh_.is_alone(face)) {
                mesh_.remove(face);
            }
        }
    }

    void lower_onto_foot() {
        for (const FaceId face : patch_.faces) {
            for (const HalfEdgeId edge : half_edges(face)) {
                if (const std::optional<double> height = foot_.height_near(to_point(mesh_.at(edge)), reach_)) {
                    mesh_.corner(edge).z = static_cast<float>(*height);
                }
            }
        }
    }

private:
    [[nodiscard]] double rise_at(FaceId face) const {
        const Triangle corners = mesh_.triangle(face);
        std::optional<double> rise;
        for (const Vertex& corner : corners) {
            const Point at{to_point(corner).x, to_point(corner).y, centre(corners).z};
            if (const auto low = foot_.height_near(at, reach_), high = top_.height_near(at, reach_); low && high) {
                rise = std::max(rise.value_or(0), std::abs(*high - *low));
            }
        }
        return rise.value_or(height_span(corners));
    }

    EditMesh& mesh_;
    const UprightPatch& patch_;
    Rim foot_;
    Rim top_;
    double reach_;
};

/// Calls `visit(edge, its rise, the input faces on its two sides)` once for each marked connection.
template <class Visit>
void for_each_seam(EditMesh& mesh, Visit visit) {
    for (const HalfEdgeId edge : mesh.half_edge_ids()) {
        if (const HalfEdgeId twin = mesh.twin(edge); twin < edge && mesh.corner(edge).seam != Seam::plain) {
            const FaceId a = mesh.source(face_of(edge));
            const FaceId b = mesh.source(face_of(twin));
            visit(edge, mesh.rise(edge, twin), std::max(a, b), std::min(a, b));
        }
    }
}

} // namespace

void settle_risers(EditMesh& mesh, std::optional<double> max_step, RepairLog& log) {
    for (const std::vector<FaceId>& faces :
         mesh.patches_of(mesh.faces_where([&](FaceId face) { return is_not_ground(mesh, face); }))) {
        const UprightPatch patch{mesh, faces};
        if (patch.foot.empty() || patch.top.empty() || patch.is_lone_sliver() || (patch.is_sound && !max_step)) {
            continue;
        }
        const double limit = max_step.value_or(default_tallest_step);
        if (patch.is_sound) {
            // The engine takes it as it is, so only a plain wall is worth a change, and not a crease that runs out.
            const double least = patch.pinches() == 0 ? limit : std::max(limit, default_tallest_step);
            RiserSettler{mesh, patch}.remove_walls(least, true, log);
            continue;
        }
        for (const FaceId face : faces) {
            std::ranges::for_each(half_edges(face), [&](HalfEdgeId edge) { mesh.mark(edge, Seam::riser); });
        }
        if (patch.leans) {
            RiserSettler settler{mesh, patch};
            settler.remove_walls(limit, max_step.has_value(), log);
            settler.lower_onto_foot();
        }
    }
}

void raise_walls(EditMesh& mesh, std::optional<double> max_step, RepairLog& log) {
    for_each_seam(mesh, [&](HalfEdgeId edge, double rise, FaceId face, FaceId other) {
        // The step that a fold leaves runs out to nothing, so there is a way across it, as there was before.
        const HalfEdgeId twin = mesh.twin(edge);
        const double least_rise = std::min(std::abs(double{mesh.at(edge).z} - mesh.at(next(twin)).z),
                                           std::abs(double{mesh.at(next(edge)).z} - mesh.at(twin).z));
        if (max_step && (mesh.corner(edge).seam == Seam::riser ? rise : least_rise) > *max_step) {
            log.change("make-wall", face, "made a wall between {} and {}: {} is more than --max-step", face, other,
                       Length{rise});
            mesh.sever(edge);
        } else if (!max_step && rise > default_tallest_step && mesh.corner(edge).seam == Seam::riser) {
            refuse_tall_riser(face, say("a vertical face {} high stands between {} and {}", Length{rise}, face, other),
                              log);
        }
    });
}

void remove_overhangs(EditMesh& mesh, std::optional<double> max_step, RepairLog& log) {
    const double least = std::max(least_headroom, max_step.value_or(0));
    const std::vector<FaceId> down =
        mesh.faces_where([&](FaceId face) { return mesh.cross_of(face) > 0 && !is_upright(mesh.triangle(face)); });
    const FaceTree ground = ground_near(mesh, down, INFINITY);
    for (const std::vector<FaceId>& patch : mesh.patches_of(down)) {
        // Only the floors that it is connected to count: a fold in an upper storey has the lower ones under it too.
        std::set<FaceId> beside;
        for (const FaceId face : patch) {
            for (const HalfEdgeId edge : half_edges(face)) {
                beside.insert(mesh.twin(edge) ? face_of(mesh.twin(edge)) : face);
            }
        }
        const auto tall = std::ranges::find_if(patch, [&](FaceId face) {
            const Triangle corners = turned_up(mesh.triangle(face));
            return ground.search(corners, INFINITY, [&](FaceId other, const Triangle& floor) {
                if (!beside.contains(other) || is_upright(floor)) {
                    return false;
                }
                const auto [lowest_above, highest_above] = height_above(common_piece(corners, floor), floor);
                return std::max(highest_above, -lowest_above) > least;
            });
        });
        if (tall != patch.end() && !max_step) {
            refuse_tall_riser(mesh.source(*tall), say("{} overhangs between two floors", mesh.source(*tall)), log);
        } else if (tall != patch.end()) {
            for (const FaceId face : patch) {
                log.change("make-wall", mesh.source(face), "removed {}, which overhangs by more than --max-step",
                           mesh.source(face));
                mesh.remove(face);
            }
        }
    }
}

void log_steps(EditMesh& mesh, RepairLog& log) {
    for_each_seam(mesh, [&](HalfEdgeId /*edge*/, double rise, FaceId face, FaceId other) {
        if (rise > 0) {
            log.change("make-step", face, "made a step of {} between {} and {}", Length{rise}, face, other);
        }
    });
    std::ranges::for_each(mesh.half_edge_ids(), [&](HalfEdgeId edge) { mesh.corner(edge).seam = Seam::plain; });
}

} // namespace navcheck
