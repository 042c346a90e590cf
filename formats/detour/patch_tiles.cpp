// What Detour allows a patch to do, and how edits go into its tiles. A tile that has none is not decoded.

#include "formats/detour/detail_mesh.hpp"
#include "formats/detour/detour.hpp"
#include "formats/detour/tile.hpp"
#include "formats/patching/steps.hpp"
#include "formats/patching/store_edits.hpp"
#include "geometry/vectors.hpp"

namespace navcheck {
namespace {

using patching::Corner;
using patching::Editor;
using patching::StoreEdits;

Point from_float3(const Float3& at) {
    return {at[0], at[1], at[2]};
}

/// Whether a point lies on one of the sides 0, 2, 4 and 6 of its tile's bounds.
bool is_on_side(const TileRecord& tile, const Point& at, unsigned side) {
    const Point& bound = side < 4 ? tile.high : tile.low;
    return std::abs(side % 4 == 0 ? at.x - bound.x : at.z - bound.z) <= 0.005;
}

class TilePatcher {
public:
    TilePatcher(const Editor& editor, const StoreEdits& edits, const TileRecord& record, std::string_view bytes)
        : editor_(editor), edits_(edits), record_(record), old_(decode_tile(bytes, record.most_corners)), tile_(old_),
          first_(editor.mesh.groups[edits.store->groups.front()].first.index()) {}

    std::string run() && {
        for (const auto& [number, stored] : edits_.vertices) {
            tile_.vertices.resize(std::max<std::size_t>(tile_.vertices.size(), std::size_t{number} + 1));
            tile_.vertices[number] = as_float3(stored);
        }
        if (tile_.vertices.size() > most_tile_vertices ||
            edits_.order.size() + old_.connections.size() > most_tile_polygons) {
            refuse(FailureKind::limit, "tile ({}, {}) has no room for the vertices and polygons that would mend it",
                   tile_.x, tile_.y);
        }
        tile_.polygons.clear();
        std::ranges::for_each(edits_.order, [&](PolygonId id) { tile_.polygons.push_back(polygon_for(id)); });
        if (edits_.order.size() != old_.details.size() ||
            std::ranges::any_of(edits_.order, [&](PolygonId id) { return is_reshaped(id); })) {
            remake_details();
        }
        if (edits_.order.size() == old_.details.size() &&
            std::ranges::none_of(old_.connections, [&](const auto& stored) { return has_lost_ground(stored); })) {
            tile_.polygons.insert(tile_.polygons.end(),
                                  old_.polygons.begin() + static_cast<std::ptrdiff_t>(old_.details.size()),
                                  old_.polygons.end());
        } else {
            renumber_connections();
        }
        // A portal that comes back after damage still has its slots.
        const std::uint32_t needed = tile_.slots_for_ground();
        tile_.link_slots += needed > old_.link_slots || !old_.connections.empty()
                                ? needed - std::min(needed, old_.slots_for_ground())
                                : 0;
        return encode_tile(std::move(tile_));
    }

private:
    [[nodiscard]] bool is_reshaped(PolygonId id) const {
        const auto changed = editor_.changed().find(id);
        if (changed == editor_.changed().end() || id.index() >= editor_.mesh.states.size()) {
            return changed != editor_.changed().end();
        }
        const auto is_as_stored = [&](const Corner& corner, std::uint16_t vertex) {
            return corner.vertex == record_.first_vertex + vertex;
        };
        const TilePolygon& was = old_.polygons[id.index() - first_];
        return !std::ranges::equal(changed->second.ring, std::span{was.corners.data(), was.size}, is_as_stored);
    }

    [[nodiscard]] std::uint16_t neighbour_for(PolygonId id, const patching::Piece& piece, std::size_t k) const {
        if (const PolygonId other = editor_.across({id, piece[k].seam})) {
            return static_cast<std::uint16_t>(edits_.number_of(other).value_or(0) + 1);
        }
        const TilePolygon& source = old_.polygons[piece.source.index() - first_];
        if (!is_reshaped(id) && is_portal(source.neighbours[k]) &&
            piece[k].source == editor_.mesh.edge(id, static_cast<std::uint32_t>(k))) {
            return source.neighbours[k];
        }
        const Point from = editor_.stored(piece, k);
        const Point to = editor_.stored(piece, k + 1);
        const std::optional<unsigned> side = side_faced(from, to);
        const auto portal = static_cast<std::uint16_t>(portal_bit | side.value_or(0));
        // Where corners were out of order, a portal was on the wrong edge.
        const bool was_one = is_reshaped(id) && side && is_on_side(record_, from, *side) &&
                             is_on_side(record_, to, *side) &&
                             std::ranges::find(source.neighbours, portal) != source.neighbours.end();
        return side && (piece[k].is_border || was_one) ? portal : 0;
    }

