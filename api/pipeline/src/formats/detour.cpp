#if defined(NAVCHECK_WITH_DETOUR)

#include <navcheck/detour.hpp>

#include "api/format_code.hpp"
#include "navmesh/left_behind.hpp"

#include <algorithm>

namespace navcheck {

Encoded formats::write_detour_file(WriteJob& job) {
    const ImportOptions& options = job.options;
    const std::vector<OffMeshLink> links = value_or_refuse(locate_off_mesh_connections(job.document));
    Encoded encoded = value_or_refuse(write_detour(job.valid_mesh(), links,
                                                   {options.placement.scale, options.placement.offset,
                                                    options.agent_height, options.agent_radius, options.max_step}));
    std::ranges::move(all_but_geometry_left_behind(job.document, "Detour", "offMeshConnections"),
                      std::back_inserter(encoded.notes));
    return encoded;
}

} // namespace navcheck

#endif
