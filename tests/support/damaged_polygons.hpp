#pragma once

#include "support/meshes.hpp"

namespace navcheck::test {

/// Polygons in metres, as Godot has them: y is up, and they are listed clockwise from above.
struct Soup {
    std::vector<std::array<float, 3>> vertices;
    std::vector<std::vector<int>> polygons;

    /// The faces of a mesh, of which some pairs are made quads.
    Soup(const GroundMesh& mesh, std::mt19937& random);

    /// Adds one of the faults that bakes and hand edits have. None of them changes which places are connected.
    void damage(std::mt19937& random);

    [[nodiscard]] std::string as_godot() const;
    /// Version 2, or 3 with CRLF.
    [[nodiscard]] std::string as_polyanya(int version) const;

    /// The polygon and the number of the edge that runs from one vertex to another, or -1.
    [[nodiscard]] std::pair<int, int> edge(int from, int to) const;
};

} // namespace navcheck::test
