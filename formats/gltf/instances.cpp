#include "formats/gltf/instances.hpp"

#include <set>

namespace navcheck {

std::uint64_t instance_count(const JsonNode& root, const JsonNode& node) {
    const JsonNode attributes = node["extensions"]["EXT_mesh_gpu_instancing"]["attributes"];
    std::uint64_t count = 0;
    // Any attribute gives the count, a custom one too.
    for (const std::string& key : attributes.keys()) {
        count = std::max(count, root["accessors"].item(attributes[key.c_str()])["count"].whole());
    }
    return count;
}

const SceneSize& MeshSizes::of_one_instance(const JsonNode& node) {
    const JsonNode mesh = root_["meshes"].item(node["mesh"]);
    const bool is_posed = node["skin"] || node["weights"] || mesh["weights"];
    const auto [known, is_new] = known_.try_emplace({node["mesh"].whole(), is_posed}, SceneSize{.placements = 1});
    const JsonNode primitives = mesh["primitives"];
    const auto count_of = [&](const JsonNode& accessor) { return root_["accessors"].item(accessor)["count"].whole(); };
    std::set<std::uint64_t> positions;
    for (std::size_t number = 0; is_new && number < primitives.size(); ++number) {
        const JsonNode primitive = primitives.item(number);
        const JsonNode position = primitive["attributes"]["POSITION"];
        const std::uint64_t mode = primitive["mode"].whole_or(primitive_mode::triangles);
        SceneSize size{.placements = 1};
        if (mode >= primitive_mode::triangles && position) {
            const bool is_packed{primitive["extensions"]["KHR_draco_mesh_compression"]};
            const bool is_placed_anew = positions.insert(position.whole()).second || is_posed || is_packed;
            size.vertices = is_placed_anew ? count_of(position) : 0;
            const std::uint64_t corners = count_of(primitive["indices"] ? primitive["indices"] : position);
            size.faces =
                mode == primitive_mode::triangles || is_packed ? corners / 3 : std::max<std::uint64_t>(corners, 2) - 2;
        }
        known->second.add(size);
    }
    return known->second;
}

} // namespace navcheck
