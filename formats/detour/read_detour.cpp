// The containers in which Detour's tiles are saved.

#include "base/foreign_formats.hpp"
#include "base/say.hpp"
#include "base/source_reader.hpp"
#include "base/text.hpp"
#include "formats/detour/detour.hpp"
#include "formats/detour/tile.hpp"
#include "navmesh/placement.hpp"
#include "navmesh/polygon_places.hpp"

#include <algorithm>
#include <set>

namespace navcheck {
namespace {

bool starts_tile(std::string_view bytes, std::size_t at) {
    return bytes.size() >= at + 4 && (bytes.substr(at, 4) == "VAND" || bytes.substr(at, 4) == "DNAV");
}

/// How the tiles of a set follow its header.
struct SetLayout {
    std::size_t first_record = 40;
    /// Of the reference and the size before each tile.
    std::size_t record_size = 8;
    std::uint32_t most_corners = 6;
};

SetLayout layout_of(const ByteView& head) {
    const std::uint32_t version = head.u32(4);
    if (version == 0x8801 || version == 0x8802) {
        const std::uint32_t corners = version == 0x8802 && head.bytes.size() >= 44 ? head.u32(40) : 6;
        if (corners < 3 || corners > 255) {
            refuse_at(40, FailureKind::structure, "the tile set gives its polygons room for {} corners", corners);
        }
        return {version == 0x8802 ? 44U : 40U, 12, corners};
    }
    // habitat-sim puts its bake settings after the header.
    constexpr std::size_t after_settings = 96;
    if (version == 2 && starts_tile(head.bytes, after_settings + 8)) {
        return {after_settings};
    }
    if (version != 1) {
        refuse_at(4, FailureKind::unsupported,
                  "this tile set has version {}, in a layout of some game's own; those of the Recast demo, recast4j, "
                  "DotRecast and habitat-sim are read",
                  version);
    }
    // A 64-bit reference is followed by the size and by padding.
    return {40, !starts_tile(head.bytes, 48) && starts_tile(head.bytes, 56) ? 16U : 8U};
}

class MapReader {
public:
    explicit MapReader(const ImportOptions& options)
        : file_{{.engine = &detour_profile(), .placement = options.placement.or_defaults()}} {}

    void read(const Source& source) {
        refuse_foreign_formats(source);
        SourceReader reader{source};
        const std::string head = head_of(source);
        if (head.starts_with("TESM") || head.starts_with("MSET")) {
            read_set(reader, source.size(), {head, head.starts_with("MSET")});
        } else {
            const std::uint64_t first = head.starts_with("PAMM") ? mmtile_start({head}, source.size()) : 0;
            add_tile(reader, {.offset = first,
                              .size = source.size() - first,
                              .size_field = first == 0 ? std::nullopt : std::optional<std::uint64_t>{12}});
        }
        ++sources_read_;
    }

    /// Offsets count in one file, so with several, findings give the file's name instead.
    void name_file(std::size_t first_tile, const std::string& name) {
        for (std::size_t index = first_tile; index < tiles_.size(); ++index) {
            file_.mesh.groups[index].file = name;
            file_.mesh.groups[index].offset.reset();
        }
    }
    [[nodiscard]] std::size_t tile_count() const { return tiles_.size(); }

