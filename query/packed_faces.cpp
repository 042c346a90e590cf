#include "query/packed_faces.hpp"

#include <bit>

namespace navcheck {
namespace {

/// How far along Hilbert's curve a point lies, for coordinates of that many bits.
std::uint64_t hilbert_key(std::uint32_t x, std::uint32_t y, int bits) {
    std::uint64_t key = 0;
    while (bits-- > 0) {
        const std::uint32_t east = (x >> bits) & 1U;
        const std::uint32_t north = (y >> bits) & 1U;
        key = 4 * key + ((3 * east) ^ north);
        // The southern quarters are mirrored in a diagonal. Masks do it, since a branch here cannot be predicted.
        const std::uint32_t if_south = north - 1;
        const std::uint32_t change = ((x ^ y) ^ (0U - east)) & if_south;
        x ^= change;
        y ^= change;
    }
    return key;
}

} // namespace

void PackedFaces::Extent::include(const Extent& other) {
    west = std::min(west, other.west);
    east = std::max(east, other.east);
    south = std::min(south, other.south);
    north = std::max(north, other.north);
    bottom = std::min(bottom, other.bottom);
    top = std::max(top, other.top);
}

PackedFaces::PackedFaces(const HalfEdgeMesh& mesh) : leaf_count_(mesh.face_count()) {
    if (leaf_count_ == 0) {
        return;
    }
    const auto extent_of = [](std::span<const Vertex> vertices) {
        Extent extent;
        for (const Vertex& at : vertices) {
            extent.include({at.x, at.x, at.y, at.y, at.z, at.z});
        }
        return extent;
    };
    const Extent all = extent_of(mesh.arrays().vertices);
    const auto bits = static_cast<int>(
        std::bit_width(static_cast<std::uint32_t>(std::max(all.east - all.west, all.north - all.south))));
    std::vector<std::pair<std::uint64_t, FaceId>> order;
    order.reserve(leaf_count_);
    for (const FaceId face : mesh.face_ids()) {
        const Extent own = extent_of(mesh.triangle(face));
        order.emplace_back(hilbert_key(static_cast<std::uint32_t>((own.west + own.east) / 2 - all.west),
                                       static_cast<std::uint32_t>((own.south + own.north) / 2 - all.south), bits),
                           face);
    }
    std::ranges::stable_sort(order, {}, &std::pair<std::uint64_t, FaceId>::first);

    extents_.reserve(leaf_count_ + leaf_count_ / (fan_out - 1) + 12 * fan_out);
    for (const auto& [key, face] : order) {
        extents_.emplace_back(extent_of(mesh.triangle(face))).below = face.index();
    }
    for (std::size_t first = 0; first + 1 < extents_.size();) {
        const std::size_t end = (extents_.size() + fan_out - 1) / fan_out * fan_out;
        for (extents_.resize(end); first < end; first += fan_out) {
            Extent parent{.below = static_cast<std::uint32_t>(first)};
            std::ranges::for_each(std::span{extents_}.subspan(first, fan_out),
                                  [&](const Extent& child) { parent.include(child); });
            extents_.push_back(parent);
        }
    }
}

} // namespace navcheck
