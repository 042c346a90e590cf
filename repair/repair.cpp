#include "base/refusal.hpp"
#include "navmesh/origins.hpp"
#include "repair/carry_over.hpp"
#include "repair/repair_level.hpp"
#include "repair/repair_log.hpp"
#include "repair/steps.hpp"
#include "validate/check.hpp"
#include "validate/hints.hpp"

#include <navcheck/profile.hpp>
#include <navcheck/repair.hpp>

namespace navcheck {
namespace {

void refuse_unknown_places(const GroundMesh& mesh, const Links& links, std::int32_t max_coord, RepairLog& log) {
    for (const VertexId id : mesh.vertex_ids()) {
        const Vertex& vertex = mesh.vertex(id);
        if (links.vertex_edges()[id.index()] && !(in_range(vertex, max_coord) && std::isfinite(vertex.z))) {
            log.refuse("unknown-place", id, "{} is out of range or not finite, and where it belongs cannot be guessed",
                       id);
        }
    }
    for (const HalfEdgeId edge : mesh.half_edge_ids()) {
        if (!mesh.contains(mesh.start(edge)) || !std::isfinite(mesh.corner_height(edge).value_or(0))) {
            log.refuse("unknown-place", edge,
                       "corner {} of {} has no vertex or no finite height, and where it belongs cannot be guessed",
                       edge_number(edge), face_of(edge));
        }
    }
}

void refuse_by_hint(const Report& report, RepairLog& log) {
    for (const Hint& hint : report.hints) {
        if (hint.id == wrong_up_axis_hint || hint.id == solid_geometry_hint) {
            log.refuse(hint.id.c_str(), {}, "a repair would make walls or ceilings walkable; see the hint");
        }
    }
}

void mend_faces(EditMesh& mesh, const Links& links, std::optional<double> max_step, const Progress& progress,
                RepairLog& log) {
    const double tallest_step = max_step.value_or(default_tallest_step);
    mend_connections(mesh, links, tallest_step, log);
    progress.reach(0.25);
    drop_undersides(mesh, tallest_step, log);
    orient_faces(mesh, log);
    progress.reach(0.45);
    drop_spare_faces(mesh, links, log);
    const std::vector<FaceId> unsound = mesh.faces_where([&](FaceId face) { return mesh.cross_of(face) >= 0; });
    if (unsound.empty() || log.has_refused()) {
        return;
    }
    for (const FaceId face : unsound) {
        if (mesh.cross_of(face) == 0) {
            log.change("remove-flat-face", face, "removed {}, which has no area from above", face);
        } else {
            log.change("remove-fold", face, "removed {}, which was folded over", face);
        }
    }
    progress.reach(0.55);
    mesh.sort_by_place();
    settle_risers(mesh, max_step, log);
    remove_flat_faces(mesh, mesh.faces_where([&](FaceId face) { return mesh.cross_of(face) == 0; }), log);
    raise_walls(mesh, max_step, log);
    if (!log.has_refused()) {
        progress.reach(0.8);
        remove_overhangs(mesh, max_step, log);
        cut_out_folds(mesh, cure_folds(mesh, tallest_step, log), tallest_step, log);
        raise_walls(mesh, max_step, log);
        log_steps(mesh, log);
    }
}

void log_vertices(const GroundMesh& input, const Links& links, const Rebuilt& rebuilt, RepairLog& log) {
    for (const VertexId copied : std::span{rebuilt.source_vertices}.subspan(rebuilt.first_copy)) {
        if (copied) {
            log.change("split-vertex", copied, "gave a fan at {} a vertex of its own", copied);
        }
    }
    for (const VertexId id : input.vertex_ids()) {
        if (!links.vertex_edges()[id.index()]) {
            log.change("drop-orphan", id, "dropped {}, which no face uses", id);
        }
    }
}

std::optional<Ground> repaired_ground(const Level& level, const RepairOptions& options, RepairLog& log,
                                      RepairResult& result) {
    const ValidateOptions& checks = options.validation;
    const Progress progress = checks.progress.begin("repairing");
    progress.reach(0);
    const Document& input = level.ground();
    const Links& links = level.twins();
    ValidateOptions survey{.rules = RuleSet::errors(), .max_coord = checks.max_coord, .max_findings = 1};
    survey.rules.enable("connection-order");
    const Report before = run_rules(level, survey);
    refuse_unknown_places(input.mesh, links,
                          std::clamp(checks.max_coord.value_or(default_max_coord), 0, largest_max_coord), log);
    if (before.count("polygon-index") != 0) {
        log.refuse("unknown-place", {}, "a polygon has a bad corner, and where it belongs cannot be guessed");
    }
    refuse_by_hint(before, log);
    if (log.has_refused()) {
        return std::nullopt;
    }
    EditMesh mesh{input.mesh, links};
    const bool has_bad_faces = std::ranges::any_of(pathengine_profile().gates, [&](const Gate& gate) {
        return gate.mend == Gate::Mend::faces && before.count(gate.rule) != 0;
    });
    if (has_bad_faces) {
        mend_faces(mesh, links, checks.max_step, progress.part(0.1, 0.4), log);
    }
    if (options.join && !log.has_refused()) {
        join_floors(mesh, checks, progress.part(0.4, 0.7), log);
    }
    if (checks.max_step && !log.has_refused()) {
        // A wall that leans back breaks no rule, and would be climbed.
        settle_risers(mesh, checks.max_step, log);
    }
    progress.reach(0.7);
    if (checks.min_edge > 0 && !log.has_refused()) {
        collapse_short_edges(mesh, *checks.min_edge,
                             std::max({default_tallest_step, checks.max_step.value_or(0), checks.gap}), log);
    }
    mesh.restore_order();
    if (std::ranges::none_of(mesh.face_ids(), [&](FaceId face) { return mesh.is_live(face); })) {
        log.refuse("nothing-left", {}, "no face has area from above, so there is no ground to keep");
    }
    if (log.has_refused()) {
        return std::nullopt;
    }
    progress.reach(0.8);
    const bool was_mended = has_bad_faces || !result.change_counts.empty();
    log_cut_routes(mesh, links, log);
    const std::vector<bool> is_dropped = options.drop_islands || options.min_area > 0
                                             ? drop_islands(mesh, input, links, options, log)
                                             : std::vector<bool>{};
    if (log.has_refused()) {
        return std::nullopt;
    }
    const bool faces_changed = was_mended || result.change_counts.contains("drop-island");
    Rebuilt rebuilt = rebuild(mesh);
    progress.reach(0.9);
    log_vertices(input.mesh, links, rebuilt, log);
    if (before.count("connection-order") != 0) {
        log.change("move-connections", {}, "moved each connection to the later of its two faces");
    }
    for (const FaceId face : rebuilt.edit_faces) {
        result.source_faces.push_back(mesh.source(face));
    }
    return carry_over(level, std::move(rebuilt), {result.source_faces, is_dropped, faces_changed}, options, log);
}

} // namespace

Repaired repair_level(const Level& level, RepairOptions options) {
    options.validation = with_gates(std::move(options.validation));
    RepairResult result;
    RepairLog log{level.ground(), options.validation.max_findings, result};
    std::optional<Ground> ground = repaired_ground(level, options, log, result);
    if (!log.has_refused()) {
        if (const Report errors = first_errors(Level::viewing(ground->document, &ground->twins), options.validation);
            errors.status != Status::valid) {
            log.refuse("still-invalid", {}, "the repaired mesh is not valid: {}", errors.findings.front().message);
        }
    }
    if (log.has_refused()) {
        result = {.refusals = std::move(result.refusals)};
        ground.reset();
    }
    locate_all(level.ground(), result.changes);
    locate_all(level.ground(), result.refusals);
    return {std::move(result), std::move(ground)};
}

RepairResult repair(const Document& document, const RepairOptions& options) {
    Result<RepairResult> result = guarded([&] {
        const Level input = Level::viewing(document);
        Repaired repaired = repair_level(input, options);
        const ValidateOptions checks = with_gates(options.validation);
        if (std::optional<Ground>& ground = repaired.ground) {
            repaired.result.report = run_rules(Level::viewing(ground->document, &ground->twins), checks);
            repaired.result.document = std::move(ground->document);
        } else {
            repaired.result.report = run_rules(input, checks);
        }
        return std::move(repaired.result);
    });
    return result ? std::move(*result) : RepairResult{.report = to_report(result.failure())};
}

Change RepairLog::entry(const char* action, const Subject& subject, Message message) const {
    Change change{{.message = std::move(message), .subject = subject}, action};
    anchor(input_, change);
    return change;
}

} // namespace navcheck
