#pragma once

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
};

} // namespace navcheck