    [[nodiscard]] TilePolygon polygon_for(PolygonId id) const {
        const patching::Piece piece = editor_.piece(id);
        TilePolygon polygon = old_.polygons[piece.source.index() - first_];
        if (piece.size() > record_.most_corners) {
            refuse(FailureKind::limit, "a polygon of tile ({}, {}) would need more than {} corners", tile_.x, tile_.y,
                   record_.most_corners);
        }
        for (std::size_t k = 0; k < std::max<std::size_t>(piece.size(), polygon.size); ++k) {
            polygon.corners[k] = k < piece.size() ? static_cast<std::uint16_t>(edits_.number_of(piece[k])) : 0;
            polygon.neighbours[k] = k < piece.size() ? neighbour_for(id, piece, k) : 0;
        }
        polygon.size = static_cast<std::uint8_t>(piece.size());
        return polygon;
    }

    [[nodiscard]] static std::vector<Point> corners_in(const TileData& tile, const TilePolygon& polygon) {
        std::vector<Point> corners;
        corners.reserve(polygon.size);
        for (std::size_t k = 0; k < polygon.size; ++k) {
            corners.push_back(from_float3(tile.vertices[polygon.corners[k]]));
        }
        return corners;
    }

    /// That of an old polygon, on these corners.
    [[nodiscard]] DetailMesh old_detail(PolygonId source, std::vector<Point> corners) const {
        const TileDetailRange& range = old_.details[source.index() - first_];
        const std::span triangles =
            std::span{old_.detail_triangles}.subspan(range.first_triangle, range.triangle_count);
        DetailMesh mesh{
            std::move(corners), old_.polygons[source.index() - first_].size, {triangles.begin(), triangles.end()}};
        for (std::size_t k = 0; k < range.vertex_count; ++k) {
            mesh.points.push_back(from_float3(old_.detail_vertices[range.first_vertex + k]));
        }
        return mesh;
    }

    [[nodiscard]] DetailMesh detail_for(PolygonId id, const TilePolygon& polygon) const {
        const patching::Piece piece = editor_.piece(id);
        std::vector<Point> corners = corners_in(tile_, polygon);
        if (piece.merged.empty() && polygon.size == old_.polygons[piece.source.index() - first_].size) {
            if (DetailMesh kept = old_detail(piece.source, corners); !is_reshaped(id) || kept.fits()) {
                return kept;
            }
        }
        std::vector<DetailMesh> earlier;
        for (const PolygonId source : piece.merged.empty() ? std::span{&piece.source, 1} : std::span{piece.merged}) {
            earlier.push_back(old_detail(source, corners_in(old_, old_.polygons[source.index() - first_])));
        }
        return detail_mesh_like(std::move(corners), earlier);
    }

    void remake_details() {
        tile_.details.clear();
        tile_.detail_vertices.clear();
        tile_.detail_triangles.clear();
        bool has_same_boxes = edits_.order.size() == old_.details.size() && edits_.vertices.empty();
        for (std::size_t number = 0; number < edits_.order.size(); ++number) {
            const TilePolygon& polygon = tile_.polygons[number];
            const DetailMesh mesh = detail_for(edits_.order[number], polygon);
            std::vector<Float3> own;
            std::ranges::transform(std::span{mesh.points}.subspan(mesh.corner_count), std::back_inserter(own),
                                   as_float3);
            tile_.add_detail(own, mesh.triangles);
            has_same_boxes =
                has_same_boxes && std::ranges::is_permutation(polygon.corners, old_.polygons[number].corners);
        }
        if (!old_.tree.empty() && !has_same_boxes) {
            tile_.build_tree();
        }
    }

    /// Left in the file, such a connection would be dead, or attach to whatever ground is near.
    [[nodiscard]] bool has_lost_ground(const TileConnection& stored) const {
        const auto [from, to] = record_.connections[static_cast<std::size_t>(&stored - old_.connections.data())];
        return editor_.is_dropped(from) || editor_.is_dropped(to);
    }

