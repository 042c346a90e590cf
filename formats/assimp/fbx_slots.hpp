#pragma once

#include <map>
#include <string_view>
#include <vector>

namespace navcheck {

/// For each node of an FBX, by name, the names of its materials in the order of their slots. Assimp does not pass that
/// on. What cannot be read is left out, since it is for Assimp to say what is wrong with a file.
std::map<std::string_view, std::vector<std::string_view>> material_slots(std::string_view content);

} // namespace navcheck
