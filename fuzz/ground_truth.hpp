#pragma once

#include <navcheck/mesh.hpp>

#include <string>

// Questions about a mesh, answered by brute force and without the library's own geometry.
namespace navcheck::fuzz {

struct Hit {
    FaceId face;
    double height = 0;
    bool points_up = false;
    /// Steeper than 80 degrees.
    bool is_upright = false;
};

/// Every face over or under a point, which should lie off the grid so as to be on no edge.
std::vector<Hit> hits_at(const GroundMesh& mesh, const Point& point);

/// A few points inside each face that has area, all off the grid.
std::vector<Point> samples_of(const GroundMesh& mesh, FaceId face);

/// For each face, the lowest face that it is connected with, however far away.
std::vector<std::uint32_t> parts_of(const GroundMesh& mesh);

/// The faces, their attributes and their neighbours, spelt so that numbering makes no difference.
std::vector<std::string> ground_of(const GroundMesh& mesh);

} // namespace navcheck::fuzz
