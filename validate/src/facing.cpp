#include "facing.hpp"

#include "base/disjoint_sets.hpp"
#include "geometry/vectors.hpp"

namespace navcheck {
namespace {

/// Connected faces of one kind: upright, pointing down, or neither.
class FacePatches {
public:
    explicit FacePatches(const detail::Analysis& analysis)
        : mesh_(analysis.mesh), kinds_(mesh_.face_count(), Kind::other), sets_(kinds_.size()), facts_(kinds_.size()) {
        for (const FaceId face : mesh_.face_ids()) {
            if (analysis.shape(face) && analysis.shape(face) != FaceShape::zero_area) {
                kinds_[face.index()] = is_upright(mesh_.triangle(face)) ? Kind::upright
                                       : analysis.is_reversed(face)     ? Kind::down
                                                                        : Kind::up;
            }
        }
        for (const HalfEdgeId edge : mesh_.half_edge_ids()) {
            if (const HalfEdgeId twin = analysis.links.twin(edge); twin < edge && kind(edge) == kind(twin)) {
                sets_.unite(face_of(edge).index(), face_of(twin).index());
            }
        }
        for (const HalfEdgeId edge : mesh_.half_edge_ids()) {
            const HalfEdgeId twin = analysis.links.twin(edge);
            turns_over = turns_over || kind(edge) == Kind::upright ||
                         (twin && kind(edge) == Kind::down && kind(twin) == Kind::up);
            if (twin && kind(edge) == Kind::upright && kind(twin) == Kind::up) {
                note_floor(edge);
            }
        }
        for (const UnpairedConnection& connection : analysis.links.unpaired()) {
            if (connection.cause == UnpairedConnection::Cause::same_way) {
                facts_of(face_of(connection.edge)).disagrees = true;
                facts_of(face_of(connection.other)).disagrees = true;
            }
        }
    }

    bool is_listed_backwards(FaceId face) { return kinds_[face.index()] == Kind::down && facts_of(face).disagrees; }
    bool is_free_wall(FaceId face) {
        return kinds_[face.index()] == Kind::upright && !(facts_of(face).floor_below && facts_of(face).floor_above);
    }

    bool turns_over = false;

private:
    enum class Kind : std::uint8_t { up, down, upright, other };
    struct Facts {
        /// It runs an edge the same way as its neighbour.
        bool disagrees = false;
        bool floor_below = false;
        bool floor_above = false;
    };

    [[nodiscard]] Kind kind(HalfEdgeId edge) const { return kinds_[face_of(edge).index()]; }
    Facts& facts_of(FaceId face) { return facts_[sets_.find(face.index())]; }

    void note_floor(HalfEdgeId edge) {
        Facts& facts = facts_of(face_of(edge));
        if (direction_into({mesh_.corner(edge), mesh_.corner(next(edge)), mesh_.corner(previous(edge))}).z > 0) {
            facts.floor_below = true;
        } else {
            facts.floor_above = true;
        }
    }

    const GroundMesh& mesh_;
    std::vector<Kind> kinds_;
    DisjointSets sets_;
    std::vector<Facts> facts_;
};

} // namespace

Facing measure_facing(const detail::Analysis& analysis) {
    constexpr double wall_slope = 60;
    constexpr double tallest_step = 100;
    FacePatches patches{analysis};
    Facing facing{.turns_over = patches.turns_over};
    for (const FaceId face : analysis.mesh.face_ids()) {
        const std::optional<FaceShape> shape = analysis.shape(face);
        if (!shape || shape == FaceShape::zero_area) {
            continue;
        }
        const Triangle corners = analysis.mesh.triangle(face);
        const Point normal = normal_of(corners);
        const double area = length(normal) / 2;
        facing.all.add(area);
        facing.any_upward = facing.any_upward || shape == analysis.upward;
        if (slope_degrees(normal) > wall_slope) {
            facing.walls.add(area);
        } else if (shape == analysis.upward || patches.is_listed_backwards(face)) {
            facing.floors.add(area);
        } else {
            facing.ceilings.add(area);
        }
        if (height_span(corners) > tallest_step && patches.is_free_wall(face)) {
            facing.free_walls.add(area);
        }
        if (std::abs(normal.y) > std::max(std::abs(normal.x), std::abs(normal.z))) {
            Facing::Share& side = normal.y > 0 ? facing.plus_y : facing.minus_y;
            side.add(area);
        }
    }
    return facing;
}

bool Facing::lies_on_its_side() const {
    const Share& along_y = plus_y.area > minus_y.area ? plus_y : minus_y;
    return (turns_over || !any_upward) && along_y.faces >= 0.6 * all.faces && along_y.area >= 0.7 * all.area &&
           along_y.faces >= 2;
}

bool Facing::is_solid() const {
    const bool has_ceilings = turns_over && walls.faces >= std::max(4.0, 0.1 * all.faces) && floors.faces > 0 &&
                              ceilings.area >= 0.1 * floors.area;
    return has_ceilings || free_walls.faces >= std::max(8.0, 0.25 * all.faces);
}

} // namespace navcheck
