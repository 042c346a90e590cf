#pragma once

#include <navcheck/mesh_info.hpp>
#include <navcheck/pictures.hpp>

#include "navmesh/islands.hpp"
#include "navmesh/refusal.hpp"

namespace navcheck {

/// What both kinds of picture show.
struct Scene {
    /// Refuses an outcome that has no mesh.
    explicit Scene(const Outcome& outcome);

    std::string title;
    const Document& document;
    const Report& report;
    std::span<const RouteAnswer> routes;
    const RuleSet& rules;
    const Links& links;
    Islands islands;
    /// What to show at first: every vertex but a few that lie far from all the rest.
    Bounds frame;

    /// The corners of a face, edge or vertex that exist.
    [[nodiscard]] std::vector<Vertex> outline(const Subject& subject) const;
};

} // namespace navcheck
