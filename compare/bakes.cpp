#include "compare/bakes.hpp"
#include "formats/table.hpp"
#include "navmesh/agent_types.hpp"
#include "navmesh/origins.hpp"
#include "navmesh/placement.hpp"

#include <algorithm>

namespace navcheck {
namespace {

/// A level whose ground is yet to be made, from other polygons.
SharedLevel with_polygons(Document file, PolygonMesh mesh) {
    file.origins = std::make_shared<Origins>(
        Origins{.text = file.origins ? file.origins->text : std::nullopt, .placement = mesh.placement});
    file.polygons = std::make_shared<PolygonMesh>(std::move(mesh));
    file.mesh = {};
    file.links.clear();
    return level_of(std::move(file));
}

/// The file as if it had been read for one agent type. Polygons keep their numbers.
SharedLevel only_of_type(const Document& file, const AgentType& type) {
    if (agent_types_of(file).empty()) {
        return level_of(file);
    }
    PolygonMesh mesh = *file.polygons;
    const auto is_of_type = [&](PolygonId polygon) { return mesh.agent_types[mesh.group(polygon).map].id == type.id; };
    for (const PolygonId polygon : mesh.polygon_ids()) {
        mesh.states[polygon.index()] = is_of_type(polygon) ? mesh.state(polygon) : PolygonState::obstacle;
    }
    std::erase_if(mesh.links, [&](const Link& link) { return !is_of_type(link.from_polygon); });
    std::erase_if(mesh.contacts, [&](const EdgeContact& contact) { return !is_of_type(mesh.owner(contact.from)); });
    for (AgentType& other : mesh.agent_types) {
        other.is_read = other.id == type.id;
    }
    mesh.bake = type.bake;
    return with_polygons(file, std::move(mesh));
}

} // namespace

SharedLevel in_space_of(const Document& other, SharedLevel level) {
    const Document& file = level->file();
    const std::optional<Pose> own = file.polygons ? file.polygons->placement.world : std::nullopt;
    const std::optional<Pose> space = other.polygons ? other.polygons->placement.world : std::nullopt;
    if (!own || !space || own == space || !is_nearly_upright(seen_from(*space, *own))) {
        return level;
    }
    const Pose pose = seen_from(*space, *own);
    PolygonMesh mesh = *file.polygons;
    mesh.placement.world = space;
    const auto move = [&](Point& at) { at = to_world(pose, at); };
    const auto move_in_mesh_units = [&](Point& at) {
        at = from_known_units(mesh.placement, to_known_units(file.polygons->placement, at));
    };
    std::ranges::for_each(mesh.vertices, move);
    std::ranges::for_each(mesh.detail.vertices, move);
    for (Link& link : mesh.links) {
        move_in_mesh_units(link.from.at);
        move_in_mesh_units(link.to.at);
    }
    for (Obstacle& obstacle : mesh.obstacles) {
        const Point foot{obstacle.outline.front().x, obstacle.low, obstacle.outline.front().z};
        const double rise = to_world(pose, foot).y - foot.y;
        std::ranges::for_each(obstacle.outline, [&](Point& at) { at = to_world(pose, {at.x, foot.y, at.z}); });
        obstacle.low += rise;
        obstacle.high += rise;
    }
    Document moved = file;
    std::ranges::for_each(moved.markers, move_in_mesh_units, &Marker::at);
    return with_polygons(std::move(moved), std::move(mesh));
}

std::vector<AgentType> types_to_compare(const Document& older, const Document& newer) {
    if (baked_agent_types(older).size() < 2 && baked_agent_types(newer).size() < 2) {
        return {};
    }
    for (const auto& [one, other] : {std::pair{&older, &newer}, std::pair{&newer, &older}}) {
        // A level that is new or deleted is compared with nothing.
        if (agent_types_of(*other).empty() && (other->polygons || other->mesh.face_count() != 0)) {
            require_one_agent_type(*one, "the other file has none");
        }
    }
    std::vector<AgentType> types{baked_agent_types(newer).begin(), baked_agent_types(newer).end()};
    for (const AgentType& type : baked_agent_types(older)) {
        if (std::ranges::find(types, type.id, &AgentType::id) == types.end()) {
            types.push_back(type);
        }
    }
    return types;
}

std::optional<Message> report_changes_for(const AgentType& type, const Side& older, const Side& newer,
                                          const RunSettings& settings, Findings& findings,
                                          std::vector<Message>& notes) {
    const SharedLevel before = only_of_type(older.level.file(), type);
    const SharedLevel after = only_of_type(newer.level.file(), type);
    ValidateOptions options = findings.options();
    options.max_findings = 0;
    Findings own{*after, options};
    std::vector<Message> own_notes;
    std::optional<Message> why_not_walked =
        report_changes({*before, older.checks}, {*after, newer.checks}, settings, own, own_notes);
    const std::string lead = "for " + agent_type_text(type) + ", ";
    std::ranges::for_each(own_notes, [&](const Message& note) { notes.push_back(lead + note); });
    Report report = own.finish();
    for (const RuleCount& count : report.counts) {
        std::vector<Remark> remarks;
        for (const Finding& finding : report.findings) {
            if (finding.rule == count.rule) {
                // It has its place already. Its faces are those of this type's ground alone.
                Remark& remark = remarks.emplace_back(finding);
                remark.message = lead + remark.message;
                remark.place.agent_type = label_of(type);
                remark.subject = {};
                remark.related.clear();
            }
        }
        findings.report_largest_first(count.rule, std::move(remarks));
    }
    return why_not_walked;
}

} // namespace navcheck
