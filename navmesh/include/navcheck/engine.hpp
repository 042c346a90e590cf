#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace navcheck {

/// Whose rules decide whether a mesh is valid. `godot` is Godot from 4.6 on, and `godot_4_4` the versions before.
/// `web` stands for the loaders that take the first primitive of a glTF as it is stored.
enum class Engine : std::uint8_t { pathengine, detour, polyanya, godot, godot_4_4, web };

/// The names that `--engine` takes, in the order of the enum.
std::span<const std::string_view> engine_names();
std::string_view to_string(Engine engine);

constexpr bool is_godot(Engine engine) {
    return engine == Engine::godot || engine == Engine::godot_4_4;
}

} // namespace navcheck
