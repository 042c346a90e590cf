#pragma once

#include "formats/gltf/compression.hpp"

#include <navcheck/source.hpp>

#include <map>

namespace navcheck {

/// Reads glTF accessors, each checked against its buffer. A buffer is loaded when it is first needed.
class Accessors {
public:
    Accessors(JsonNode root, const Source& source, std::optional<std::string_view> binary_chunk)
        : root_(std::move(root)), source_(source), binary_chunk_(binary_chunk) {}

    /// All components of the accessor that `index` names, which must have `width` to an element.
    std::vector<double> read(const JsonNode& index, std::size_t width);

    /// Until the next call, the accessors of a primitive that Draco has packed read from what that holds, which is
    /// always a list of triangles. False for any other primitive.
    bool unpack(const JsonNode& primitive);

private:
    std::string_view stretch_of_buffer(const JsonNode& view);
    std::string_view view_bytes(const JsonNode& index);
    std::string_view buffer(const JsonNode& index);
    std::vector<double> read_view(const JsonNode& user, const JsonNode& type, std::uint64_t count, std::size_t width,
                                  bool normalised);

    JsonNode root_;
    const Source& source_;
    std::optional<std::string_view> binary_chunk_;
    /// By URI, so that many buffers that name one file cost one copy.
    std::map<std::string_view, std::string> loaded_;
    /// By the numbers of their views.
    std::map<std::uint64_t, std::string> unpacked_views_;
    std::map<std::uint64_t, UnpackedAccessors> unpacked_meshes_;
    const UnpackedAccessors* unpacked_ = nullptr;
    std::uint64_t unpacked_bytes_ = 0;
};

/// The files that hold its buffers, as it spells them.
std::vector<std::string> gltf_buffer_names(std::string_view content);

} // namespace navcheck
