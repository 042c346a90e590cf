#pragma once

#include <navcheck/profile.hpp>

// PathEngine's rules, in the order in which they run and are listed, and which of them are gates. Each is defined as
// `Rule rules::NAME()` in the file of its subject. The first two apply to ground that was made from polygons, which
// lacks any polygon that has a bad corner.
// clang-format off
#define NAVCHECK_RULES(RULE) \
    RULE(polygon_index,        gate_on_faces) \
    RULE(outside_tile,         gate_on_faces) \
    RULE(empty_mesh,           gate_on_faces) \
    RULE(coordinate_range,     gate_on_vertices) \
    RULE(height_not_finite,    gate_on_vertices) \
    RULE(vertex_index,         gate_on_faces) \
    RULE(zero_area,            gate_on_faces) \
    RULE(vertical_face,        gate_on_faces) \
    RULE(face_winding,         gate_on_faces) \
    RULE(connection_target,    gate_on_faces) \
    RULE(connection_mismatch,  gate_on_faces) \
    RULE(multiple_connections, gate_on_faces) \
    RULE(orphan_vertex,        gate_on_vertices) \
    RULE(multiple_fans,        gate_on_faces) \
    RULE(unknown_attribute,    no_gate) \
    RULE(number_spelling,      no_gate) \
    RULE(connection_order,     no_gate) \
    RULE(engine_spelling,      no_gate) \
    RULE(broken_reference,     no_gate) \
    RULE(unread_data,          no_gate) \
    RULE(unconnected_edge,     no_gate) \
    RULE(near_miss,            no_gate) \
    RULE(t_junction,           no_gate) \
    RULE(overlap,              no_gate) \
    RULE(island,               no_gate) \
    RULE(steep_face,           no_gate) \
    RULE(step_height,          no_gate) \
    RULE(sliver,               no_gate) \
    RULE(short_edge,           no_gate) \
    RULE(thin_face,            no_gate) \
    RULE(link_unattached,      no_gate) \
    RULE(unbaked,              no_gate) \
    RULE(unread_object,        no_gate) \
    RULE(unmatched_surface,    no_gate) \
    RULE(left_behind,          no_gate) \
    RULE(generation_mismatch,  no_gate) \
    RULE(off_mesh,             no_gate) \
    RULE(route_blocked,        no_gate) \
    RULE(route_too_long,       no_gate) \
    RULE(route_open,           no_gate) \
    RULE(narrow_passage,       no_gate) \
    RULE(no_floor,             no_gate) \
    RULE(obstructed,           no_gate) \
    RULE(missed_floor,         no_gate) \
    RULE(route_lost,           no_gate) \
    RULE(route_gained,         no_gate) \
    RULE(route_longer,         no_gate) \
    RULE(link_lost,            no_gate) \
    RULE(link_gained,          no_gate) \
    RULE(ground_lost,          no_gate) \
    RULE(ground_gained,        no_gate) \
    RULE(surface_changed,      no_gate) \
    RULE(incomplete,           no_gate)
// clang-format on

namespace navcheck {
namespace rules {

#define NAVCHECK_DECLARE_RULE(name, gate) Rule name();
NAVCHECK_RULES(NAVCHECK_DECLARE_RULE)
#undef NAVCHECK_DECLARE_RULE

// Every engine that takes polygons has these four.
Rule no_layer();
Rule polygon_flat();
Rule polygon_concave();
Rule polygon_winding();

// This is for the engines that list it.
Rule neighbour_mismatch();

} // namespace rules

/// The name of a rule for ground, and what the users of one engine do about it.
using Remedy = std::pair<std::string_view, std::string_view>;

/// The rules of an engine that takes polygons: its own `errors` and `warnings`, those that all such engines have, and
/// the rules for ground that do not come from PathEngine's demands.
std::vector<Rule> polygon_engine_rules(std::span<const Rule> errors, std::span<const Rule> warnings = {},
                                       std::span<const Remedy> remedies = {});

/// The profile of such an engine, whose errors about polygons are its gates. `rules` and `code` must outlive it.
EngineProfile polygon_engine_profile(std::string name, std::span<const Rule> rules, const detail::EngineCode* code,
                                     const BakeNames& bake_names = {});

} // namespace navcheck
