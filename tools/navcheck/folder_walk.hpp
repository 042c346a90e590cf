#pragma once

#include "tools/navcheck/inputs.hpp"

namespace navcheck::tool {

/// The files in a folder and below it that may be meshes, sorted. In a Godot project those are its navigation, and not
/// its art.
Inputs walk_folder(const std::filesystem::path& root, const Settings& settings);

} // namespace navcheck::tool
