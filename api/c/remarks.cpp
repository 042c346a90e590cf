// What a level says: its verdict, its remarks and its routes.

#include "api/c/handles.hpp"
#include "geometry/vectors.hpp"
#include "navmesh/level.hpp"

#include <algorithm>

using namespace navcheck;
using namespace navcheck::c;

namespace {

navcheck_subject subject_of(const Subject& subject) {
    return {subject.face.index(), subject.edge.value_or(NAVCHECK_NONE), subject.vertex.index()};
}

navcheck_segment gap_of(const std::optional<Gap>& gap) {
    return gap ? segment_of(gap->from, gap->to) : segment_of(no_point, no_point);
}

/// Each is a literal, and so ends in a zero.
const char* name_of(const std::optional<Cause>& cause) {
    return cause ? to_string(cause->kind).data() : "";
}

navcheck_remark remark_of(const Remark& remark, const char* name, Severity severity, navcheck_level& level) {
    const Point at = remark.position.value_or(no_point);
    const Place& place = remark.place;
    const Point source = place.source_position.value_or(no_point);
    const auto [face, edge, vertex] = subject_of(remark.subject);
    if (!remark.related.empty()) {
        std::ranges::transform(remark.related, std::back_inserter(level.related.emplace_back()), subject_of);
    }
    return {.name = name,
            .message = remark.message.c_str(),
            .detail = remark.detail.c_str(),
            .part = place.part.c_str(),
            .severity = static_cast<std::int32_t>(severity),
            .face = face,
            .edge = edge,
            .vertex = vertex,
            .line = place.line,
            .column = place.column,
            .offset = place.offset ? static_cast<std::int64_t>(*place.offset) : -1,
            .position = {at.x, at.y, at.z},
            .source_position = {source.x, source.y, source.z},
            .area = remark.area.value_or(no_number),
            .width = remark.width.value_or(no_number),
            .gap = gap_of(remark.gap),
            .related = remark.related.empty() ? nullptr : level.related.back().data(),
            .related_count = remark.related.size(),
            .excerpt = place.excerpt.c_str(),
            .tile = place.tile.c_str(),
            .region = place.region.c_str(),
            .polygon = place.polygon.value_or(NAVCHECK_NONE),
            .ground_count = remark.ground.size(),
            .nearest = gap_of(remark.nearest),
            .cause = name_of(remark.cause),
            .remedy = remark.cause ? remark.cause->remedy.c_str() : "",
            .object = place.object.c_str(),
            .agent_type = place.agent_type.c_str()};
}

navcheck_remark sentence_of(const char* name, const std::string& message, navcheck_level& level) {
    static const Remark about_nothing;
    navcheck_remark remark = remark_of(about_nothing, name, Severity::note, level);
    remark.message = message.c_str();
    return remark;
}

std::vector<navcheck_rule> all_rules() {
    std::vector<navcheck_rule> rules;
    for (const Rule& rule : built_in_rules()) {
        rules.push_back({rule.name.c_str(), rule.summary.c_str(), rule.explanation.c_str(), rule.remedy.c_str(),
                         static_cast<std::int32_t>(rule.severity), rule.on_by_default ? 1 : 0});
    }
    return rules;
}

} // namespace

navcheck_route c::route_of(const RouteAnswer& answer, std::vector<navcheck_leg>& legs) {
    legs.resize(answer.legs.size());
    std::ranges::transform(answer.legs, legs.begin(), [](const RouteLeg& leg) {
        return navcheck_leg{leg.is_link ? 1 : 0, leg.first, leg.last, leg.length, leg.name.c_str()};
    });
    // Every name of a rule is a literal, and so ends in a zero.
    const std::string_view broken = answer.broken_rule();
    return {.status = static_cast<std::int32_t>(answer.status),
            .start_name = answer.start.name.c_str(),
            .goal_name = answer.goal.name.c_str(),
            .broken_rule = broken.empty() ? "" : broken.data(),
            .ends = segment_of(answer.start.at.value_or(no_point), answer.goal.at.value_or(no_point)),
            .radius = answer.radius,
            .length = answer.points.empty() ? no_number : answer.length,
            .points = reinterpret_cast<const double*>(answer.points.data()),
            .point_count = answer.points.size(),
            .width = answer.width.value_or(no_number),
            .narrowest =
                answer.width ? segment_of(answer.narrowest[0], answer.narrowest[1]) : segment_of(no_point, no_point),
            .gap = gap_of(answer.gap),
            .legs = legs.data(),
            .leg_count = legs.size(),
            .moved = {length(answer.start.moved), length(answer.goal.moved)},
            .barred_by = answer.bar ? answer.bar->what.c_str() : "",
            .options_to_pass = answer.bar ? answer.bar->options.c_str() : "",
            .search_need = answer.search ? answer.search->need : 0,
            .cause = name_of(answer.cause),
            .agent_type = answer.agent_type.c_str(),
            .obstacle = answer.obstacle.c_str()};
}

