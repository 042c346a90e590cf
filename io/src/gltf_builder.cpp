#include "io/gltf_builder.hpp"

#include "base/bytes.hpp"
#include "base/utf8.hpp"
#include "geometry/vectors.hpp"
#include "navmesh/refusal.hpp"

#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <fmt/ranges.h>

#include <algorithm>
#include <limits>
#include <numeric>

namespace navcheck {
namespace {

std::string object_of(std::vector<std::string> members) {
    std::erase(members, "");
    return fmt::format("{{{}}}", fmt::join(members, ","));
}

/// Nothing for an empty value, as for each of these.
std::string member(std::string_view name, std::string_view value) {
    return value.empty() ? "" : fmt::format(R"("{}":{})", name, value);
}

std::string member(std::string_view name, std::optional<std::size_t> number) {
    return member(name, number ? std::to_string(*number) : "");
}

template <class Values>
std::string list_member(std::string_view name, const Values& values) {
    return member(name, values.empty() ? "" : fmt::format("[{}]", fmt::join(values, ",")));
}

std::string name_member(std::string_view name) {
    return member("name", name.empty() ? "" : json_quoted(name));
}

std::array<double, 3> as_floats(const Point& at) {
    if (!(length(at) < std::numeric_limits<float>::max())) {
        refuse(FailureKind::unsupported, "glTF cannot hold a position that is not finite, or too large for a float");
    }
    return {static_cast<float>(at.x), static_cast<float>(at.y), static_cast<float>(at.z)};
}

} // namespace

std::size_t GltfBuilder::add_material(const Material& material) {
    const std::string colour = material.colour ? list_member("baseColorFactor", *material.colour) : "";
    materials_.push_back(object_of(
        {name_member(material.name), member("pbrMetallicRoughness", object_of({colour, R"("metallicFactor":0)"})),
         material.colour ? R"("doubleSided":true,"alphaMode":"BLEND")" : "", member("extras", material.extras)}));
    return materials_.size() - 1;
}

std::size_t GltfBuilder::add_accessor(std::size_t start, int target, const std::string& members) {
    views_.push_back(fmt::format(R"({{"buffer":0,"byteOffset":{},"byteLength":{},"target":{}}})", start,
                                 buffer_.size() - start, target));
    accessors_.push_back(object_of({member("bufferView", views_.size() - 1), members}));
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
    return add_accessor(start, vertex_buffer,
                        fmt::format(R"("componentType":5126,"type":"VEC3","count":{},{},{})", positions.size(),
                                    list_member("min", as_floats(low)), list_member("max", as_floats(high))));
}

std::size_t GltfBuilder::add_mesh(std::string_view name, std::span<const Primitive> primitives) {
    constexpr int index_buffer = 34963;
    std::vector<std::string> listed;
    for (const Primitive& primitive : primitives) {
        const std::size_t start = buffer_.size();
        std::ranges::for_each(primitive.corners,
                              [&](std::uint32_t corner) { append_little_endian(buffer_, corner, 4); });
        const std::size_t indices =
            add_accessor(start, index_buffer,
                         fmt::format(R"("componentType":5125,"type":"SCALAR","count":{})", primitive.corners.size()));
        listed.push_back(object_of({member("attributes", object_of({member("POSITION", primitive.positions)})),
                                    member("indices", indices), member("material", primitive.material)}));
    }
    meshes_.push_back(object_of({name_member(name), list_member("primitives", listed)}));
    return meshes_.size() - 1;
}

void GltfBuilder::add_node(const Node& node) {
    nodes_.push_back(
        object_of({name_member(node.name), member("mesh", node.mesh),
                   node.translation == Point{} ? "" : list_member("translation", as_floats(node.translation)),
                   member("extras", node.extras)}));
}

std::string GltfBuilder::json(std::string_view buffer_members) const {
    std::vector<std::size_t> roots(nodes_.size());
    std::iota(roots.begin(), roots.end(), std::size_t{0});
    const std::string buffer = object_of({member("byteLength", buffer_.size()), std::string{buffer_members}});
    return object_of(
        {R"("asset":{"version":"2.0","generator":"navcheck"},"scene":0)",
         list_member("scenes", std::array{object_of({list_member("nodes", roots)})}), list_member("nodes", nodes_),
         list_member("meshes", meshes_), list_member("materials", materials_), list_member("accessors", accessors_),
         list_member("bufferViews", views_), buffer_.empty() ? "" : list_member("buffers", std::array{buffer})});
}

std::string GltfBuilder::as_glb() const {
    std::string text = json({});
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
    return json(R"("uri":"data:application/octet-stream;base64,)" + digits + '"') + '\n';
}

} // namespace navcheck
