// Detour's row in the table of formats, and its profile.

#include "base/text.hpp"
#include "formats/cargo.hpp"
#include "formats/detour/detour.hpp"
#include "formats/detour/repack.hpp"
#include "formats/detour/tile_data.hpp"
#include "formats/patching/storage.hpp"
#include "formats/table.hpp"
#include "generate/generate.hpp"
#include "navmesh/left_behind.hpp"
#include "navmesh/topology.hpp"
#include "validate/rule_table.hpp"

#include <navcheck/engines.hpp>
#include <navcheck/source_layout.hpp>

#include <set>

namespace navcheck {
namespace {

Evidence recognise_detour(const Sample& sample) {
    const std::string_view magic = std::string_view{sample.head}.substr(0, 4);
    return magic == "TESM" || magic == "MSET" || magic == "VAND" || magic == "DNAV" || magic == "PAMM" ? Evidence::magic
                                                                                                       : Evidence::none;
}

Document read_detour_file(const ReadJob& job) {
    Document document = document_of(read_detour(job.sources, job.options), Format::detour);
    document.layering.emplace();
    return document;
}

/// PathEngine's `userData` is a game's own, and as flags it could hide ground. So it is taken for flags only in a mesh
/// that is as we write one of Detour's: no engine has saved it, and every face has an area and flags.
bool has_detour_flags(const Document& document) {
    const GroundMesh& mesh = document.mesh;
    const auto is_within = [&](FaceId face, FaceAttribute which, std::int32_t most) {
        return mesh.attribute(face, which) >= 0 && mesh.attribute(face, which) <= most;
    };
    return (document.tree.elements.empty() || document.tree[ElementTree::root].attributes.empty()) &&
           std::ranges::all_of(mesh.face_ids(),
                               [&](FaceId face) {
                                   return is_within(face, FaceAttribute::surface_type, highest_area) &&
                                          is_within(face, FaceAttribute::user_data, UINT16_MAX);
                               }) &&
           std::ranges::any_of(mesh.face_ids(),
                               [&](FaceId face) { return mesh.attribute(face, FaceAttribute::user_data) != 0; });
}

/// It was read from tiles: Detour's, or Unity's.
bool is_from_tiles(const Document& document) {
    return document.format == Format::detour || (document.polygons && !document.polygons->flags.empty());
}

/// A mesh that came from tiles keeps its flags, and its agent unless another is given.
DetourOptions detour_options(const Document& document, const ImportOptions& given) {
    const Placement placement = given.placement.or_defaults();
    DetourOptions options{placement.scale, placement.offset, given.agent, given.tile_size,
                          is_from_tiles(document) || has_detour_flags(document)};
    options.generated_cell = generated_cell(document);
    if (is_from_tiles(document) && document.polygons && document.polygons->bake) {
        for (const auto member : {&Agent::height, &Agent::radius, &Agent::max_step}) {
            if (const std::optional<double> own = document.polygons->bake->agent.*member;
                !(options.agent.*member) && own >= 0 && own <= largest_max_coord) {
                options.agent.*member = own;
            }
        }
    }
    return options;
}

/// An export's materials are art, and areas are rules of the game. So the surface types that nobody chose become one
/// area, the lowest that nobody chose either. Nothing if that changes no face.
std::optional<GroundMesh> with_chosen_areas(const WriteJob& job, std::vector<Message>& notes) {
    const std::optional<ImportRecord>& record = job.document().import_record;
    if (!record || !record->layout) {
        return std::nullopt;
    }
    // Ground that the agent keeps off must not become part of what it walks on.
    const std::vector<std::int32_t> shunned = job.filter.not_surfaces.value_or(std::vector<std::int32_t>{});
    std::set<std::int32_t> chosen{shunned.begin(), shunned.end()};
    for (const SourceMaterial& material : record->layout->materials) {
        if (!material.is_numbered_by_order) {
            chosen.insert(material.surface_type);
        }
    }
    std::int32_t usual = 0;
    while (chosen.contains(usual)) {
        ++usual;
    }
    std::optional<GroundMesh> mesh;
    for (const FaceId face : job.document().mesh.face_ids()) {
        const std::optional<std::int32_t> type = job.document().mesh.attribute(face, FaceAttribute::surface_type);
        if (type != usual && !(type && chosen.contains(*type))) {
            (mesh ? *mesh : mesh.emplace(job.document().mesh)).set_attribute(face, FaceAttribute::surface_type, usual);
        }
    }
    if (mesh && (record->layout->materials.size() > 1 || usual != 0)) {
        notes.push_back(
            say("gave area {} to all ground whose material has no number; --surface NAME=N gives one", usual));
    }
    return mesh;
}

Encoded write_faces(const WriteJob& job, std::span<const Link> links, const DetourOptions& options,
                    std::vector<Message>& notes) {
    const std::optional<GroundMesh> with_areas = with_chosen_areas(job, notes);
    const HalfEdgeMesh mesh =
        with_areas ? detail::MeshAccess::view(*with_areas, job.level.twins()) : job.level.valid_mesh();
    return value_or_refuse(write_detour(mesh, links, options));
}

Written write_detour_file(const WriteJob& job) {
    job.require_valid();
    Cargo cargo{job, "Detour"};
    const DetourOptions options = detour_options(job.document(), job.options);
    Written written{{}, all_but_geometry_left_behind(job.document(), "Detour", options.user_data_is_flags)};
    cargo.leave_markers(written);
    cargo.leave_dead_links(false, written);
    cargo.leave_of_links("penalty", has_penalty, written);
    // Otherwise the tiles would come with a note of their own on that.
    std::ranges::for_each(cargo.links, [](Link& link) { link.penalty = 0; });
    // A mesh that is mirrored by itself is so in mesh units already, so the option is left for the output.
    const bool mirrors =
        job.options.placement.mirror && job.document().polygons && job.document().polygons->placement.world;
    std::optional<Encoded> repacked = repack_polygons(job.document(), cargo.links, options, mirrors, written.notes);
    if (!repacked && mirrors) {
        refuse(FailureKind::unsupported,
               "--mirror applies to Detour only where the mesh is written polygon for polygon, and {}",
               written.notes.back());
    }
    Encoded encoded = repacked ? std::move(*repacked) : write_faces(job, cargo.links, options, written.notes);
    written.bytes = std::move(encoded.bytes);
    std::ranges::move(encoded.notes, std::back_inserter(written.notes));
    if (options.user_data_is_flags && !is_from_tiles(job.document())) {
        written.notes.emplace_back("wrote the userData of each face as its polygon's flags");
    }
    written.usual_layers = Layering{}.usual;
    written.read_back = [scale = options.scale, offset = options.offset, mirrors](const Source& source) {
        return read_detour_file(
            {{&source, 1}, Format::detour, {{.scale = scale, .offset = offset, .mirror = mirrors}}});
    };
    return written;
}

} // namespace

Rule portal_miss() {
    return {.name = "portal-miss",
            .summary = "Two tiles of Detour or Unity nearly meet, and are not linked both ways.",
            .explanation = "A portal is an edge on the border of a tile. This one has a portal of the next tile within "
                           "0.25 of it, at its own height, and is not linked to it, or only one way. A tile with too "
                           "few slots for its links is reported too. A portal with nothing across it is normal.",
            .remedy =
                "Bake both tiles with the same settings and origin. `navcheck fix --join` closes cracks up to `--gap`.",
            .judges_polygons = true};
}

const EngineProfile& detour_profile() {
    static constexpr std::array<Remedy, 3> remedies{{
        {"island", "Add an off-mesh connection to it, or keep it out of the bake with a larger minRegionArea or an "
                   "unwalkable area. `navcheck fix --drop-islands` removes it."},
        {"link-unattached",
         "Move the end of the connection onto a polygon, or raise its radius, and build the tile again."},
        {"empty-mesh", "Check that the bake's bounds hold the level, and that its agent fits there."},
    }};
    static const std::vector<Rule> listed = polygon_engine_rules(
        std::array{rules::outside_tile(), rules::neighbour_mismatch()}, std::array{portal_miss()}, remedies);
    static constexpr detail::EngineCode code{
        .format = Format::detour,
        .mend = mend_neighbours,
        .storage = tile_storage,
        .search = {make_node_search, 0, "nodes", "maxNodes of dtNavMeshQuery::init"}};
    static const EngineProfile profile = polygon_engine_profile(
        "detour", listed, &code, {"agentRadius", "agentHeight", "agentMaxClimb", "agentMaxSlope"});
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
            .shared_extensions = ".bin .bytes .dat .nav",
            .holds_links = true,
            .has_tiles = true};
}

Result<Document> import_detour_tiles(std::span<const Source> sources, const ImportOptions& options) {
    return guarded([&] { return with_ground(read_detour_file({sources, Format::detour, options})); });
}

} // namespace navcheck