void c::fill_in(navcheck_level& level) {
    const Outcome& outcome = level.outcome;
    for (const Finding& finding : outcome.report.findings) {
        level.lists[NAVCHECK_FINDINGS].push_back(remark_of(finding, finding.rule.c_str(), finding.severity, level));
    }
    for (const Hint& hint : outcome.report.hints) {
        level.lists[NAVCHECK_HINTS].push_back(sentence_of(hint.id.c_str(), hint.message, level));
    }
    for (const Change& change : outcome.changes) {
        level.lists[NAVCHECK_CHANGES].push_back(remark_of(change, change.action.c_str(), Severity::note, level));
    }
    for (const Change& refusal : outcome.refusals) {
        level.lists[NAVCHECK_REFUSALS].push_back(remark_of(refusal, refusal.action.c_str(), Severity::error, level));
    }
    for (const Message& note : outcome.notes) {
        level.lists[NAVCHECK_NOTES].push_back(sentence_of("import", note, level));
    }
    std::ranges::transform(outcome.routes, std::back_inserter(level.routes),
                           [&](const RouteAnswer& answer) { return route_of(answer, level.legs.emplace_back()); });
    if (outcome.level) {
        const GroundMesh& mesh = outcome.level->ground().mesh;
        level.geometry = {reinterpret_cast<const navcheck_vertex*>(mesh.vertices().data()), mesh.vertex_count(),
                          as_indices(mesh.corners()), as_indices(outcome.level->twins().twins()), mesh.face_count()};
    }
}

navcheck_status navcheck_level_status(const navcheck_level* level) {
    return level == nullptr                   ? NAVCHECK_UNREADABLE
           : !level->outcome.refusals.empty() ? NAVCHECK_INVALID
                                              : static_cast<navcheck_status>(level->outcome.report.status);
}

size_t navcheck_remark_count(const navcheck_level* level, navcheck_list list) {
    return level != nullptr && static_cast<std::size_t>(list) < level->lists.size() ? level->lists[list].size() : 0;
}

const navcheck_remark* navcheck_remark_at(const navcheck_level* level, navcheck_list list, size_t index) {
    return index < navcheck_remark_count(level, list) ? &level->lists[list][index] : nullptr;
}

int navcheck_level_passes(const navcheck_level* level) {
    return level != nullptr && level->outcome.exit_code == ExitCode::success ? 1 : 0;
}

size_t navcheck_finding_count(const navcheck_level* level, const char* rule) {
    std::size_t count = 0;
    for (const RuleCount& entry :
         level != nullptr ? std::span{level->outcome.report.counts} : std::span<const RuleCount>{}) {
        count += rule == nullptr || entry.rule == rule ? entry.count : 0;
    }
    return count;
}

const double* navcheck_remark_ground(const navcheck_level* level, size_t finding, size_t polygon,
                                     size_t* corner_count) {
    const navcheck_remark* const remark = navcheck_remark_at(level, NAVCHECK_FINDINGS, finding);
    if (remark == nullptr || polygon >= remark->ground_count || corner_count == nullptr) {
        return nullptr;
    }
    const std::vector<Point>& corners = level->outcome.report.findings[finding].ground[polygon];
    *corner_count = corners.size();
    return reinterpret_cast<const double*>(corners.data());
}

const navcheck_route* navcheck_route_at(const navcheck_level* level, size_t index) {
    return level != nullptr && index < level->routes.size() ? &level->routes[index] : nullptr;
}

const navcheck_rule* navcheck_rule_at(size_t index) try {
    static const std::vector<navcheck_rule> rules = all_rules();
    return index < rules.size() ? &rules[index] : nullptr;
} catch (...) {
    return nullptr;
}
