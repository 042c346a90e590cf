#include "base/bytes.hpp"
#include "base/refusal.hpp"
#include "formats/navbin/baked_format.hpp"

#include <navcheck/baked.hpp>

namespace navcheck {

std::string baked_file(BakedMesh baked) {
    const HalfEdgeMesh& mesh = baked.mesh;
    if constexpr (std::endian::native != std::endian::little) {
        refuse(FailureKind::unsupported, "{}", baked_needs_little_endian);
    }
    if (mesh.face_count() == 0) {
        refuse(FailureKind::unsupported, "only a valid mesh can be baked");
    }
    std::vector<std::pair<std::string_view, std::span<const std::byte>>> sections;
    MeshArrays arrays = mesh.arrays();
    for_each_baked_section(arrays, baked, [&](std::string_view name, auto values) {
        if (!values.empty()) {
            sections.emplace_back(name, std::as_bytes(values));
        }
    });
    const auto aligned = [](std::size_t size) {
        return (size + baked_alignment - 1) / baked_alignment * baked_alignment;
    };
    std::string table;
    std::size_t size = aligned(baked_header_size + sections.size() * baked_entry_size);
    for (const auto& [name, bytes] : sections) {
        table += name;
        append_little_endian(table, baked_section_is_required, 4);
        append_little_endian(table, size, 8);
        append_little_endian(table, bytes.size(), 8);
        size += aligned(bytes.size());
    }
    std::string file{baked_magic};
    file.reserve(size);
    append_little_endian(file, 0, 8);
    const bool fits_version_1 = baked.link_records.empty() && baked.marker_records.empty() &&
                                baked.usual_layers.empty() && arrays.attributes[3].values.empty() &&
                                arrays.attributes[4].values.empty();
    append_little_endian(file, fits_version_1 ? 1 : baked_version, 4);
    append_little_endian(file, sections.size(), 4);
    append_little_endian(file, size, 8);
    append_little_endian(file, mesh.vertex_count(), 4);
    append_little_endian(file, mesh.face_count(), 4);
    file += table;
    for (const auto& [name, bytes] : sections) {
        file.resize(aligned(file.size()));
        file.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    }
    file.resize(size);
    const std::uint64_t checksum = baked_checksum(file);
    std::memcpy(&file[baked_checksum_offset], &checksum, sizeof checksum);
    return file;
}

Result<std::string> bake(const HalfEdgeMesh& mesh, std::span<const std::byte> rest) {
    return guarded([&] { return baked_file({mesh, rest}); });
}

} // namespace navcheck
