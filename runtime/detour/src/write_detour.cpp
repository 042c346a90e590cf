#include <navcheck/detour.hpp>

#include "base/bytes.hpp"
#include "base/text.hpp"
#include "geometry/box_tree.hpp"
#include "geometry/point_text.hpp"
#include "navmesh/face_search.hpp"
#include "navmesh/refusal.hpp"

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>

namespace navcheck {
namespace {

constexpr std::size_t most_tile_polygons = 32'767;
constexpr std::size_t most_tile_vertices = 65'534;
constexpr unsigned short wall = 0xffff;
/// Any flags but 0, which would hide a polygon from the default filter.
constexpr unsigned short walkable_flags = 1;

class TileBuilder {
public:
    TileBuilder(const HalfEdgeMesh& mesh, std::span<const OffMeshLink> links, const DetourOptions& options)
        : mesh_(mesh), links_(links), options_(options) {}

    std::string build() {
        if (mesh_.face_count() + links_.size() > most_tile_polygons) {
            refuse(FailureKind::limit,
                   "a Detour tile holds at most {} faces and off-mesh connections, and the mesh has {}",
                   most_tile_polygons, mesh_.face_count() + links_.size());
        }
        std::ranges::for_each(mesh_.face_ids(), [&](FaceId face) { add_polygon(face); });
        std::string tile = create_tile();
        // Detour takes vertices on a 16-bit grid and keeps them as floats, which are then put right.
        std::memcpy(&tile[(sizeof(dtMeshHeader) + 3) / 4 * 4], vertices_.data(), vertices_.size() * sizeof(float));
        return tile_set(tile);
    }

private:
    void append(std::vector<float>& list, const Point& point) const {
        const Point at = point - options_.offset;
        for (const double value : {at.x, at.z, -at.y}) {
            list.push_back(static_cast<float>(std::clamp(value / options_.scale, -1e30, 1e30)) + 0.0F);
        }
    }

    /// The two sides of a step have vertices of their own.
    unsigned short vertex_at(HalfEdgeId corner) {
        const auto [found, is_new] =
            numbers_.try_emplace({mesh_.start(corner), mesh_.corner(corner).z}, numbers_.size());
        if (numbers_.size() + 2 * links_.size() > most_tile_vertices) {
            refuse(FailureKind::limit, "a Detour tile holds at most {} vertices, and the mesh needs more",
                   most_tile_vertices);
        }
        if (is_new) {
            append(vertices_, to_point(mesh_.corner(corner)));
        }
        return static_cast<unsigned short>(found->second);
    }

    void add_polygon(FaceId face) {
        const std::int32_t area = mesh_.attribute(face, FaceAttribute::surface_type).value_or(0);
        if (area < 0 || area >= DT_MAX_AREAS) {
            refuse(FailureKind::unsupported, "face {} has surface type {}, and Detour's areas are 0 to {}",
                   face.index(), area, DT_MAX_AREAS - 1);
        }
        areas_.push_back(static_cast<unsigned char>(area));
        // Detour's polygons run the other way round.
        const auto [a, b, c] = half_edges(face);
        for (const HalfEdgeId corner : {a, c, b}) {
            polygons_.push_back(vertex_at(corner));
            append(detail_vertices_, to_point(mesh_.corner(corner)));
        }
        for (const HalfEdgeId edge : {c, b, a}) {
            polygons_.push_back(
                mesh_.is_external(edge) ? wall : static_cast<unsigned short>(face_of(mesh_.twin(edge)).index()));
        }
        // With detail meshes, the tile's search tree is built from true positions and not from the grid.
        detail_meshes_.insert(detail_meshes_.end(), {3 * face.index(), 3, face.index(), 1});
        // Two bits of flags for each edge.
        constexpr unsigned char all_on_boundary =
            DT_DETAIL_EDGE_BOUNDARY | DT_DETAIL_EDGE_BOUNDARY << 2 | DT_DETAIL_EDGE_BOUNDARY << 4;
        detail_triangles_.insert(detail_triangles_.end(), {0, 1, 2, all_on_boundary});
    }

    void set_bounds(dtNavMeshCreateParams& params) {
        float widest = 0;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            float low = vertices_[axis];
            float high = low;
            for (std::size_t at = axis; at < vertices_.size(); at += 3) {
                low = std::min(low, vertices_[at]);
                high = std::max(high, vertices_[at]);
            }
            // An end point on the very edge of a tile would count as outside it.
            const float margin = scaled(4) + std::max(std::abs(low), std::abs(high)) / 100'000;
            params.bmin[axis] = low - margin;
            params.bmax[axis] = high + margin;
            widest = std::max(widest, params.bmax[axis] - params.bmin[axis]);
        }
        params.cs = params.ch = widest / 65'000;
        std::copy_n(params.bmin, 3, layout_.orig);
        layout_.tileWidth = layout_.tileHeight = widest;
        layout_.maxTiles = 1;
        layout_.maxPolys = static_cast<int>(std::bit_ceil(mesh_.face_count() + links_.size()));
    }

    [[nodiscard]] float scaled(double length) const { return static_cast<float>(length / options_.scale); }

