#pragma once

#include "formats/gltf/json_node.hpp"

namespace navcheck {

/// Refuses other JSON, another version of glTF, and a required extension that could change the geometry.
void require_supported_gltf(const nlohmann::json& json);

bool is_required(const JsonNode& root, std::string_view extension);

} // namespace navcheck
