#pragma once

#include <navcheck/settings.hpp>

#include "compare/patch.hpp"
#include "routes/walked_mesh.hpp"

namespace navcheck {

/// Answers the required routes on both meshes, and gives a remark on the newer for each that has grown by more than a
/// tenth. One that was open and no longer is, or could not be compared, gets a note.
std::vector<Remark> find_longer_routes(const WalkedMesh& older, const WalkedMesh& newer, const RunSettings& settings,
                                       std::span<const compare::Patch> lost_ground, std::vector<Message>& notes);

} // namespace navcheck