    PolygonFile finish() {
        PolygonMesh& mesh = file_.mesh;
        const TileGrid grid{tiles_};
        const std::vector<PortalMiss> misses = link_portals(tiles_, grid, mesh, TileEngine::detour);
        file_.findings = attach_connections(tiles_, grid, mesh);
        for (const StoredTile& tile : tiles_) {
            if (tile.link_slots && tile.links_needed > *tile.link_slots && tile.polygon_count != 0) {
                file_.findings.push_back(finding_of(
                    "portal-miss",
                    remark_on(mesh, tile.first,
                              fmt::format("tile ({}) needs {} links, and has slots for {}", mesh.group(tile.first).name,
                                          tile.links_needed, *tile.link_slots),
                              "Detour drops the rest without a word, and which those are depends on the order of "
                              "loading; navcheck keeps them all")));
            }
        }
        std::ranges::transform(misses, std::back_inserter(file_.findings),
                               [&](const PortalMiss& miss) { return describe_miss(mesh, miss, TileEngine::detour); });
        std::ranges::stable_sort(mesh.bad_neighbours, {}, &BadNeighbour::edge);
        if (mesh.bake && mesh.groups.size() > 1) {
            // Recast's default is 8 by 8 cells.
            mesh.bake->scrap_area = 64 * mesh.bake->cell_size * mesh.bake->cell_size;
        }
        keep_records();
        if (mesh.groups.empty()) {
            mesh.groups.emplace_back();
        }
        return std::move(file_);
    }

private:
    static std::uint64_t mmtile_start(const ByteView& head, std::uint64_t size) {
        for (const std::size_t start : {20U, 56U}) {
            if (starts_tile(head.bytes, start)) {
                if (size - start != head.u32(12)) {
                    refuse_at(12, FailureKind::syntax, "the .mmtile gives its tile {} bytes, and has {}", head.u32(12),
                              size - start);
                }
                return start;
            }
        }
        refuse(FailureKind::unsupported, "this file starts like a .mmtile, and holds no tile; a .mmap has only the "
                                         "map's settings, so give the .mmtile files");
    }

    void add_tile(SourceReader& reader, TileRecord record) {
        const std::uint64_t offset = record.offset;
        const auto count = static_cast<std::size_t>(record.size);
        record.source = sources_read_;
        record.first_vertex = static_cast<std::uint32_t>(file_.mesh.vertices.size());
        const std::string_view bytes = count == 0 ? std::string_view{} : reader.from(offset, count).substr(0, count);
        const StoredTile& tile = tiles_.emplace_back(read_tile(bytes, offset, record.most_corners, file_.mesh));
        if (!places_.insert({tile.x, tile.y, tile.layer}).second) {
            refuse_at(offset, FailureKind::structure, "there is a second tile at ({}), which Detour does not load",
                      file_.mesh.groups.back().name);
        }
        const ByteView header{bytes, bytes.starts_with("DNAV")};
        record.vertex_count = header.u32(28);
        record.low = point_in(header, 72);
        record.high = point_in(header, 84);
        records_->tiles.push_back(std::move(record));
    }

    void keep_records() {
        for (std::size_t number = 0; number < tiles_.size(); ++number) {
            std::ranges::transform(tiles_[number].connections, std::back_inserter(records_->tiles[number].connections),
                                   &StoredConnection::polygons);
            for (const std::vector<Portal>& side : tiles_[number].portals) {
                std::ranges::transform(side, std::back_inserter(records_->portals), &Portal::edge);
            }
        }
        file_.mesh.engine_data = records_;
    }

    /// Detour turns away a tile that its set has no room for, and the usual loader goes on without it.
    void require_slot(const ByteView& head, std::uint64_t reference, std::uint64_t offset, std::size_t record_size) {
        const auto bits_for = [](std::uint32_t count) {
            return static_cast<unsigned>(std::bit_width(std::clamp(count, 1U, 1U << 30U) - 1));
        };
        const unsigned tile_bits = record_size == 8 ? bits_for(head.u32(32)) : 28;
        const unsigned polygon_bits = record_size == 8 ? bits_for(head.u32(36)) : 20;
        const std::uint64_t slot = (reference >> polygon_bits) & ((std::uint64_t{1} << tile_bits) - 1);
        if (record_size == 8 && tile_bits + polygon_bits > 22) {
            refuse_at(
                32, FailureKind::structure,
                "the set's limits of {} tiles and {} polygons need more than the 22 bits that Detour has for them",
                head.u32(32), head.u32(36));
        }
        const std::string_view why = slot >= head.u32(32)          ? "its reference lies past the set's limit of tiles"
                                     : !slots_.insert(slot).second ? "its reference is that of an earlier tile"
                                     : bits_for(tiles_.back().stored_polygons) > polygon_bits
                                         ? "it has more polygons than the set's limit"
                                         : "";
        if (!why.empty()) {
            refuse_at(offset, FailureKind::structure, "Detour does not load tile ({}): {}",
                      file_.mesh.groups.back().name, why);
        }
    }