    std::string create_tile() {
        std::vector<float> link_ends;
        std::vector<unsigned> link_numbers;
        for (const OffMeshLink& link : links_) {
            append(link_ends, link.from);
            append(link_ends, link.to);
            link_numbers.push_back(static_cast<unsigned>(link_numbers.size()));
        }
        const std::vector<unsigned short> grid_vertices(vertices_.size());
        const std::vector<unsigned short> flags(std::max(mesh_.face_count(), links_.size()), walkable_flags);
        const std::vector<float> link_radii(links_.size(), scaled(2));
        const std::vector<unsigned char> zeros(links_.size());
        dtNavMeshCreateParams params{};
        params.verts = grid_vertices.data();
        params.vertCount = static_cast<int>(numbers_.size());
        params.polys = polygons_.data();
        params.polyFlags = params.offMeshConFlags = flags.data();
        params.polyAreas = areas_.data();
        params.polyCount = params.detailTriCount = static_cast<int>(mesh_.face_count());
        params.nvp = 3;
        params.detailMeshes = detail_meshes_.data();
        params.detailVerts = detail_vertices_.data();
        params.detailVertsCount = 3 * params.polyCount;
        params.detailTris = detail_triangles_.data();
        params.offMeshConVerts = link_ends.data();
        params.offMeshConRad = link_radii.data();
        params.offMeshConAreas = params.offMeshConDir = zeros.data();
        params.offMeshConUserID = link_numbers.data();
        params.offMeshConCount = static_cast<int>(links_.size());
        params.walkableHeight = scaled(options_.agent_height);
        params.walkableRadius = scaled(options_.agent_radius);
        params.walkableClimb = scaled(std::max(options_.max_step, 1.0));
        params.buildBvTree = true;
        set_bounds(params);

        unsigned char* data = nullptr;
        int size = 0;
        if (!dtCreateNavMeshData(&params, &data, &size)) {
            throw std::bad_alloc{};
        }
        const std::unique_ptr<unsigned char, void (*)(void*)> owner{data, dtFree};
        return {data, data + size};
    }

    /// Detour attaches each end to the nearest polygon or, without a word, to none.
    void require_attached(const dtNavMesh& loaded, const dtMeshTile& tile) const {
        for (std::size_t index = 0; index < links_.size(); ++index) {
            unsigned attached = 0;
            const bool is_stored = static_cast<std::size_t>(tile.header->offMeshConCount) == links_.size();
            for (unsigned at = is_stored ? tile.polys[mesh_.face_count() + index].firstLink : DT_NULL_LINK;
                 at != DT_NULL_LINK; at = tile.links[at].next) {
                const Point& end = tile.links[at].edge == 0 ? links_[index].from : links_[index].to;
                const FaceId face{loaded.decodePolyIdPoly(tile.links[at].ref)};
                attached +=
                    face.index() < mesh_.face_count() && std::abs(height_at(mesh_.triangle(face), end) - end.z) <= 1
                        ? 1U
                        : 0U;
            }
            if (attached != 2) {
                refuse(FailureKind::unsupported,
                       "Detour does not attach the off-mesh connection from {} to {} to its floors; move its ends away "
                       "from edges, or lower --max-step",
                       point_text(links_[index].from), point_text(links_[index].to));
            }
        }
    }

    std::string tile_set(const std::string& tile) const {
        std::vector<unsigned char> copy{tile.begin(), tile.end()};
        dtNavMesh loaded;
        dtTileRef reference = 0;
        if (dtStatusFailed(loaded.init(&layout_)) ||
            dtStatusFailed(loaded.addTile(copy.data(), static_cast<int>(copy.size()), 0, 0, &reference))) {
            refuse(FailureKind::unsupported, "Detour does not load the tile");
        }
        require_attached(loaded, *loaded.getTileByRef(reference));
        constexpr std::uint32_t magic = 0x4d534554;
        std::string file;
        for (const std::uint32_t word : {magic, 1U, 1U}) {
            append_little_endian(file, word, 4);
        }
        file.append(reinterpret_cast<const char*>(&layout_), sizeof layout_);
        append_little_endian(file, reference, sizeof reference);
        append_little_endian(file, tile.size(), 4);
        return file + tile;
    }

    const HalfEdgeMesh& mesh_;
    std::span<const OffMeshLink> links_;
    const DetourOptions& options_;
    std::map<std::pair<VertexId, float>, std::size_t> numbers_;
    std::vector<float> vertices_;
    std::vector<unsigned short> polygons_;
    std::vector<unsigned char> areas_;
    std::vector<unsigned> detail_meshes_;
    std::vector<float> detail_vertices_;
    std::vector<unsigned char> detail_triangles_;
    dtNavMeshParams layout_{};
};

} // namespace

Result<Encoded> write_detour(const HalfEdgeMesh& mesh, std::span<const OffMeshLink> links,
                             const DetourOptions& options) {
    return guarded([&] {
        if (mesh.face_count() == 0 ||
            !(options.scale > 0 && std::isfinite(options.scale) && is_finite(options.offset))) {
            refuse(FailureKind::bad_value, "Detour needs a valid mesh, a positive scale and a finite offset");
        }
        Encoded encoded{TileBuilder{mesh, links, options}.build()};
        if (const auto costly = std::ranges::count_if(links, [](const OffMeshLink& link) { return link.penalty != 0; });
            costly != 0) {
            encoded.notes.push_back(fmt::format("left behind the penalty of {}, which Detour cannot hold",
                                                count_text(static_cast<std::size_t>(costly), "off-mesh connection")));
        }
        return encoded;
    });
}

} // namespace navcheck
