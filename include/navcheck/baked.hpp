#pragma once

#include <navcheck/mesh.hpp>
#include <navcheck/pathfinder.hpp>
#include <navcheck/result.hpp>

#include <cstddef>
#include <span>
#include <string>

namespace navcheck {

enum class Trust : std::uint8_t {
    /// Checks the checksum, every index and every face, in linear time. Safe for any bytes.
    none,
    /// Checks only the header, in constant time. Only for files that `bake` wrote and nobody has changed.
    full,
};

/// A named place in a baked file.
struct BakedMarker {
    /// It lies in the file's bytes.
    std::string_view name{};
    /// Where the level has it, in mesh units.
    Point at{};
    /// Where it stands. Nothing if it is off the mesh.
    std::optional<GroundPoint> ground{};
};

/// A view of a baked file, which lasts as long as its bytes.
struct BakedMesh {
    HalfEdgeMesh mesh;
    /// The rest of the document, which `read_document` understands.
    std::span<const std::byte> rest{};
    /// The sections from which the members below read.
    std::span<const std::byte> link_records{};
    std::span<const std::byte> marker_records{};
    std::span<const std::byte> names{};
    std::span<const std::uint32_t> usual_layers{};

    /// The filter of the engine's own agent, for a FilteredMesh. For a level that came from Godot, it takes only
    /// layer 1.
    [[nodiscard]] Filter usual_filter() const { return usual_layers.empty() ? Filter{} : Filter{usual_layers.front()}; }

    /// The off-mesh connections, placed on the mesh, for a RouteIndex.
    [[nodiscard]] std::vector<Link> links() const;
    [[nodiscard]] std::size_t marker_count() const;
    /// `index` is below the count. Neither this nor `find_marker` allocates.
    [[nodiscard]] BakedMarker marker(std::size_t index) const;
    /// The first of that name, if there is one.
    [[nodiscard]] std::optional<BakedMarker> find_marker(std::string_view name) const;
};

/// Uses the arrays where they lie: on success nothing is copied or allocated. The bytes must be aligned to 4.
Result<BakedMesh> open_baked(std::span<const std::byte> bytes, Trust trust = Trust::none);

/// The bytes of a .navbin file. `encode` does this for a whole document, with its links and markers.
Result<std::string> bake(const HalfEdgeMesh& mesh, std::span<const std::byte> rest = {});

} // namespace navcheck
