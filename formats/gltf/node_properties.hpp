#pragma once

#include "formats/gltf/gltf_builder.hpp"
#include "formats/gltf/json_node.hpp"

#include <navcheck/mesh.hpp>

namespace navcheck {

// What a node has beside its place and its mesh, on its way from one glTF to another.

/// For `SourcePart::properties`. Beside `extras` and `extensions` it has `root`, what the file as a whole says for
/// those extensions, and `lost`, the names of those that refer to other parts of the file by their numbers.
std::string properties_of(const JsonNode& node, const JsonNode& root);

/// Gives a node the properties that another had. Returns the names of the extensions that it cannot have.
std::vector<std::string> give_properties(const std::string& properties, GltfBuilder::Node& node, GltfBuilder& file);

/// A link's `extras` give its radius, in the file's units, its layers, surface type, penalty and id.
Link link_of(const JsonNode& extras);
void give_link(const Link& link, double scale, GltfBuilder::Node& node);

} // namespace navcheck
