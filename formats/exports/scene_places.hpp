#pragma once

#include "formats/exports/scene_node.hpp"

#include <navcheck/document.hpp>

namespace navcheck {

/// An empty node whose name starts with one of these, and that has one child, is a link from itself to that child.
inline constexpr std::string_view two_way_link_prefix = "NavLink";
inline constexpr std::string_view one_way_link_prefix = "NavDrop";

/// Gives a document the markers and links that the nodes of its scene stand for, and a finding for each link that is
/// dead. Its mesh need not be valid.
void add_scene_places(std::span<const SceneNode> nodes, const Placement& placement, Document& document);

} // namespace navcheck
