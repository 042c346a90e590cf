#pragma once

#include "base/refusal.hpp"
#include "navmesh/grounded_positions.hpp"
#include "navmesh/mesh_info.hpp"
#include "query/barriers.hpp"

#include <navcheck/pictures.hpp>

namespace navcheck {

/// How the ground of a rule's findings is filled. Each kind has its own lightness and pattern, so that they can be told
/// apart without colour vision.
struct GroundStyle {
    std::string_view rule;
    /// A word or two to write on it.
    std::string_view label;
    /// Colours are `#rrggbb`.
    std::string_view colour;
    /// An SVG path in a tile of `ground_tile` pixels, which is filled with `ink`. It may be empty.
    std::string_view pattern{};
    std::string_view ink{};
    /// Ground that is gone is only its pattern, and lies on top, so that new ground under or over it shows too.
    bool is_gone = false;
};
inline constexpr int ground_tile = 10;

const GroundStyle& ground_style(std::string_view rule);

inline constexpr std::string_view barred_colour = "#a8a8b0";

/// What both kinds of picture show.
struct Scene {
    /// Refuses an outcome that has no mesh.
    explicit Scene(const Outcome& drawn);

    std::string title;
    /// The status or, if the rules were not run, what was done.
    std::string verdict;
    const Document& document;
    const Report& report;
    std::span<const RouteAnswer> routes;
    const Outcome& outcome;
    const Links& links;
    Barriers barriers;
    /// As the agent finds them. Barred ground makes islands of its own.
    Islands islands;
    /// What to show at first: every vertex but a few that lie far from all the rest.
    Bounds frame;
    /// Findings fill their ground, so the mesh is drawn in one quiet colour.
    bool is_comparison;
    /// The main island, which is the largest that no finding calls cut off, and then the others from the largest down.
    std::vector<std::uint32_t> island_order;
    /// For each island. No other has the main one's.
    std::vector<std::string_view> island_colours;
    /// Those that the agent can take.
    std::vector<Link> off_mesh_links;
    /// Edges whose connection does not hold, each with the face that it was meant for. They are no walls.
    std::map<HalfEdgeId, FaceId> broken_connections;

    /// "12 faces" or, for an engine's file, "5 polygons".
    [[nodiscard]] std::string size_text() const;
    /// The island that a finding is about, if it is about one.
    [[nodiscard]] std::optional<std::uint32_t> island_of(const Finding& finding) const;
    /// Null if none of the rule's findings has `ground`.
    [[nodiscard]] const GroundStyle* fill_of(std::string_view rule) const;
    /// The corners of a face, edge or vertex that exist.
    [[nodiscard]] std::vector<Vertex> outline(const Subject& subject) const;
};

} // namespace navcheck
