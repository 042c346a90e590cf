#if defined(NAVCHECK_WITH_DETOUR)

#include <navcheck/detour.hpp>
#include <navcheck/polygon_mesh.hpp>

#include "api/format_code.hpp"
#include "base/text.hpp"
#include "navmesh/left_behind.hpp"

#include <algorithm>

namespace navcheck {
namespace {

/// A mesh that came from Detour keeps its flags, and its agent unless another is given.
DetourOptions detour_options(const Document& document, const ImportOptions& given) {
    DetourOptions options{
        given.placement.scale, given.placement.offset,           given.agent_height, given.agent_radius, given.max_step,
        given.tile_size,       document.format == Format::detour};
    if (document.format == Format::detour && document.polygons && document.polygons->bake) {
        const BakeSettings& bake = *document.polygons->bake;
        const std::array baked{bake.agent_height, bake.agent_radius, bake.agent_climb};
        const DetourOptions usual;
        constexpr std::array fields{&DetourOptions::agent_height, &DetourOptions::agent_radius,
                                    &DetourOptions::max_step};
        for (std::size_t k = 0; k < fields.size(); ++k) {
            const double own = baked[k] * document.polygons->placement.scale;
            if (options.*fields[k] == usual.*fields[k] && own >= 0 && own <= largest_max_coord) {
                options.*fields[k] = own;
            }
        }
    }
    return options;
}

} // namespace

Encoded formats::write_detour_file(WriteJob& job) {
    const std::vector<OffMeshLink> links = value_or_refuse(locate_off_mesh_connections(job.document));
    const DetourOptions options = detour_options(job.document, job.options);
    Encoded encoded = value_or_refuse(write_detour(job.valid_mesh(), links, options));
    std::ranges::move(
        all_but_geometry_left_behind(job.document, "Detour", "offMeshConnections", options.user_data_is_flags),
        std::back_inserter(encoded.notes));
    if (options.user_data_is_flags && !links.empty()) {
        encoded.notes.push_back(fmt::format("wrote {} with flags 1, area 0 and new user ids",
                                            count_text(links.size(), "one-way off-mesh connection")));
    }
    return encoded;
}

} // namespace navcheck

#endif
