#pragma once

#include "floors.hpp"

#include <string>

// Each edits a floor at random, and holds its diff to brute force. It returns the promise that was broken, or "".
namespace navcheck::fuzz {

/// The same ground and connections in other triangles, and in another order.
GroundMesh retriangulated(const GroundMesh& mesh, const Pick& pick);

/// Two floors that have nothing to do with each other: every point is lost, gained or resurfaced just if it should be.
std::string broken_ground_promise(const GroundMesh& older, const GroundMesh& newer);
/// Faces and one-way links come and go. `radius` is the agent's.
std::string broken_cut_off_promise(const GroundMesh& floor, double radius, const Pick& pick);

} // namespace navcheck::fuzz
