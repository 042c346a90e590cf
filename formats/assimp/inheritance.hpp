#pragma once

#include "formats/assimp/assimp_scene.hpp"

namespace navcheck {

/// Assimp gives every node its parent's whole transform. This finds the nodes for which that is wrong.
class InheritanceCheck {
public:
    explicit InheritanceCheck(Inheritance usual) : usual_(usual) {}

    /// Takes the nodes in their order. A pivot is a link in the chain that Assimp makes of one node.
    void add(const AssimpScene::Node& node, bool is_pivot, const std::string& label);

    /// Why the mesh of a node would be misplaced, or nothing.
    [[nodiscard]] const std::string& cause(std::size_t node) const { return states_[node].cause; }

private:
    struct State {
        Affine own{};
        bool is_pivot = false;
        Point parent_scale{1, 1, 1};
        /// All the scales so far, in the node's own axes.
        Affine scale{};
        std::string cause{};
    };

    Inheritance usual_;
    std::vector<State> states_;
};

} // namespace navcheck
