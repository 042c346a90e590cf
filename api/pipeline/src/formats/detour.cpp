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
    const Placement placement = given.placement.or_defaults();
    const bool is_from_detour = document.format == Format::detour;
    DetourOptions options{placement.scale, placement.offset, given.agent, given.tile_size, is_from_detour};
    if (is_from_detour && document.polygons && document.polygons->bake) {
        for (const auto member : {&Agent::height, &Agent::radius, &Agent::max_step}) {
            if (const std::optional<double> own = document.polygons->bake->agent.*member;
                !(options.agent.*member) && own >= 0 && own <= largest_max_coord) {
                options.agent.*member = own;
            }
        }
    }
    return options;
}

} // namespace

Encoded formats::write_detour_file(WriteJob& job) {
    const std::vector<Link> links = value_or_refuse(locate_off_mesh_connections(job.document));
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
