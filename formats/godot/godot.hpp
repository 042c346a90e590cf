#pragma once

#include "formats/engines.hpp"
#include "formats/format_row.hpp"
#include "formats/godot/space.hpp"

namespace navcheck::godot {

/// That of the newest version is named `godot`. When a user chooses it, it stands for the version of the project.
const EngineProfile& profile_of(Version version);
/// The same rules as the newest, whatever the project says.
const EngineProfile& forced_newest_profile();
/// The version that an engine's name forces. Nothing for `godot`, for another engine, and for null.
std::optional<Version> version_of(const EngineProfile* engine);

Document read_file(const ReadJob& job);
/// Where the first region of a file will stand, and the map that will load it.
struct Surroundings {
    Transform world{};
    MapSettings settings{};
};
Document read_placed(const Source& source, const ImportOptions& options,
                     const std::optional<Surroundings>& given_place);
std::vector<std::filesystem::path> companions(const Source& source, const SharedIndexes& indexes);
Written write_file(const WriteJob& job);

std::unique_ptr<EngineSearch> make_search(const PolygonMesh& mesh);

/// Drops the polygons that are there twice, and pairs the edges of each crowded key as well as it can.
std::optional<MendedPolygons> mend_keys(const PolygonMesh& given);
std::unique_ptr<patching::Storage> storage_of(const PolygonMesh& mesh);
/// Changes a valid mesh as little as it can, so that Godot joins it as it is connected and reports no edge error.
EngineFit fit_to_grid(const Level& level, const ImportOptions& options);

} // namespace navcheck::godot
