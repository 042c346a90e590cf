// Detour's row in the table of formats, and its profile.

#include "base/text.hpp"
#include "formats/detour/detour.hpp"
#include "formats/table.hpp"
#include "navmesh/grounded_positions.hpp"
#include "navmesh/left_behind.hpp"
#include "validate/rule_table.hpp"

#include <navcheck/engines.hpp>

namespace navcheck {
namespace {

Rule portal_miss() {
    return {.name = "portal-miss",
            .summary = "Two Detour tiles nearly meet, and are not linked both ways.",
            .explanation = "A portal is an edge on the border of a tile. This one has a portal of the next tile within "
                           "0.25 of it, at its own height, and is not linked to it, or only one way. A tile with too "
                           "few slots for its links is reported too. A portal with nothing across it is normal.",
            .remedy =
                "Bake both tiles with the same settings and origin. `navcheck fix --join` closes cracks up to `--gap`.",
            .judges_polygons = true};
}

Evidence recognise_detour(const Sample& sample) {
    const std::string_view magic = std::string_view{sample.head}.substr(0, 4);
    return magic == "TESM" || magic == "MSET" || magic == "VAND" || magic == "DNAV" || magic == "PAMM" ? Evidence::magic
                                                                                                       : Evidence::none;
}

Document read_detour_file(const ReadJob& job) {
    return document_of(read_detour(job.sources, job.options), Format::detour);
}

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

Encoded write_detour_file(const WriteJob& job) {
    const std::vector<Link> links = located_links(job.document(), job.level.twins());
    job.require_valid();
    const DetourOptions options = detour_options(job.document(), job.options);
    Encoded encoded = value_or_refuse(write_detour(job.level.valid_mesh(), links, options));
    std::ranges::move(
        all_but_geometry_left_behind(job.document(), "Detour", "offMeshConnections", options.user_data_is_flags),
        std::back_inserter(encoded.notes));
    return encoded;
}

} // namespace

const EngineProfile& detour_profile() {
    static const std::vector<Rule> listed = polygon_engine_rules(std::array{rules::neighbour_mismatch()},
                                                                 std::array{portal_miss(), rules::link_unattached()});
    static constexpr detail::EngineCode code{.format = Format::detour, .mend = mend_neighbours};
    static const EngineProfile profile = polygon_engine_profile("detour", listed, &code);
    return profile;
}

FormatRow detour_format() {
    return {.format = Format::detour,
            .name = "detour",
            .extensions = ".navmesh .mmtile",
            .kind = FileKind::engine_mesh,
            .recognise = recognise_detour,
            .read = read_detour_file,
            .write = write_detour_file,
            .engine = detour_profile,
            .in_folders = InFolders::with_its_engine,
            .has_tiles = true};
}

Result<Document> import_detour_tiles(std::span<const Source> sources, const ImportOptions& options) {
    return guarded([&] { return with_ground(read_detour_file({sources, Format::detour, options})); });
}

} // namespace navcheck
