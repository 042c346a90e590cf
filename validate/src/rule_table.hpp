#pragma once

#include <navcheck/rules.hpp>

// The table of built-in rules, in the order in which they run and are listed.
// Each is defined in rules/NAME.cpp as `Rule rules::NAME()`.
// clang-format off
#define NAVCHECK_RULES(RULE) \
    RULE(empty_mesh) \
    RULE(coordinate_range) \
    RULE(height_not_finite) \
    RULE(vertex_index) \
    RULE(zero_area) \
    RULE(vertical_face) \
    RULE(face_winding) \
    RULE(connection_target) \
    RULE(connection_mismatch) \
    RULE(multiple_connections) \
    RULE(orphan_vertex) \
    RULE(multiple_fans) \
    RULE(unknown_attribute) \
    RULE(number_spelling) \
    RULE(connection_order) \
    RULE(engine_spelling) \
    RULE(broken_reference) \
    RULE(unread_data) \
    RULE(unconnected_edge) \
    RULE(near_miss) \
    RULE(t_junction) \
    RULE(overlap) \
    RULE(island) \
    RULE(steep_face) \
    RULE(step_height) \
    RULE(sliver) \
    RULE(incomplete) /* last, since it reports on the others */
// clang-format on

namespace navcheck::rules {

#define NAVCHECK_DECLARE_RULE(name) Rule name();
NAVCHECK_RULES(NAVCHECK_DECLARE_RULE)
#undef NAVCHECK_DECLARE_RULE

} // namespace navcheck::rules
