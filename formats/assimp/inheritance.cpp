#include "formats/assimp/inheritance.hpp"
#include "formats/exports/scene_node.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace navcheck {
namespace {

bool is_same(const Affine& a, const Affine& b) {
    const double size = std::max({length(a.x), length(a.y), length(a.z)});
    return std::max({length(a.x - b.x), length(a.y - b.y), length(a.z - b.z)}) <= 1e-5 * size;
}

bool commute(const Affine& a, const Affine& b) {
    return is_same(a.after(b), b.after(a));
}

Affine undone(const Affine& rotation) {
    const auto& [x, y, z, move] = rotation;
    return {{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}};
}

} // namespace

void InheritanceCheck::add(const AssimpScene::Node& node, bool is_pivot, const std::string& label) {
    if (states_.empty()) {
        states_.emplace_back();
        return;
    }
    State state = states_[node.parent];
    state.own = state.is_pivot ? state.own.after(node.transform) : node.transform;
    state.is_pivot = is_pivot;
    if (!is_pivot) {
        const Inheritance inheritance = node.inheritance.value_or(usual_);
        const NodePose pose = pose_of(state.own);
        // Scale and rotation may be taken in either order where the scale is equal, or nothing turns.
        const bool is_wrong =
            inheritance == Inheritance::no_parent_scale
                ? !is_same(scaling(state.parent_scale), Affine{}) || !commute(state.scale, pose.rotation)
                : inheritance == Inheritance::scale_after_rotation && !commute(state.scale, pose.rotation);
        if (is_wrong && state.cause.empty()) {
            state.cause =
                fmt::format("{} has the InheritType {} under a scaled parent", label, static_cast<int>(inheritance));
        }
        state.parent_scale = pose.scale;
        state.scale = undone(pose.rotation).after(state.scale).after(pose.rotation).after(scaling(pose.scale));
    }
    states_.push_back(std::move(state));
}

} // namespace navcheck
