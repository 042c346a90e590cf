#include "formats/exports/to_ground.hpp"
#include "base/say.hpp"
#include "base/source_reader.hpp"
#include "base/text.hpp"
#include "formats/exports/scene_places.hpp"
#include "generate/generate.hpp"
#include "geometry/triangulate.hpp"
#include "navmesh/draft.hpp"
#include "navmesh/mesh_info.hpp"
#include "navmesh/origins.hpp"
#include "navmesh/placement.hpp"

#include <navcheck/document.hpp>
#include <navcheck/profile.hpp>

namespace navcheck {
namespace {

/// A level's polygons as its file has them, for another engine than PathEngine to judge. The level is not placed yet.
PolygonMesh own_polygons(const LevelExport& level, const Placement& placement) {
    PolygonMesh mesh{.placement = placement,
                     .vertices = level.positions,
                     .groups = {{}},
                     .offsets = level.polygon_origins.offsets,
                     .name_of = level.polygon_origins.part};
    for_each_polygon(level, [&](std::size_t /*polygon*/, std::span<const std::uint32_t> corners) {
        mesh.corners.insert(mesh.corners.end(), corners.begin(), corners.end());
        mesh.end_polygon();
    });
    return mesh;
}

/// Leaves out what the import did, and connects the rest as the import's faces are, since an export stores no
/// neighbours.
void follow_draft(PolygonMesh& mesh, const Draft& draft, const std::vector<bool>& kept) {
    for (const PolygonId polygon : mesh.polygon_ids()) {
        if (!kept[polygon.index()]) {
            mesh.states[polygon.index()] = PolygonState::obstacle;
        }
    }
    for (const HalfEdgeId edge : draft.mesh.half_edge_ids()) {
        if (const FaceId other = draft.mesh.connection(edge)) {
            const PolygonId from{draft.polygons[face_of(edge).index()]};
            const PolygonId to{draft.polygons[other.index()]};
            if (from != to) {
                mesh.contacts.push_back({mesh.edge(from, 0), mesh.edge(to, 0), EdgeContact::Kind::stray});
            }
        }
    }
}

void refuse_infinite_corners(const LevelExport& level) {
    const auto is_infinite = [](const Point& at) { return !is_finite(at) || std::abs(at.z) > 3e38; };
    if (std::ranges::none_of(level.positions, is_infinite)) {
        return;
    }
    for (const std::uint32_t index : level.indices) {
        if (is_infinite(level.positions[index])) {
            const RecordPlaces& origins = level.vertex_origins;
            refuse_at(index < origins.offsets.size() ? std::optional{origins.offsets[index]} : std::nullopt,
                      FailureKind::bad_value, "{} is not finite once it is placed",
                      origins.part ? origins.part(index) : "this vertex");
        }
    }
}

/// Afterwards positions are in mesh units, and every polygon runs counter-clockwise round its front.
void place_level(LevelExport& level, const Placement& placement) {
    for (Point& position : level.positions) {
        position = to_mesh_units(placement, position);
    }

    refuse_infinite_corners(level);
    if (is_clockwise_as_listed(placement)) {
        auto first = level.indices.begin();
        for (const std::uint32_t size : level.sizes) {
            std::reverse(first + 1, first + size);
            first += size;
        }
    }
}

struct Slopes {
    std::vector<bool> walkable;
    /// How many polygons would be walkable if they were reversed, and if the other axis were up.
    std::size_t if_flipped = 0;
    std::size_t if_other_axis = 0;
};

Slopes judge_slopes(const LevelExport& level, const ImportOptions& options) {
    Slopes slopes;
    const double least_cosine = std::cos(options.agent.slope_or_default() * std::numbers::pi / 180) - 1e-7;
    std::vector<Point> points;
    for_each_polygon(level, [&](std::size_t /*polygon*/, std::span<const std::uint32_t> corners) {
        points.resize(corners.size());
        std::ranges::transform(corners, points.begin(), [&](std::uint32_t index) { return level.positions[index]; });
        const Point normal = polygon_normal(points);
        const auto is_gentle = [&](double upward) { return upward > 0 && upward >= least_cosine * length(normal); };
        slopes.walkable.push_back(is_gentle(normal.z));
        slopes.if_flipped += is_gentle(-normal.z) ? 1U : 0U;
        slopes.if_other_axis += is_gentle(std::abs(normal.y)) ? 1U : 0U;
    });
    return slopes;
}

Hint why_empty(const Slopes& slopes, const ImportOptions& options) {
    if (slopes.walkable.empty()) {
        return {"nothing-imported",
                "the source has no polygons: check --from and --object, and what was selected for export"};
    }
    if (std::ranges::find(slopes.walkable, true) != slopes.walkable.end()) {
        return {
            "nothing-imported",
            "no floor has a square metre with room for the agent: check --scale, --agent-height and --agent-radius"};
    }
    const std::string_view cure = slopes.if_flipped > slopes.if_other_axis          ? "--flip"
                                  : slopes.if_other_axis == 0                       ? "a larger --max-slope"
                                  : options.placement.or_defaults().up == UpAxis::y ? "--up z"
                                                                                    : "--up y";
    return {"nothing-imported", fmt::format("no polygon faces up within {} degrees: try {}",
                                            number_text(options.agent.slope_or_default()), cure)};
}

/// True when rounding has flattened a tenth of the polygons that had area from above.
bool is_collapsed(const LevelExport& level, const Draft& draft) {
    const auto is_flat = [&](FaceId face) {
        const auto [a, b, c] = half_edges(face);
        const GroundMesh& mesh = draft.mesh;
        const Triangle corners{mesh.vertex(mesh.start(a)), mesh.vertex(mesh.start(b)), mesh.vertex(mesh.start(c))};
        return in_range(corners[0], largest_max_coord) && in_range(corners[1], largest_max_coord) &&
               in_range(corners[2], largest_max_coord) && cross(corners) == 0;
    };
    if (std::ranges::none_of(draft.mesh.face_ids(), is_flat)) {
        return false;
    }
    std::vector<bool> has_area(level.sizes.size(), true);
    std::ranges::for_each(draft.polygons, [&](std::uint32_t polygon) { has_area[polygon] = false; });
    for (const FaceId face : draft.mesh.face_ids()) {
        if (!is_flat(face)) {
            has_area[draft.polygons[face.index()]] = true;
        }
    }
    std::size_t flattened = 0;
    for_each_polygon(level, [&](std::size_t polygon, std::span<const std::uint32_t> corners) {
        if (!has_area[polygon]) {
            const Point normal = polygon_normal(
                std::array{level.positions[corners[0]], level.positions[corners[1]], level.positions[corners[2]]});
            flattened += std::abs(normal.z) > length(normal) / 2 ? 1U : 0U;
        }
    });
    return flattened != 0 && 10 * flattened >= level.sizes.size();
}

Message placement_note(const Placement& placement, const GroundMesh& mesh) {
    const std::optional<Bounds> bounds = bounds_of(mesh);
    return say("read with {} up, scale {} and offset {}{}{}{}", placement.up == UpAxis::y ? "y" : "z", placement.scale,
               point_text(placement.offset), placement.mirror ? ", mirrored" : "", placement.flip ? ", flipped" : "",
               bounds ? say("; it reaches from {} to {}", bounds->min, bounds->max) : "");
}

void note_counts(const DraftCounts& counts, std::vector<Message>& notes) {
    const auto note = [&](std::size_t count, std::string_view verb, std::string_view one, std::string_view many) {
        if (count != 0) {
            notes.push_back(say("{} {}", verb, count_text(count, one, many)));
        }
    };
    note(counts.welded, "welded", "vertex", "vertices");
    note(counts.unused, "left out", "vertex that no face uses", "vertices that no face uses");
    note(counts.repeated_corners, "left out", "repeated corner", "repeated corners");
    note(counts.split, "added", "vertex where floors only touch", "vertices where floors only touch");
}

std::string polygon_name(const LevelExport& level, std::size_t polygon) {
    const RecordPlaces& origins = level.polygon_origins;
    if (origins.part) {
        return origins.part(polygon);
    }
    Place place{.offset = origins.offsets[polygon]};
    if (level.text) {
        find_lines(*level.text, {&place});
    }
    return fmt::format("line {}", place.line);
}

void note_crossed_polygons(const LevelExport& level, std::span<const std::size_t> crossed, ImportRecord& record) {
    constexpr std::size_t most_named = 5;
    std::string places;
    for (const std::size_t polygon : crossed.first(std::min(crossed.size(), most_named))) {
        places += places.empty() ? "" : ", ";
        places += polygon_name(level, polygon);
    }
    const std::string what = fmt::format(
        "{} ({}{})",
        count_text(crossed.size(), "polygon crosses itself", "polygons each have an outline that crosses itself"),
        places, crossed.size() > most_named ? ", ..." : "");
    record.notes.emplace_back(what + ", so which ground was meant is a guess");
    record.hints.push_back({"self-crossing", what + ": list the corners in their order round the outline"});
}

} // namespace

Document to_ground(LevelExport level, const ImportOptions& options) {
    const Placement placement = options.placement.or_defaults();
    require_sound(placement);
    std::shared_ptr<PolygonMesh> polygons;
    if (options.engine != nullptr && options.engine->judges_polygons && options.ground != GroundFrom::generation) {
        polygons = std::make_shared<PolygonMesh>(own_polygons(level, placement));
        polygons->engine = options.engine;
    }
    std::vector<Hint> turns = survey_nodes(level, placement);
    place_level(level, placement);
    ImportRecord record{std::move(level.notes), std::move(turns)};
    const auto name_of = [&](std::size_t polygon) { return polygon_name(level, polygon); };
    const std::vector<bool> everything(level.sizes.size(), true);
    const Slopes slopes = options.ground == GroundFrom::all_faces ? Slopes{everything} : judge_slopes(level, options);

    DraftCounts counts;
    Draft draft = draft_faces(
        level, options.ground == GroundFrom::walkable_faces ? slopes.walkable : everything,
        options.weld || options.ground == GroundFrom::generation ? std::optional{import_weld_height} : std::nullopt,
        counts);
    std::vector<Finding> findings = assign_surfaces(level, options, draft, record.notes);
    if (!counts.crossed.empty()) {
        note_crossed_polygons(level, counts.crossed, record);
    }
    if (is_collapsed(level, draft)) {
        record.hints.push_back({"collapsed", "rounding to whole units has flattened many faces: try a larger --scale"});
    }
    if (options.ground == GroundFrom::generation) {
        draft = generate_ground(draft, slopes.walkable, options, name_of, record, findings);
    } else {
        connect_faces(draft, counts);
        note_counts(counts, record.notes);
        survey_welds(level, counts, placement);
        note_absorbed(level, placement, name_of, record.notes);
        if (const auto steep = static_cast<std::size_t>(std::ranges::count(slopes.walkable, false)); steep != 0) {
            record.notes.push_back(say("left out {} not facing up within {} degrees", count_text(steep, "polygon"),
                                       number_text(options.agent.slope_or_default())));
        }
    }
    if (draft.mesh.face_count() == 0) {
        record.hints.push_back(why_empty(slopes, options));
    }
    record.notes.insert(record.notes.begin(), placement_note(placement, draft.mesh));

    record.layout = std::make_shared<SourceLayout>(std::move(level.layout));
    if (polygons) {
        follow_draft(*polygons, draft, slopes.walkable);
    }
    Document document{.mesh = std::move(draft.mesh),
                      .import_record = std::move(record),
                      .polygons = std::move(polygons),
                      .findings = std::move(findings)};
    add_scene_places(level.nodes, placement, document);
    seat_findings(document.mesh, document.findings);
    const auto is_clamped = [](const Vertex& at) { return !in_range(at, INT32_MAX - 1); };
    if (std::ranges::any_of(document.mesh.vertices(), is_clamped)) {
        document.quirks[Quirk::oversized_number] = {1, 0, "a scaled coordinate"};
    }
    document.origins = std::make_shared<Origins>(Origins{
        std::make_shared<FileRecords>(FileRecords{std::move(level.vertex_origins), std::move(level.polygon_origins)}),
        level.text, placement, SourceNumbers{std::move(draft.polygons), std::move(draft.positions)}});
    return document;
}

} // namespace navcheck
