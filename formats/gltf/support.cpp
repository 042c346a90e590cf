#include "formats/gltf/support.hpp"
#include "base/text.hpp"

#include <set>

namespace navcheck {
namespace {

using ExtensionNames = std::set<std::string, std::less<>>;

/// The extensions that are used at any depth below these members of the root.
ExtensionNames extensions_below(const nlohmann::json& root, std::initializer_list<const char*> members) {
    std::vector<const nlohmann::json*> waiting;
    for (const char* const member : members) {
        if (root.contains(member)) {
            waiting.push_back(&root.at(member));
        }
    }
    ExtensionNames names;
    while (!waiting.empty()) {
        const nlohmann::json& value = *waiting.back();
        waiting.pop_back();
        if (value.contains("extensions")) {
            for (const auto& extension : value.at("extensions").items()) {
                names.insert(extension.key());
            }
        }
        for (const nlohmann::json& inner : value) {
            if (inner.is_structured()) {
                waiting.push_back(&inner);
            }
        }
    }
    return names;
}

/// Names are of the form VENDOR_subject_detail.
bool is_understood_or_harmless(std::string_view name) {
    constexpr std::array<std::string_view, 7> known{
        "EXT_meshopt_compression", "KHR_draco_mesh_compression", "KHR_mesh_quantization", "EXT_mesh_gpu_instancing",
        "KHR_node_visibility",     "KHR_node_selectability",     "KHR_node_hoverability"};
    constexpr std::array<std::string_view, 9> subjects{"material", "texture", "image",     "light", "technique",
                                                       "packing",  "audio",   "animation", "xmp"};
    const std::string_view subject = name.substr(name.find('_') + 1);
    return std::ranges::find(known, name) != known.end() ||
           std::ranges::any_of(subjects, [&](std::string_view start) { return subject.starts_with(start); });
}

} // namespace

bool is_required(const JsonNode& root, std::string_view extension) {
    const JsonNode names = root["extensionsRequired"];
    for (std::size_t index = 0; index < names.size(); ++index) {
        if (names.item(index).text() == extension) {
            return true;
        }
    }
    return false;
}

void require_supported_gltf(const nlohmann::json& json) {
    if (!json.contains("asset") && !json.contains("accessors")) {
        refuse(FailureKind::unsupported, "this is JSON, but not glTF; export the mesh as glTF or OBJ");
    }
    const JsonNode root{&json, ""};
    if (const std::string_view version = root["asset"]["version"].text(); !version.starts_with("2.")) {
        refuse(version.empty() ? FailureKind::structure : FailureKind::unsupported,
               "this is not glTF 2.0: asset.version is {}", version.empty() ? "missing" : in_quotes(version));
    }
    if (const std::string_view least = root["asset"]["minVersion"].text();
        !least.empty() && least != "2.0" && !least.starts_with("1.")) {
        refuse(FailureKind::unsupported, "the file needs a reader of glTF {} (asset.minVersion); export it as glTF 2.0",
               shorten(least));
    }
    ExtensionNames required;
    for (std::size_t index = 0; index < root["extensionsRequired"].size(); ++index) {
        required.emplace(root["extensionsRequired"].item(index).text());
    }
    std::erase_if(required, is_understood_or_harmless);
    if (required.empty()) {
        return;
    }
    // Whatever it is called, it does not matter if it is used for looks and nowhere else.
    const ExtensionNames looks = extensions_below(json, {"materials", "textures", "images", "samplers"});
    const ExtensionNames shapes =
        extensions_below(json, {"scenes", "nodes", "meshes", "skins", "accessors", "bufferViews", "buffers"});
    for (const std::string& name : required) {
        if (!looks.contains(name) || shapes.contains(name)) {
            refuse(FailureKind::unsupported,
                   "the file requires the extension {}, which is not supported; export it without", shorten(name));
        }
    }
}

} // namespace navcheck
