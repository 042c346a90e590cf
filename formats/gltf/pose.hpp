#pragma once

#include "formats/exports/scene_node.hpp"
#include "formats/gltf/accessors.hpp"

#include <span>

namespace navcheck {

/// From a translation, a quaternion and a scale.
Affine from_parts(std::span<const double> move, std::span<const double> rotation, std::span<const double> scale);
/// A node's own transform, without its parents'.
Affine transform_of(const JsonNode& node);
NodePose pose_of(const JsonNode& node);

/// Where the vertices of one mesh go in the scene, as a viewer shows them before any animation.
struct Pose {
    Affine world;
    /// For a skinned mesh, where each joint takes a vertex. The node's own transform then counts for nothing.
    std::span<const Affine> joints{};
    /// Of the morph targets; may be absent.
    JsonNode weights;

    [[nodiscard]] std::vector<Point> place(const JsonNode& primitive, Accessors& accessors) const;
    [[nodiscard]] bool mirrors() const { return (joints.empty() ? world : joints.front()).mirrors(); }
    /// False when primitives with the same positions may still lie in different places.
    [[nodiscard]] bool is_rigid() const { return joints.empty() && !weights; }
};

/// For each joint of a skin, its inverse bind matrix and then its place in the scene.
std::vector<Affine> joint_transforms(const JsonNode& skin, const JsonNode& nodes,
                                     std::span<const std::optional<Affine>> worlds, Accessors& accessors);

} // namespace navcheck