    /// No polygon takes less than this in a file.
    void reserve_for(std::uint64_t size) {
        const auto polygons = static_cast<std::size_t>(std::min<std::uint64_t>(size / 100, max_mesh_elements / 8));
        PolygonMesh& mesh = file_.mesh;
        reserve_polygons(mesh, polygons * 2, polygons, polygons * 4);
        mesh.detail.ranges.reserve(polygons);
        mesh.detail.triangles.reserve(polygons * 2);
    }

    void read_set(SourceReader& reader, std::uint64_t size, const ByteView& head) {
        if (head.bytes.size() < 40) {
            refuse_at(0, FailureKind::syntax, "the tile set ends inside its header");
        }
        const SetLayout layout = layout_of(head);
        const std::uint32_t count = head.u32(8);
        reserve_for(size);
        slots_.clear();
        std::uint64_t at = layout.first_record;
        for (std::uint32_t index = 0; index < count; ++index) {
            if (at + layout.record_size > size) {
                refuse_at(std::min(at, size), FailureKind::syntax,
                          "the file ends after {} of the {} that its header counts", index, count_text(count, "tile"));
            }
            const ByteView record{reader.from(at, layout.record_size), head.is_big_endian};
            const std::uint64_t reference = layout.record_size == 8 ? record.u32(0) : record.u64(0);
            const std::uint64_t tile_size = record.u32(layout.record_size == 8 ? 4 : 8);
            if (reference == 0 || tile_size == 0) {
                refuse_at(at, FailureKind::structure,
                          "tile {} of {} has no reference or no size, so loading stops there without a word", index + 1,
                          count);
            }
            if (at + layout.record_size + tile_size > size) {
                refuse_at(at, FailureKind::syntax, "the file ends inside tile {} of {}", index + 1, count);
            }
            add_tile(reader, {.offset = at + layout.record_size,
                              .size = tile_size,
                              .size_field = at + (layout.record_size == 8 ? 4 : 8),
                              .is_big_endian = head.is_big_endian,
                              .most_corners = layout.most_corners});
            require_slot(head, reference, at, layout.record_size);
            at += layout.record_size + tile_size;
        }
        if (at < size) {
            file_.record.notes.push_back(say("passed over {} after the last tile that the header counts",
                                             count_text(static_cast<std::size_t>(size - at), "byte")));
        }
    }

    PolygonFile file_;
    std::vector<StoredTile> tiles_;
    std::set<std::array<std::int32_t, 3>> places_;
    std::set<std::uint64_t> slots_;
    std::size_t sources_read_ = 0;
    std::shared_ptr<TileRecords> records_ = std::make_shared<TileRecords>();
};

} // namespace

PolygonFile read_detour(std::span<const Source> sources, const ImportOptions& options) {
    require_sound(options.placement.or_defaults());
    MapReader reader{options};
    if (sources.size() == 1) {
        reader.read(sources.front());
        return reader.finish();
    }
    for (const Source& source : sources) {
        const std::string name = path_text(source.path().filename());
        const std::size_t first = reader.tile_count();
        try {
            reader.read(source);
        } catch (const Refusal& refusal) {
            const Failure& failure = refusal.failure;
            refuse(failure.kind, "{}{}: {}", name,
                   failure.place.offset ? fmt::format(", byte {}", *failure.place.offset) : "", failure.message);
        }
        reader.name_file(first, name);
    }
    return reader.finish();
}

} // namespace navcheck
