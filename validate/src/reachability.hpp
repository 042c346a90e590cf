#pragma once

#include <navcheck/document.hpp>

#include "navmesh/islands.hpp"

namespace navcheck {

struct Reach {
    bool from_main = false;
    bool back_to_main = false;
};

/// For each island, whether the one-way off-mesh connections lead to it from the main island, and back.
std::vector<Reach> find_reach(const Document& document, const Links& links, const Islands& islands, std::uint32_t main);

} // namespace navcheck
