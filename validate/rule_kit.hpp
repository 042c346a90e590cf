#pragma once

// What every built-in rule needs.

#include "base/say.hpp"
#include "base/text.hpp"
#include "geometry/vectors.hpp"
#include "navmesh/topology.hpp"
#include "validate/analysis.hpp"
#include "validate/check.hpp"
#include "validate/rule_table.hpp"

#include <fmt/format.h>

#include <initializer_list>

namespace navcheck {

struct ExampleFace {
    int a = 0;
    int b = 0;
    int c = 0;
    /// Further attributes, as XML.
    std::string_view more{};
};

/// The XML of a rule's example. `sections` follow `mesh3D`.
std::string example_xml(std::initializer_list<Vertex> vertices, std::initializer_list<ExampleFace> faces,
                        std::string_view sections = {});

/// Says that a rule stopped at its limit of work.
void report_incomplete(RuleContext& context, std::string_view rule);
/// The joins, for one of the three rules about them, which is incomplete if the search was.
const Joins& joins_for(RuleContext& context, std::string_view rule);

/// The greater difference in height between the ends of two edges that run opposite ways.
double rise_between(const GroundMesh& mesh, HalfEdgeId edge, HalfEdgeId other);
/// The middle of two such edges, the same whichever comes first in the file.
Point between_edges(const GroundMesh& mesh, HalfEdgeId edge, HalfEdgeId other);

/// "corners: vertex 0 (0, 0, 0), ...", for a face whose vertices exist.
Message corners_text(const GroundMesh& mesh, FaceId face);
/// A number from the file, which the reader holds as the nearest 32-bit value if it is too big.
std::string held_number_text(std::int32_t value);
/// "the vertices are 0 to 3".
std::string index_range_text(std::size_t count, std::string_view plural);

} // namespace navcheck