    void renumber_connections() {
        tile_.connections.clear();
        for (const TileConnection& stored : old_.connections) {
            if (!has_lost_ground(stored)) {
                tile_.connections.push_back(stored);
                tile_.connections.back().polygon = static_cast<std::uint16_t>(tile_.polygons.size());
                tile_.polygons.push_back(old_.polygons[stored.polygon]);
            }
        }
    }

    const Editor& editor_;
    const StoreEdits& edits_;
    const TileRecord& record_;
    const TileData old_;
    TileData tile_;
    std::uint32_t first_;
};

class TileStorage final : public patching::Storage {
public:
    explicit TileStorage(const PolygonMesh& polygons)
        : Storage(polygons), records_(dynamic_cast<const TileRecords&>(*polygons.engine_data)) {
        links_by_line = true;
        holds_links = true;
        for (std::size_t group = 0; group < records_.tiles.size(); ++group) {
            const TileRecord& tile = records_.tiles[group];
            stores.push_back({{group}, tile.first_vertex, tile.vertex_count});
            most_corners = std::min<std::size_t>(most_corners, tile.most_corners);
        }
    }

    [[nodiscard]] Point unplaced(std::size_t /*group*/, const Point& world) const override {
        return from_float3(as_float3(world));
    }
    [[nodiscard]] std::span<const PolygonEdgeId> portals() const override { return records_.portals; }
    [[nodiscard]] bool is_on_bounds(std::size_t group, const Point& world) const override {
        return std::ranges::any_of(std::array{0U, 2U, 4U, 6U},
                                   [&](unsigned side) { return is_on_side(records_.tiles[group], world, side); });
    }

    /// Recast makes a portal of every edge on the border of a tile, so that is what a bad neighbour there once was.
    void mend(Editor& editor, const PolygonMesh& given, patching::PatchLog& log) override {
        for (const BadNeighbour& bad :
             stores.size() > 1 ? std::span{given.bad_neighbours} : std::span<const BadNeighbour>{}) {
            const patching::Side side = editor.side_for(bad.edge);
            patching::Piece piece = editor.piece(side.piece);
            const std::size_t k = piece.find(side.seam);
            if (k == piece.size() || editor.across(side)) {
                continue;
            }
            const TileRecord& tile = records_.tiles[mesh.group_number(piece.source)];
            const auto [from, to] = std::pair{editor.stored(piece, k), editor.stored(piece, k + 1)};
            if (const std::optional<unsigned> faced = side_faced(from, to);
                faced && is_on_side(tile, from, *faced) && is_on_side(tile, to, *faced)) {
                piece[k].is_border = true;
                editor.apply({{side.piece, piece}});
                log.change("connect-edge", piece.source,
                           "made a portal of edge {} of {}, which lies on the border of its tile", k,
                           log.name(piece.source));
            }
        }
    }

    bool patch(const Editor& editor, std::span<const StoreEdits> edits, InputFiles& files) const override {
        bool has_changed = false;
        // The edits are in the order of the tiles, and so of the files.
        for (auto edited = edits.begin(); edited != edits.end();) {
            const std::size_t source = record_of(*edited).source;
            const std::string before = files.inputs[source].bytes();
            std::string after;
            std::size_t copied = 0;
            for (; edited != edits.end() && record_of(*edited).source == source; ++edited) {
                const TileRecord& record = record_of(*edited);
                const auto offset = static_cast<std::size_t>(record.offset);
                const std::string tile =
                    TilePatcher{editor, *edited, record,
                                std::string_view{before}.substr(offset, static_cast<std::size_t>(record.size))}
                        .run();
                after.append(before, copied, offset - copied);
                if (record.size_field) {
                    std::string size;
                    append_number(size, tile.size(), 4, record.is_big_endian);
                    after.replace(after.size() - static_cast<std::size_t>(offset - *record.size_field), 4, size);
                }
                after += tile;
                copied = offset + static_cast<std::size_t>(record.size);
            }
            has_changed = files.inputs[source].replace(before, std::move(after.append(before, copied))) || has_changed;
        }
        return has_changed;
    }

private:
    [[nodiscard]] const TileRecord& record_of(const StoreEdits& edits) const {
        return records_.tiles[edits.store->groups.front()];
    }

    const TileRecords& records_;
};

} // namespace

std::unique_ptr<patching::Storage> tile_storage(const PolygonMesh& mesh) {
    return std::make_unique<TileStorage>(mesh);
}

} // namespace navcheck
