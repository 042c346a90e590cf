#include "validate/src/hints.hpp"

#include "navmesh/src/edge_groups.hpp"
#include "navmesh/src/vectors.hpp"

namespace navcheck {
namespace {

struct Share {
    double faces = 0;
    double area = 0;

    void add(double face_area) {
        faces += 1;
        area += face_area;
    }
};

/// Which way the faces that have an area point.
struct Facing {
    Share all, up, down;
    /// Within 30 degrees of vertical.
    Share walls;
    /// Along the y axis more than along any other, on its positive and negative side.
    Share plus_y, minus_y;
    /// The wall faces that are taller than any step.
    Share tall_walls;
    bool any_upward = false;
};

Facing measure_facing(const detail::Analysis& analysis) {
    constexpr double wall_slope = 60;
    constexpr double tallest_step = 100;
    Facing facing;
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
        if (slope_degrees(normal) <= wall_slope) {
            (shape == analysis.upward ? facing.up : facing.down).add(area);
        } else {
            facing.walls.add(area);
            if (height_span(corners) > tallest_step) {
                facing.tall_walls.add(area);
            }
        }
        if (std::abs(normal.y) > std::max(std::abs(normal.x), std::abs(normal.z))) {
            (normal.y > 0 ? facing.plus_y : facing.minus_y).add(area);
        }
    }
    return facing;
}

bool lies_on_its_side(const Facing& facing) {
    const Share& along_y = facing.plus_y.area > facing.minus_y.area ? facing.plus_y : facing.minus_y;
    return along_y.faces >= 0.6 * facing.all.faces && along_y.area >= 0.7 * facing.all.area && along_y.faces >= 2;
}

bool is_solid(const Facing& facing) {
    const bool has_ceilings = facing.walls.faces >= std::max(4.0, 0.1 * facing.all.faces) && facing.up.faces > 0 &&
                              facing.down.area >= 0.1 * facing.up.area;
    const bool has_walls = facing.tall_walls.faces >= std::max(8.0, 0.25 * facing.all.faces);
    return has_ceilings || has_walls;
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

std::optional<Hint> facing_hint(const detail::Analysis& analysis, const Report& report) {
    if (report.count("face-winding") + report.count("vertical-face") == 0) {
        return std::nullopt;
    }
    const Facing facing = measure_facing(analysis);
    const bool imported = analysis.document.import_record.has_value();
    if (lies_on_its_side(facing) || (imported && report.count("vertical-face") == report.face_count)) {
        return Hint{std::string{wrong_up_axis_hint},
                    std::string{"the mesh stands on its side, so its up axis is wrong: "} +
                        (imported ? "give the other of --up y and --up z" : "export it with z as the height")};
    }
    if (is_solid(facing)) {
        return Hint{
            std::string{solid_geometry_hint},
            std::string{
                "this looks like solid level geometry, with walls or ceilings, and a ground mesh is only the floor: "} +
                (imported ? "use --generate, or --walkable-only to keep the faces as they are"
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

std::vector<Hint> find_hints(const detail::Analysis& analysis, const Report& report) {
    std::vector<Hint> hints = analysis.hints;
    if (const std::optional<ImportRecord>& record = analysis.document.import_record;
        record && report.status == Status::invalid) {
        hints.insert(hints.end(), record->hints.begin(), record->hints.end());
        if (report.count("coordinate-range") != 0) {
            hints.push_back({"out-of-range", "the level reaches outside the engine's range: use a smaller --scale (1 "
                                             "for a source in centimetres), or centre it with --offset"});
        }
    }
    if (report.count("vertex-index") != 0 && counts_from_one(analysis.mesh)) {
        hints.push_back(
            {"one-based-indices",
             "the vertex indices count from 1, and must count from 0: subtract 1 from every edgeNStartVert"});
    } else if (std::optional<Hint> hint = facing_hint(analysis, report)) {
        hints.push_back(std::move(*hint));
    }
    if (report.count("multiple-fans") + report.count("unconnected-edge") != 0 &&
        lacks_connections(analysis.mesh, report)) {
        hints.push_back({"no-connections", "no face is connected to another, and sharing vertices is not enough: give "
                                           "each shared edge an edgeNConnection, or run `navcheck fix --join`"});
    }
    return hints;
}

} // namespace navcheck
