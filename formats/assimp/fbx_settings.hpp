#pragma once

#include <cstdint>
#include <string_view>

namespace navcheck {

/// How a node takes on its parent's scale: FBX's `InheritType`.
enum class Inheritance : std::uint8_t { scale_after_rotation, whole_transform, no_parent_scale };

/// Refuses an FBX from before version 7, and one with a `GeometricRotation` that Assimp would apply in the wrong order.
void require_readable_fbx(std::string_view content);

/// That of a node which names none. Assimp does not pass it on.
Inheritance default_inheritance(std::string_view content);

} // namespace navcheck
