#pragma once

#include "formats/godot/godot_file.hpp"

#include <map>

namespace navcheck::godot {

/// True for the extensions of scenes and resources, which Godot does not import.
bool is_godots_own(const std::filesystem::path& path);
/// The one that a scene or a resource gives itself. Nothing if it has none, or cannot be read.
std::optional<Uid> uid_of_file(const std::filesystem::path& path);

/// The files of a project by their uids.
struct UidIndex {
    explicit UidIndex(const std::filesystem::path& root);

    std::map<Uid, std::filesystem::path> files;
};

} // namespace navcheck::godot
