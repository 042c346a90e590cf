#include "validate/hints.hpp"

#include "facing.hpp"
#include "navmesh/edge_groups.hpp"

namespace navcheck {
namespace {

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
