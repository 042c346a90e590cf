#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace navcheck {

struct GltfParts {
    std::string_view json;
    std::uint64_t json_offset = 0;
    std::optional<std::string_view> binary{};
};

constexpr bool is_glb(std::string_view content) {
    return content.starts_with("glTF");
}

/// Splits a GLB into its chunks. Any other content is all JSON.
GltfParts split_gltf(std::string_view content);

} // namespace navcheck
