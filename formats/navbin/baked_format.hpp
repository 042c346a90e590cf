#pragma once

#include <navcheck/mesh.hpp>

#include <string_view>

// docs/navbin.md gives the format byte by byte.
namespace navcheck {

inline constexpr std::string_view baked_magic = "\x89NAVBIN\n";
inline constexpr std::uint32_t baked_version = 1;
inline constexpr std::size_t baked_checksum_offset = 8;
/// The checksum covers everything from here on.
inline constexpr std::size_t baked_version_offset = 16;
inline constexpr std::size_t baked_header_size = 40;
inline constexpr std::size_t baked_entry_size = 24;
inline constexpr std::size_t baked_alignment = 16;
inline constexpr std::size_t most_baked_sections = 256;
inline constexpr std::uint32_t baked_section_is_required = 1;

static_assert(sizeof(Vertex) == 12 && sizeof(VertexId) == 4 && sizeof(HalfEdgeId) == 4);

/// Calls `visit(name, span)` for each array, in file order.
template <class Visit>
void for_each_baked_section(MeshArrays& arrays, std::span<const std::byte>& rest, Visit&& visit) {
    visit("VERT", arrays.vertices);
    visit("CORN", arrays.corners);
    visit("TWIN", arrays.twins);
    visit("VEDG", arrays.vertex_edges);
    visit("HGTV", arrays.corner_heights.values);
    visit("HGTB", arrays.corner_heights.present);
    visit("SRFV", arrays.attributes[0].values);
    visit("SRFB", arrays.attributes[0].present);
    visit("SECV", arrays.attributes[1].values);
    visit("SECB", arrays.attributes[1].present);
    visit("USRV", arrays.attributes[2].values);
    visit("USRB", arrays.attributes[2].present);
    visit("REST", rest);
}

/// Of a whole file, whose size is a multiple of 16.
std::uint64_t baked_checksum(std::string_view file);

inline constexpr std::string_view baked_needs_little_endian = "baked meshes need a little-endian machine";

} // namespace navcheck
