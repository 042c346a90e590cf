#pragma once

#include <navcheck/engine.hpp>
#include <navcheck/rules.hpp>

// PathEngine's rules, in the order in which they run and are listed, and which of them are gates (see profile.hpp).
// Each is defined as `Rule rules::NAME()` in rules/NAME.cpp, or in rules/comparisons.cpp if it only reports.
// clang-format off
#define NAVCHECK_RULES(RULE) \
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
    RULE(unmatched_surface,    no_gate) \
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
    RULE(ground_lost,          no_gate) \
    RULE(ground_gained,        no_gate) \
    RULE(surface_changed,      no_gate) \
    RULE(incomplete,           no_gate) /* last, since it reports on the others */

// The rules for other engines' polygons, each in polygon_rules/NAME.cpp. The second column says which engines have it.
#define NAVCHECK_POLYGON_RULES(RULE) \
    RULE(polygon_index,      every_engine) \
    RULE(neighbour_mismatch, stores_neighbours) \
    RULE(edge_merge,         is_godot) \
    RULE(unwelded_vertex,    is_web) \
    RULE(node_transform,     is_web) \
    RULE(split_primitives,   is_web) \
    RULE(polygon_flat,       every_engine) \
    RULE(polygon_concave,    every_engine) \
    RULE(polygon_winding,    every_engine) \
    RULE(portal_miss,        stores_neighbours) \
    RULE(link_unattached,    every_engine) \
    RULE(cell_size,          is_godot)
// clang-format on

namespace navcheck::rules {

#define NAVCHECK_DECLARE_RULE(name, gate) Rule name();
NAVCHECK_RULES(NAVCHECK_DECLARE_RULE)
NAVCHECK_POLYGON_RULES(NAVCHECK_DECLARE_RULE)
#undef NAVCHECK_DECLARE_RULE

/// Whether an engine has the rule at an index of `polygon_rules`.
bool engine_has(Engine engine, std::size_t polygon_rule);

} // namespace navcheck::rules
