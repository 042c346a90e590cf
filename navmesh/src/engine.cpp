#include <navcheck/engine.hpp>

#include <array>

namespace navcheck {

std::span<const std::string_view> engine_names() {
    static constexpr std::array<std::string_view, 6> names{"pathengine", "detour",    "polyanya",
                                                           "godot",      "godot-4.4", "web"};
    return names;
}

std::string_view to_string(Engine engine) {
    return engine_names()[static_cast<std::size_t>(engine)];
}

} // namespace navcheck
