#pragma once

#include <navcheck/mesh.hpp>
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

/// A view of a baked file, which lasts as long as its bytes.
struct BakedMesh {
    HalfEdgeMesh mesh;
    /// The rest of the document, which `read_document` understands.
    std::span<const std::byte> rest;
};

/// Uses the arrays where they lie: on success nothing is copied or allocated. The bytes must be aligned to 4.
Result<BakedMesh> open_baked(std::span<const std::byte> bytes, Trust trust = Trust::none);

/// The bytes of a .navbin file. `encode` does this for a whole document.
Result<std::string> bake(const HalfEdgeMesh& mesh, std::span<const std::byte> rest = {});

} // namespace navcheck
