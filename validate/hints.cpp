#include "validate/hints.hpp"
#include "base/disjoint_sets.hpp"
#include "geometry/vectors.hpp"
#include "navmesh/edge_groups.hpp"
#include "validate/analysis.hpp"

namespace navcheck {
namespace {

/// Which way the faces that have an area point.
struct Facing {
    struct Share {
        double faces = 0;
        double area = 0;

        void add(double face_area) {
            faces += 1;
            area += face_area;
        }
    };
    Share all{};
    /// Within 60 degrees of level. Faces that are only listed backwards are not ceilings.
    Share floors{}, ceilings{};
    /// Steeper than that.
    Share walls{};
    /// Upright, taller than any step, and not between two floors, where it would be a cliff.
    Share free_walls{};
    /// Along the y axis more than along any other, on its positive and negative side.
    Share plus_y{}, minus_y{};
    bool any_upward = false;
    /// A face is upright, or the surface turns over. Without that it is ground, however its faces are listed.
    bool turns_over = false;

    [[nodiscard]] bool lies_on_its_side() const;
    [[nodiscard]] bool is_solid() const;
};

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

Facing measure_facing(const detail::Analysis& analysis) {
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
        // It is steeper than 60 degrees.
        if (std::abs(normal.z) < area) {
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

bool counts_from_one(const GroundMesh& mesh) {
    const auto [lowest, highest] = std::ranges::minmax(mesh.corners());
    return lowest.index() == 1 && highest.index() == mesh.vertex_count();
}

bool lacks_connections(const GroundMesh& mesh, const Report& report) {
    if (std::ranges::any_of(mesh.half_edge_ids(), [&](HalfEdgeId edge) { return bool{mesh.connection(edge)}; })) {
        return false;
    }
    bool shares_an_edge = report.count("unconnected-edge") > 1;
    for_each_edge_group(mesh, [&](std::span<const HalfEdgeId> group) { shares_an_edge |= group.size() > 1; });
    return shares_an_edge;
}

std::optional<Hint> facing_hint(const detail::Analysis& analysis, const Report& report, bool imported) {
    if (report.count("face-winding") + report.count("vertical-face") == 0) {
        return std::nullopt;
    }
    const Facing facing = measure_facing(analysis);
    if (facing.lies_on_its_side() || (imported && report.count("vertical-face") == report.face_count)) {
        return Hint{std::string{wrong_up_axis_hint},
                    std::string{"the mesh stands on its side, so its up axis is wrong: "} +
                        (imported ? "give the other of --up y and --up z" : "export it with z as the height")};
    }
    if (facing.is_solid()) {
        return Hint{
            std::string{solid_geometry_hint},
            std::string{
                "this looks like solid level geometry, with walls or ceilings, and a ground mesh is only the floor: "} +
                (imported ? "use --generate; --walkable-only keeps the floors as they are, but ignores walls, so "
                            "routes pass through them"
                          : "export just the walkable faces")};
    }
    if (!facing.any_upward && report.count("face-winding") > (imported ? 0U : 1U)) {
        return Hint{
            "all-reversed",
            imported
                ? "every face is reversed: use --flip, or --mirror and --flip for a left-handed source"
                : "every face is reversed: list the corners of each face in the opposite order, or run `navcheck fix`"};
    }
    return std::nullopt;
}

} // namespace

void add_hints(const Document& document, const detail::Analysis* analysis, Report& report) {
    std::vector<Hint>& hints = report.hints;
    if (const std::optional<ImportRecord>& record = document.import_record;
        record && report.status == Status::invalid) {
        hints.insert(hints.end(), record->hints.begin(), record->hints.end());
        if (report.count("coordinate-range") != 0) {
            hints.push_back({"out-of-range", "the level reaches outside the engine's range: use a smaller --scale (1 "
                                             "for a source in centimetres), or centre it with --offset"});
        }
    }
    if (analysis == nullptr) {
        return;
    }
    if (report.count("vertex-index") != 0 && counts_from_one(analysis->mesh)) {
        hints.push_back(
            {"one-based-indices",
             "the vertex indices count from 1, and must count from 0: subtract 1 from every edgeNStartVert"});
    } else if (std::optional<Hint> hint = facing_hint(*analysis, report, document.import_record.has_value())) {
        hints.push_back(std::move(*hint));
    }
    if (!document.polygons && report.count("multiple-fans") + report.count("unconnected-edge") != 0 &&
        lacks_connections(analysis->mesh, report)) {
        hints.push_back({"no-connections", "no face is connected to another, and sharing vertices is not enough: give "
                                           "each shared edge an edgeNConnection, or run `navcheck fix --join`"});
    }
}

bool hint_explains(std::string_view hint, std::string_view rule) {
    const auto is_one_of = [rule](std::initializer_list<std::string_view> rules) {
        return std::ranges::find(rules, rule) != rules.end();
    };
    const bool is_about_shape =
        is_one_of({"zero-area", "vertical-face", "face-winding", "connection-mismatch", "multiple-connections",
                   "multiple-fans", "unconnected-edge", "near-miss", "t-junction", "overlap", "island", "steep-face",
                   "step-height", "sliver", "short-edge", "thin-face"});
    return ((hint == wrong_up_axis_hint || hint == solid_geometry_hint) && is_about_shape) ||
           (hint == "one-based-indices" && (is_about_shape || is_one_of({"vertex-index", "orphan-vertex"}))) ||
           (hint == "no-connections" && is_one_of({"multiple-fans", "unconnected-edge", "island"})) ||
           (hint == "collapsed" && is_one_of({"zero-area", "vertical-face"})) ||
           (hint == "all-reversed" && rule == "face-winding") || (hint == "out-of-range" && rule == "coordinate-range");
}

} // namespace navcheck
