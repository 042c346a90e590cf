#pragma once

#include <navcheck/mesh.hpp>

#include <span>
#include <utility>
#include <vector>

namespace navcheck {

/// Appends a one-way link for each direction in which a link leads.
inline void add_each_way(Link link, std::vector<Link>& links) {
    const bool both_ways = std::exchange(link.both_ways, false);
    links.push_back(link);
    if (both_ways) {
        std::swap(link.from, link.to);
        std::swap(link.from_polygon, link.to_polygon);
        links.push_back(link);
    }
}

inline std::vector<Link> one_way_links(std::span<const Link> links) {
    std::vector<Link> each_way;
    for (const Link& link : links) {
        add_each_way(link, each_way);
    }
    return each_way;
}

} // namespace navcheck
