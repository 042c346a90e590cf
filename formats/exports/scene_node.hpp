#pragma once

#include <navcheck/mesh.hpp>

#include "geometry/affine.hpp"

#include <string>

namespace navcheck {

/// A node's own transform, in the parts that an editor shows.
struct NodePose {
    Point move{};
    Affine rotation{};
    Point scale{1, 1, 1};

    [[nodiscard]] Affine whole() const { return Affine{.move = move}.after(rotation).after(scaling(scale)); }
    /// Such as "scale (1, -1, 1)". Empty if it does nothing.
    [[nodiscard]] std::string text() const;
};

/// A mirror is put on the axis that is most nearly reversed. Shear stays in the rotation.
NodePose pose_of(const Affine& transform);

struct SceneNode {
    static constexpr std::uint32_t none = UINT32_MAX;

    /// As findings give it.
    std::string name;
    std::uint32_t parent = none;
    NodePose pose{};
    /// Of the space that it stands in.
    Affine above{};
    /// The name that an editor shows. May be empty.
    std::string own_name{};
    /// It holds no mesh, and as far as the format tells, no camera, light or joint.
    bool is_empty = false;
    /// It stands only for a part of the transform of the node below it.
    bool is_pivot = false;
    /// `--skip-object` names it, or a node above it.
    bool is_skipped = false;
    /// As in SourcePart.
    std::string properties{};
    /// What it says of itself, if it should be a link.
    Link as_link{};
};

} // namespace navcheck
