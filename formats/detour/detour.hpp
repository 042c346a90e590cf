#pragma once

#include "formats/engines.hpp"
#include "formats/polygons/reading.hpp"

#include <navcheck/detour.hpp>

namespace navcheck {

const EngineProfile& detour_profile();
Rule portal_miss();

/// Any number of sets or tiles, as one map.
PolygonFile read_detour(std::span<const Source> sources, const ImportOptions& options);

std::unique_ptr<EngineSearch> make_node_search(const PolygonMesh& mesh);

/// For patching the files that `read_detour` has read.
std::unique_ptr<patching::Storage> tile_storage(const PolygonMesh& mesh);

/// The tiles of `build_detour_tiles` as one file, a tile set. If it has one tile, no size was given and no faces are
/// merged, polygon f is face f.
Result<Encoded> write_detour(const HalfEdgeMesh& mesh, std::span<const Link> links = {},
                             const DetourOptions& options = {});

} // namespace navcheck
