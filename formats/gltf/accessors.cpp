#include "formats/gltf/accessors.hpp"
#include "base/base64.hpp"
#include "base/bytes.hpp"
#include "base/text.hpp"
#include "formats/exports/level_export.hpp"
#include "formats/gltf/container.hpp"
#include "formats/gltf/support.hpp"

#include <bit>
#include <charconv>

namespace navcheck {
namespace {

struct ComponentType {
    std::uint64_t code;
    std::size_t size;
    /// What stands for 1 when it is normalised; 0 for a float.
    double unit;
    bool is_signed;
};

ComponentType component_type(const JsonNode& code) {
    constexpr std::array<ComponentType, 6> types{{{5120, 1, 127, true},
                                                  {5121, 1, 255, false},
                                                  {5122, 2, 32767, true},
                                                  {5123, 2, 65535, false},
                                                  {5125, 4, 4294967295.0, false},
                                                  {5126, 4, 0, true}}};
    const auto found = std::ranges::find(types, code.whole(), &ComponentType::code);
    if (found == types.end()) {
        code.fail(FailureKind::bad_value, "is not a component type");
    }
    return *found;
}

double read_component(std::string_view bytes, const ComponentType& type, bool normalised) {
    if (type.unit == 0) {
        return std::bit_cast<float>(static_cast<std::uint32_t>(little_endian(bytes, 4)));
    }
    const double value = type.is_signed ? static_cast<double>(signed_little_endian(bytes, type.size))
                                        : static_cast<double>(little_endian(bytes, type.size));
    return normalised ? std::max(value / type.unit, -1.0) : value;
}

std::string decode_data_uri(const JsonNode& uri) {
    constexpr std::string_view marker = ";base64,";

    const std::string_view text = uri.text();
    if (text.find(marker) == std::string_view::npos) {
        uri.fail(FailureKind::unsupported, "is a data URI that is not base64");
    }

    if (std::optional<std::string> bytes = decode_base64(text.substr(text.find(marker) + marker.size()))) {
        return std::move(*bytes);
    }
    uri.fail(FailureKind::syntax, "has a character that is not base64");
}

std::string decode_percents(std::string_view uri) {
    std::string name;
    for (std::size_t at = 0; at < uri.size(); ++at) {
        unsigned code = 0;
        const char* const digits = uri.data() + at + 1;
        const bool escaped =
            uri[at] == '%' && at + 2 < uri.size() && std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2;
        name += escaped ? static_cast<char>(code) : uri[at];
        at += escaped ? 2 : 0;
    }
    return name;
}

} // namespace

std::vector<std::string> gltf_buffer_names(std::string_view content) {
    const nlohmann::json json = parse_json(split_gltf(content).json, 0);
    const JsonNode buffers = JsonNode{&json, ""}["buffers"];
    std::vector<std::string> names;
    for (std::size_t index = 0; index < buffers.size(); ++index) {
        if (const JsonNode uri = buffers.item(index)["uri"]; uri && !uri.text().starts_with("data:")) {
            names.push_back(decode_percents(uri.text()));
        }
    }
    return names;
}

std::string_view Accessors::buffer(const JsonNode& index) {
    const JsonNode entry = root_["buffers"].item(index);
    const JsonNode uri = entry["uri"];
    if (!uri && (!binary_chunk_ || index.whole() != 0)) {
        entry.fail(FailureKind::structure, "has no uri, and the file has no binary chunk for it");
    }
    if (uri && !loaded_.contains(uri.text())) {
        loaded_[uri.text()] = uri.text().starts_with("data:") ? decode_data_uri(uri)
                                                              : read_companion(source_, decode_percents(uri.text()));
    }
    const std::string_view bytes = uri ? loaded_[uri.text()] : binary_chunk_.value_or("");
    const std::uint64_t length = entry["byteLength"].whole();
    if (length > bytes.size()) {
        entry.fail(FailureKind::structure,
                   fmt::format("should have {} bytes, and has {}; is it truncated, or a Git LFS pointer?", length,
                               bytes.size()));
    }
    return bytes.substr(0, static_cast<std::size_t>(length));
}

std::string_view Accessors::stretch_of_buffer(const JsonNode& view) {
    const std::string_view bytes = buffer(view["buffer"]);
    const std::uint64_t start = view["byteOffset"].whole_or(0);
    const std::uint64_t length = view["byteLength"].whole();
    if (start + length > bytes.size()) {
        view.fail(FailureKind::structure,
                  fmt::format("ends at byte {}, past its buffer of {}", start + length, bytes.size()));
    }
    return bytes.substr(static_cast<std::size_t>(start), static_cast<std::size_t>(length));
}

std::string_view Accessors::view_bytes(const JsonNode& index) {
    const JsonNode view = root_["bufferViews"].item(index);
    const JsonNode packed = view["extensions"]["EXT_meshopt_compression"];
    // A file may hold a plain copy too.
    if (!packed || (!is_required(root_, "EXT_meshopt_compression") && root_["buffers"].item(view["buffer"])["uri"])) {
        return stretch_of_buffer(view);
    }
    if (!unpacked_views_.contains(index.whole())) {
        require_room_to_unpack(unpacked_bytes_ += view["byteLength"].whole());
        unpacked_views_[index.whole()] = unpack_meshopt(view, stretch_of_buffer(packed));
    }
    return unpacked_views_[index.whole()];
}

bool Accessors::unpack(const JsonNode& primitive) {
    unpacked_ = nullptr;
    const JsonNode packed = primitive["extensions"]["KHR_draco_mesh_compression"];
    if (!packed || root_["accessors"].item(primitive["attributes"]["POSITION"])["bufferView"]) {
        return false;
    }
    const std::uint64_t view = packed["bufferView"].whole();
    if (!unpacked_meshes_.contains(view) ||
        !unpacked_meshes_[view].contains(primitive["attributes"]["POSITION"].whole())) {
        unpacked_meshes_[view] =
            unpack_draco(primitive, root_["accessors"], view_bytes(packed["bufferView"]), unpacked_bytes_);
    }
    unpacked_ = &unpacked_meshes_[view];
    return true;
}

std::vector<double> Accessors::read_view(const JsonNode& user, const JsonNode& type, std::uint64_t count,
                                         std::size_t width, bool normalised) {
    const ComponentType component = component_type(type);
    const JsonNode view = root_["bufferViews"].item(user["bufferView"]);
    const std::string_view bytes = view_bytes(user["bufferView"]);
    const std::uint64_t length = bytes.size();
    const std::uint64_t element = component.size * width;
    const std::uint64_t given_stride = view["byteStride"].whole_or(0);
    const std::uint64_t stride = given_stride == 0 ? element : given_stride;
    if (stride < element || stride > 4096) {
        view["byteStride"].fail(FailureKind::bad_value,
                                fmt::format("is {}, for elements of {} bytes", stride, element));
    }
    const std::uint64_t first = user["byteOffset"].whole_or(0);
    if (count != 0 && first + (count - 1) * stride + element > length) {
        user.fail(FailureKind::structure, fmt::format("has {} {}, which run past the {} bytes of {}", count,
                                                      count == 1 ? "element" : "elements", length, view.path()));
    }
    std::vector<double> values;
    values.reserve(static_cast<std::size_t>(count * width));
    for (std::uint64_t index = 0; index < count; ++index) {
        for (std::size_t part = 0; part < width; ++part) {
            values.push_back(
                read_component(bytes.substr(static_cast<std::size_t>(first + index * stride + part * component.size)),
                               component, normalised));
        }
    }
    return values;
}

std::vector<double> Accessors::read(const JsonNode& index, std::size_t width) {
    const JsonNode accessor = root_["accessors"].item(index);
    if (const std::string wanted = width == 1    ? "SCALAR"
                                   : width == 16 ? "MAT4"
                                                 : fmt::format("VEC{}", width);
        accessor["type"].text() != wanted) {
        accessor["type"].fail(FailureKind::structure, fmt::format("must be {} for {}", wanted, index.path()));
    }
    const std::uint64_t count = accessor["count"].whole();
    require_within_limit(width == 1 ? count / 3 : count, width == 1 ? "faces" : "vertices");
    const bool normalised = accessor["normalized"].flag();
    if (unpacked_ != nullptr && unpacked_->contains(index.whole())) {
        std::vector<double> values = unpacked_->at(index.whole());
        if (const double unit = component_type(accessor["componentType"]).unit; normalised && unit != 0) {
            std::ranges::for_each(values, [&](double& value) { value = std::max(value / unit, -1.0); });
        }
        return values;
    }
    const JsonNode sparse = accessor["sparse"];
    const std::uint64_t replaced = sparse ? sparse["count"].whole() : 0;
    // Without a view all is zero but for the sparse part, and that much nothing is not worth the memory.
    constexpr std::uint64_t most_zeros = 65536;
    if (!accessor["bufferView"] && count > replaced + most_zeros) {
        accessor.fail(FailureKind::unsupported, "has no data; is the mesh compressed?");
    }
    std::vector<double> targets;
    std::vector<double> replacements;
    if (sparse) {
        targets = read_view(sparse["indices"], sparse["indices"]["componentType"], replaced, 1, false);
        replacements = read_view(sparse["values"], accessor["componentType"], replaced, width, normalised);
    }
    std::vector<double> values = accessor["bufferView"]
                                     ? read_view(accessor, accessor["componentType"], count, width, normalised)
                                     : std::vector<double>(static_cast<std::size_t>(count * width));
    for (std::size_t entry = 0; entry < targets.size(); ++entry) {
        if (!(targets[entry] >= 0 && targets[entry] < static_cast<double>(count))) {
            sparse["indices"].fail(FailureKind::bad_value,
                                   fmt::format("names element {} of {}", targets[entry], count));
        }
        std::copy_n(&replacements[entry * width], width, &values[static_cast<std::size_t>(targets[entry]) * width]);
    }
    return values;
}

} // namespace navcheck
