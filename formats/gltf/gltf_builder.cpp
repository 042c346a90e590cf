#include "formats/gltf/gltf_builder.hpp"
#include "base/bytes.hpp"
#include "base/refusal.hpp"
#include "geometry/vectors.hpp"

#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <fmt/ranges.h>

#include <algorithm>
#include <limits>

namespace navcheck {
namespace {

using Json = GltfBuilder::Json;

/// glTF leaves out what is empty.
Json without_empty_members(const Json& object) {
    Json kept = Json::object();
    for (const auto& [name, value] : object.items()) {
        if (!(value.is_null() || value == Json(std::string{}) || (value.is_array() && value.empty()))) {
            kept[name] = value;
        }
    }
    return kept;
}

Json number_or_null(std::optional<std::size_t> number) {
    return number ? Json(*number) : Json();
}

std::array<double, 3> as_floats(const Point& at) {
    if (!(length(at) < std::numeric_limits<float>::max())) {
        refuse(FailureKind::unsupported, "glTF cannot hold a position that is not finite, or too large for a float");
    }
    return {static_cast<float>(at.x), static_cast<float>(at.y), static_cast<float>(at.z)};
}

} // namespace

std::size_t GltfBuilder::add_material(const Material& material) {
    Json surface = Json::object();
    if (material.colour) {
        surface["baseColorFactor"] = *material.colour;
    }
    surface["metallicFactor"] = 0;
    materials_.push_back(without_empty_members({{"name", material.name},
                                                {"pbrMetallicRoughness", surface},
                                                {"doubleSided", material.colour ? Json(true) : Json()},
                                                {"alphaMode", material.colour ? "BLEND" : ""},
                                                {"extras", material.extras}}));
    return materials_.size() - 1;
}

std::size_t GltfBuilder::add_accessor(std::size_t start, int target, const Json& members) {
    views_.push_back(
        {{"buffer", 0}, {"byteOffset", start}, {"byteLength", buffer_.size() - start}, {"target", target}});
    accessors_.push_back(Json::object({{"bufferView", views_.size() - 1}}));
    accessors_.back().update(members);
    return accessors_.size() - 1;
}

std::size_t GltfBuilder::add_positions(std::span<const Point> positions) {
    constexpr int vertex_buffer = 34962;
    const std::size_t start = buffer_.size();
    Point low = positions.front();
    Point high = low;
    for (const Point& at : positions) {
        for (const double value : as_floats(at)) {
            append_little_endian(buffer_, std::bit_cast<std::uint32_t>(static_cast<float>(value)), 4);
        }
        low = lowest(low, at);
        high = highest(high, at);
    }
    constexpr int floats = 5126;
    return add_accessor(start, vertex_buffer,
                        {{"componentType", floats},
                         {"type", "VEC3"},
                         {"count", positions.size()},
                         {"min", as_floats(low)},
                         {"max", as_floats(high)}});
}

std::size_t GltfBuilder::add_mesh(std::string_view name, std::span<const Primitive> primitives) {
    constexpr int index_buffer = 34963;
    constexpr int unsigned_ints = 5125;
    Json listed = Json::array();
    for (const Primitive& primitive : primitives) {
        const std::size_t start = buffer_.size();
        std::ranges::for_each(primitive.corners,
                              [&](std::uint32_t corner) { append_little_endian(buffer_, corner, 4); });
        const std::size_t indices =
            add_accessor(start, index_buffer,
                         {{"componentType", unsigned_ints}, {"type", "SCALAR"}, {"count", primitive.corners.size()}});
        listed.push_back(without_empty_members({{"attributes", Json::object({{"POSITION", primitive.positions}})},
                                                {"indices", indices},
                                                {"material", number_or_null(primitive.material)}}));
    }
    meshes_.push_back(without_empty_members({{"name", std::string{name}}, {"primitives", listed}}));
    return meshes_.size() - 1;
}

std::size_t GltfBuilder::add_node(const Node& node) {
    nodes_.push_back(without_empty_members(
        {{"name", node.name},
         {"mesh", number_or_null(node.mesh)},
         {"translation", node.translation == Point{} ? Json() : Json(as_floats(node.translation))},
         {"children", node.child ? Json::array({*node.child}) : Json()},
         {"extensions", node.extensions},
         {"extras", node.extras}}));
    if (node.child) {
        roots_.erase(*node.child);
    }
    roots_.insert(nodes_.size() - 1);
    return nodes_.size() - 1;
}

void GltfBuilder::use_extension(const std::string& name, const Json& settings) {
    extensions_used_.insert(name);
    if (!settings.is_null()) {
        extensions_[name] = settings;
    }
}

std::string GltfBuilder::json(const std::optional<std::string>& buffer_uri) const {

    const Json buffer = without_empty_members({{"byteLength", buffer_.size()}, {"uri", buffer_uri.value_or("")}});
    const Json file =
        without_empty_members({{"asset", {{"version", "2.0"}, {"generator", "navcheck"}}},
                               {"extensionsUsed", extensions_used_},
                               {"extensions", extensions_},
                               {"scene", 0},
                               {"scenes", Json::array({without_empty_members(Json::object({{"nodes", roots_}}))})},
                               {"nodes", nodes_},
                               {"meshes", meshes_},
                               {"materials", materials_},
                               {"accessors", accessors_},
                               {"bufferViews", views_},
                               {"buffers", buffer_.empty() ? Json() : Json::array({buffer})}});
    // A name from a user's file need not be UTF-8.
    return file.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string GltfBuilder::as_glb() const {
    std::string text = json(std::nullopt);
    text.resize((text.size() + 3) / 4 * 4, ' ');
    const std::size_t size = 20 + text.size() + (buffer_.empty() ? 0 : 8 + buffer_.size());
    if (size > UINT32_MAX) {
        refuse(FailureKind::limit, "a GLB holds at most 4 GiB");
    }
    std::string file = "glTF";
    for (const std::size_t word : {std::size_t{2}, size, text.size()}) {
        append_little_endian(file, word, 4);
    }
    file.append("JSON").append(text);
    if (!buffer_.empty()) {
        append_little_endian(file, buffer_.size(), 4);
        file.append("BIN\0", 4).append(buffer_);
    }
    return file;
}

std::string GltfBuilder::as_text() const {
    namespace steps = boost::archive::iterators;
    using Base64 = steps::base64_from_binary<steps::transform_width<const char*, 6, 8>>;
    std::string digits{Base64{buffer_.data()}, Base64{buffer_.data() + buffer_.size()}};
    digits.resize((digits.size() + 3) / 4 * 4, '=');
    return json("data:application/octet-stream;base64," + digits) + '\n';
}

} // namespace navcheck
