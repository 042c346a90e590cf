#pragma once

// Each of these checks the size that it is to unpack to first, and refuses by name in a build without its library.

#include "formats/gltf/json_node.hpp"

#include <map>

namespace navcheck {

/// Refuses a file whose compressed parts come to more than the limit.
inline void require_room_to_unpack(std::uint64_t bytes) {
    constexpr std::uint64_t most_bytes = std::uint64_t{1} << 30U;
    if (bytes > most_bytes) {
        refuse(FailureKind::limit, "the compressed meshes would unpack to more than the limit of {} bytes", most_bytes);
    }
}

/// The bytes of a buffer view that has EXT_meshopt_compression.
std::string unpack_meshopt(const JsonNode& view, std::string_view packed);

/// All components of each accessor, by its number.
using UnpackedAccessors = std::map<std::uint64_t, std::vector<double>>;

/// The indices, positions, joints and weights of a primitive that has KHR_draco_mesh_compression. Their size is added
/// to `unpacked_bytes`.
UnpackedAccessors unpack_draco(const JsonNode& primitive, const JsonNode& accessors, std::string_view packed,
                               std::uint64_t& unpacked_bytes);

} // namespace navcheck
