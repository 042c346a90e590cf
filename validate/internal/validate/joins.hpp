#pragma once

#include <navcheck/ids.hpp>

#include <vector>

namespace navcheck {

namespace detail {
class Analysis;
} // namespace detail

/// Two external edges that look joined.
struct Join {
    /// The later edge or, for a T-junction, the one that ends against the other.
    HalfEdgeId edge;
    HalfEdgeId other;
    /// For a T-junction, the corner of `edge`'s face that lies against the other.
    HalfEdgeId corner{};
};

/// What the three join rules report: at most one entry for each edge or corner, in file order.
struct Joins {
    std::vector<Join> unconnected_edges;
    std::vector<Join> near_misses;
    std::vector<Join> t_junctions;
    bool complete = true;
};

Joins find_joins(const detail::Analysis& analysis);

} // namespace navcheck
