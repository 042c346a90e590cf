#include "formats/gltf/node_properties.hpp"

#include <algorithm>
#include <cmath>

namespace navcheck {
namespace {

/// Such an extension keeps its lights, shapes or sounds in a list of the whole file's.
bool has_list(const nlohmann::json* settings) {
    return settings != nullptr && std::any_of(settings->begin(), settings->end(),
                                              [](const nlohmann::json& member) { return member.is_array(); });
}

std::optional<std::uint32_t> unsigned_member(const JsonNode& extras, const char* key) {
    const double number = extras.number_member(key).value_or(-1);
    return number >= 0 && number <= UINT32_MAX && std::floor(number) == number
               ? std::optional{static_cast<std::uint32_t>(number)}
               : std::nullopt;
}

} // namespace

std::string properties_of(const JsonNode& node, const JsonNode& root) {
    nlohmann::json kept;
    if (node["extras"]) {
        kept["extras"] = *node["extras"].value();
    }
    for (const std::string& name : node["extensions"].keys()) {
        const nlohmann::json* const own = node["extensions"][name.c_str()].value();
        const nlohmann::json* const settings = root["extensions"][name.c_str()].value();
        // Instances are written as the ground that they make.
        if (own == nullptr || name == "EXT_mesh_gpu_instancing") {
            continue;
        }
        if (name == "MSFT_lod" || has_list(settings)) {
            kept["lost"].push_back(name);
            continue;
        }
        kept["extensions"][name] = *own;
        if (settings != nullptr) {
            kept["root"][name] = *settings;
        }
    }
    return kept.is_null() ? "" : kept.dump();
}

std::vector<std::string> give_properties(const std::string& properties, GltfBuilder::Node& node, GltfBuilder& file) {

    // A caller may have put anything there.
    const GltfBuilder::Json kept = GltfBuilder::Json::parse(properties, nullptr, false);
    const auto member = [&](const char* key) {
        return kept.is_object() ? kept.value(key, GltfBuilder::Json()) : GltfBuilder::Json();
    };
    node.extras = member("extras");
    if (const GltfBuilder::Json extensions = member("extensions"); extensions.is_object()) {
        node.extensions = extensions;
        const GltfBuilder::Json root = member("root");
        for (const auto& extension : extensions.items()) {
            file.use_extension(extension.key(), root.is_object() ? root.value(extension.key(), GltfBuilder::Json())
                                                                 : GltfBuilder::Json());
        }
    }
    std::vector<std::string> lost;
    for (const GltfBuilder::Json& name : member("lost")) {
        lost.push_back(name.is_string() ? name.get<std::string>() : "");
    }
    return lost;
}

Link link_of(const JsonNode& extras) {
    return {.radius = std::clamp(extras.number_member("radius").value_or(0), 0.0, 1e9),
            .layers = unsigned_member(extras, "layers").value_or(1),
            .surface = extras.integer_member("surfaceType"),
            .penalty = extras.integer_member("penalty").value_or(0),
            .id = unsigned_member(extras, "id")};
}

void give_link(const Link& link, double scale, GltfBuilder::Node& node) {
    const auto give = [&](const char* key, bool has_it, auto value) {
        if (has_it && (node.extras.is_null() || node.extras.is_object())) {
            node.extras[key] = value;
        }
    };
    give("radius", link.radius != 0, static_cast<float>(link.radius / scale));
    give("layers", link.layers != 1, link.layers);
    give("surfaceType", link.surface.has_value(), link.surface.value_or(0));
    give("penalty", link.penalty != 0, link.penalty);
    give("id", link.id.has_value(), link.id.value_or(0));
}

} // namespace navcheck
