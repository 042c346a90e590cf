#pragma once

#include "generate/scenery.hpp"

#include <navcheck/result.hpp>

// Each gives a note on a likely slip in the level, or nothing.
namespace navcheck::generate {

/// Names the first of a few faces that lie far from all the rest. `name` gives a face's place in the source.
std::optional<Message> stray_faces_note(const GroundMesh& level, const std::function<std::string(FaceId)>& name);

/// For ground that is only the top of one tall solid. `sources` are the level's faces that it stands on.
std::optional<std::string> lid_note(const Scenery& scenery, std::span<const FaceId> sources);

} // namespace navcheck::generate
