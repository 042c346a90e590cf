// Assimp splits a mesh by material as its polygons come, and a glTF has those parts in the order of the node's slots.
// Assimp does not pass that order on. It is the one in which the file connects materials to the node.

#include "formats/assimp/fbx_order.hpp"
#include "base/bytes.hpp"
#include "base/text.hpp"

#include <algorithm>
#include <map>

namespace navcheck {
namespace {

/// The first values of a record. A number stays as the file spells it, which is enough to tell two ids apart.
struct FbxRecord {
    std::string_view kind;
    std::vector<std::string_view> values{};
};
constexpr std::size_t wanted_values = 3;

std::vector<std::string_view> binary_values(std::string_view rest) {
    std::vector<std::string_view> values;
    while (values.size() < wanted_values && rest.size() >= 9 && (rest.front() == 'L' || rest.front() == 'S')) {
        const bool is_text = rest.front() == 'S';
        const std::string_view value = is_text ? rest.substr(5, ByteView{rest}.u32(1)) : rest.substr(1, 8);
        rest.remove_prefix((is_text ? 5 : 1) + value.size());
        // A name is followed by a zero and its class.
        values.push_back(is_text ? value.substr(0, value.find('\0')) : value);
    }
    return values;
}

/// Each record starts with where it ends, how many values it has and how long those are, and then its kind.
template <class Visit>
void for_each_binary_record(std::string_view content, Visit visit) {
    constexpr std::size_t header_size = 27;
    const std::size_t word = content.size() >= header_size && ByteView{content}.u32(23) >= 7500 ? 8 : 4;
    for (std::size_t at = header_size; at + 3 * word < content.size();) {
        const std::uint64_t end = little_endian(content.substr(at), word);
        const std::size_t named = at + 3 * word + 1;
        const std::string_view kind = content.substr(named, ByteView{content}.u8(named - 1));
        visit(FbxRecord{kind, binary_values(content.substr(named + kind.size()))});
        // These two have records and no values. An empty record closes a list.
        const bool goes_in = kind == "Objects" || kind == "Connections" || end <= at;
        at = goes_in ? named + kind.size() : static_cast<std::size_t>(std::min<std::uint64_t>(end, content.size()));
    }
}

template <class Visit>
void for_each_text_record(std::string_view content, Visit visit) {
    while (!content.empty()) {
        std::string_view line = content.substr(0, content.find_first_of("\r\n"));
        content.remove_prefix(std::min(line.size() + 1, content.size()));
        FbxRecord record{trim(line.substr(0, line.find(':')))};
        for (std::size_t mark = line.find(':'); mark != std::string_view::npos && record.values.size() < wanted_values;
             mark = line.find(',')) {
            line = trim(line.substr(mark + 1));
            const bool is_text = line.starts_with('"');
            line.remove_prefix(is_text ? 1 : 0);
            const std::string_view value = line.substr(0, line.find_first_of(is_text ? "\"" : ", \t}"));
            line.remove_prefix(value.size());
            // A name follows its class.
            const std::size_t colons = value.find("::");
            record.values.push_back(colons == std::string_view::npos ? value : value.substr(colons + 2));
        }
        visit(record);
    }
}

/// For each node, by name, the names of its materials. What cannot be read is left out, since Assimp has judged the
/// file.
std::map<std::string_view, std::vector<std::string_view>> material_slots(std::string_view content) {
    std::map<std::string_view, std::string_view> nodes;
    std::map<std::string_view, std::string_view> materials;
    std::map<std::string_view, std::vector<std::string_view>> slots;
    const auto take = [&](const FbxRecord& record) {
        const auto& [kind, values] = record;
        if (values.size() >= 2 && (kind == "Model" || kind == "Material")) {
            (kind == "Model" ? nodes : materials).emplace(values[0], values[1]);
        } else if (values.size() == wanted_values && kind == "C" && materials.contains(values[1]) &&
                   nodes.contains(values[2])) {
            slots[nodes[values[2]]].push_back(materials[values[1]]);
        }
    };
    if (content.starts_with("Kaydara FBX")) {
        for_each_binary_record(content, take);
    } else {
        for_each_text_record(content, take);
    }
    return slots;
}

void order_children_by_name(std::vector<AssimpScene::Node>& nodes) {
    std::vector<std::vector<std::uint32_t>> children(nodes.size());
    for (std::uint32_t node = 1; node < nodes.size(); ++node) {
        children[nodes[node].parent].push_back(node);
    }
    std::vector<AssimpScene::Node> ordered;
    std::vector<std::uint32_t> numbers(nodes.size());
    for (std::vector<std::uint32_t> waiting(nodes.empty() ? 0 : 1); !waiting.empty();) {
        const std::uint32_t node = waiting.back();
        waiting.pop_back();
        numbers[node] = static_cast<std::uint32_t>(ordered.size());
        ordered.push_back(nodes[node]);
        ordered.back().parent = numbers[nodes[node].parent];
        if (node != 0) {
            std::ranges::stable_sort(children[node], {},
                                     [&](std::uint32_t child) { return to_lower(nodes[child].name); });
        }
        waiting.insert(waiting.end(), children[node].rbegin(), children[node].rend());
    }
    nodes = std::move(ordered);
}

} // namespace

void order_as_gltf(AssimpScene& scene, std::string_view fbx) {
    const auto slots = material_slots(fbx);
    for (AssimpScene::Node& node : scene.nodes) {
        if (const auto own = slots.find(node.name); own != slots.end() && !scene.materials.empty()) {
            std::ranges::stable_sort(node.meshes, {}, [&](std::uint32_t mesh) {
                return std::ranges::find(own->second, scene.materials[scene.meshes[mesh].material]);
            });
        }
    }
    // Blender's glTF has an object's children by name, and its FBX as they were made.
    if (fbx.find("Blender (stable FBX IO)") != std::string_view::npos) {
        order_children_by_name(scene.nodes);
    }
}

} // namespace navcheck
