#pragma once

#include "formats/detour/tile.hpp"
#include "formats/unity/unity_file.hpp"

namespace navcheck::unity {

/// A baked mesh, which Unity calls NavMeshData, in its own space.
struct Asset {
    /// Its tiles are joined, and its generated links are not yet attached.
    PolygonMesh mesh;
    /// Their ends and radii are in the mesh's own units.
    std::vector<Link> links{};
    std::vector<std::uint64_t> link_offsets{};
    std::vector<PortalMiss> misses{};
    std::vector<Message> notes{};
    std::int32_t agent_type = 0;
    /// Where it was when it was baked.
    Pose pose{};
    /// In metres.
    double tile_side = 0;
};

/// Unity's y is always up, and its x is negated in mesh units. So `--up` and `--mirror` are left for outputs.
Placement placement_for(const ImportOptions& options);

/// The file must have a mesh. `id` chooses among several.
Asset read_asset(const File& file, const Placement& placement, FileId id = 23'800'000);

} // namespace navcheck::unity
