#pragma once

#include <navcheck/mesh_info.hpp>
#include <navcheck/report.hpp>

#include "navmesh/islands.hpp"

namespace navcheck::tool {

/// What both kinds of picture show.
struct Scene {
    Scene(std::string scene_title, const Document& shown, const Report& findings);

    std::string title;
    const Document& document;
    const Report& report;
    Links links;
    Islands islands;
    /// What to show at first: every vertex but a few that lie far from all the rest.
    Bounds frame;

    /// The corners of a face, edge or vertex that exist.
    [[nodiscard]] std::vector<Vertex> outline(const Subject& subject) const;
};

std::string draw_svg(const Scene& scene);
std::string draw_html(const Scene& scene);

} // namespace navcheck::tool
