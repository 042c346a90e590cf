#pragma once

#include "formats/godot/godot_file.hpp"

#include <map>
#include <mutex>

namespace navcheck::godot {

/// True for the extensions of scenes and resources, which Godot does not import.
bool is_godots_own(const std::filesystem::path& path);
/// The one that a scene or a resource gives itself. Nothing if it has none, or cannot be read.
std::optional<Uid> uid_of_file(const std::filesystem::path& path);

} // namespace navcheck::godot

namespace navcheck::detail {

/// The uids of the files of Godot's projects. Each project is searched once, when it is first asked for. Threads may
/// share it.
class ProjectIndexes {
public:
    std::optional<std::filesystem::path> find(const std::filesystem::path& root, godot::Uid uid);

private:
    std::mutex searching_;
    std::map<std::filesystem::path, std::map<godot::Uid, std::filesystem::path>> projects_;
};

} // namespace navcheck::detail
