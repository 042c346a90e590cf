#pragma once

#include <navcheck/source.hpp>

#include "gltf/json_node.hpp"

#include <map>

namespace navcheck {

/// Reads glTF accessors, each checked against its buffer. A buffer is loaded when it is first needed.
class Accessors {
public:
    Accessors(JsonNode root, const Source& source, std::optional<std::string_view> binary_chunk)
        : root_(std::move(root)), source_(source), binary_chunk_(binary_chunk) {}

    /// All components of the accessor that `index` names, which must have `width` to an element.
    std::vector<double> read(const JsonNode& index, std::size_t width);

private:
    std::string_view buffer(const JsonNode& index);
    std::vector<double> read_view(const JsonNode& user, const JsonNode& type, std::uint64_t count, std::size_t width,
                                  bool normalised);

    JsonNode root_;
    const Source& source_;
    std::optional<std::string_view> binary_chunk_;
    /// By URI, so that many buffers that name one file cost one copy.
    std::map<std::string_view, std::string> loaded_;
};

/// The files that hold its buffers, as it spells them.
std::vector<std::string> gltf_companion_names(std::string_view content);

} // namespace navcheck
