#include "base/refusal.hpp"
#include "formats/detour/tiling.hpp"
#include "geometry/plane.hpp"

#include <DetourNavMeshBuilder.h>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace navcheck::tiling {
namespace {

constexpr unsigned short no_index = 0xffff;
constexpr unsigned short portal_bit = 0x8000;
/// Any flags but 0, which would hide a polygon from the default filter.
constexpr unsigned short walkable_flags = 1;

class TileBuilder {
public:
    TileBuilder(const Job& job, const TileFrame& frame, std::span<const Piece> pieces,
                std::span<const std::uint32_t> links)
        : job_(job), mesh_(job.mesh), frame_(frame), pieces_(pieces), links_(links) {}

    DetourTile build() {
        plan_fans();
        std::vector<std::pair<FaceId, std::array<Side, 3>>> blades;
        std::vector<Side> sides;
        for (std::size_t index = 0; index < pieces_.size(); ++index) {
            const Piece& piece = pieces_[index];
            const auto fan = fans_.find(index);
            sides.clear();
            for (std::size_t k = 0; k < piece.size; ++k) {
                const std::size_t corner = k + (fan == fans_.end() ? 0 : fan->second.hub);
                sides.push_back({vertex_at(piece, corner), neighbour_at(piece[corner])});
            }
            if (fan == fans_.end()) {
                add_polygon(piece.face, sides);
                continue;
            }
            add_polygon(piece.face, blade_of(sides, index, 0));
            for (std::size_t k = 1; k + 2 < piece.size; ++k) {
                blades.emplace_back(piece.face, blade_of(sides, index, k));
            }
        }
        std::ranges::for_each(blades, [&](const auto& blade) { add_polygon(blade.first, blade.second); });
        std::string bytes = create();
        // Detour takes vertices on a 16-bit grid and keeps them as floats, which are then put right.
        std::memcpy(&bytes[(sizeof(dtMeshHeader) + 3) / 4 * 4], vertices_.data(), vertices_.size() * sizeof(float));
        return {frame_.cell.x, frame_.cell.y, std::move(bytes), std::move(faces_)};
    }

private:
    struct Side {
        unsigned short vertex;
        unsigned short neighbour;
    };

    /// Its first triangle takes the piece's own number.
    struct Fan {
        std::size_t hub = 0;
        std::size_t second_blade = 0;
    };

    /// The two sides of a step have vertices of their own.
    unsigned short vertex_at(const Piece& piece, std::size_t k) {
        const bool is_of_mesh = piece[k].edge && piece[k + piece.size - 1].edge;
        const std::array at = job_.world(piece[k].at);
        const auto [found, is_new] = numbers_.try_emplace(
            is_of_mesh ? Key{mesh_.start(next(piece[k].edge)), {static_cast<float>(piece[k].at.z)}} : Key{{}, at},
            numbers_.size());
        if (numbers_.size() + 2 * links_.size() > most_tile_vertices) {
            refuse(FailureKind::limit,
                   "a Detour tile holds at most {} vertices, and one needs more; give a smaller --tile-size",
                   most_tile_vertices);
        }
        if (is_new) {
            vertices_.insert(vertices_.end(), at.begin(), at.end());
        }
        return static_cast<unsigned short>(found->second);
    }

    [[nodiscard]] unsigned short neighbour_at(const Piece::Corner& corner) const {
        if (!corner.edge) {
            return portal_bit | static_cast<unsigned short>(corner.border);
        }
        const HalfEdgeId twin = mesh_.twin(corner.edge);
        if (!twin) {
            return no_index;
        }
        const std::size_t index = find_piece(pieces_, face_of(twin)).value();
        const auto fan = fans_.find(index);
        if (fan == fans_.end()) {
            return static_cast<unsigned short>(index);
        }
        std::size_t k = 0;
        while (pieces_[index][fan->second.hub + k].edge != twin) {
            ++k;
        }
        return blade_number(index, std::clamp<std::size_t>(k, 1, pieces_[index].size - 2U) - 1);
    }

    /// A piece with too many corners, or with a dent that widening made, becomes a fan of triangles.
    void plan_fans() {
        std::size_t count = pieces_.size();
        for (std::size_t index = 0; index < pieces_.size(); ++index) {
            const Piece& piece = pieces_[index];
            const std::optional<std::size_t> dent = dent_of(piece);
            if (dent || piece.size > DT_VERTS_PER_POLYGON) {
                fans_[index] = {dent.value_or(0), count};
                count += piece.size - 3U;
            }
        }
        if (count + links_.size() > most_tile_polygons) {
            refuse(FailureKind::limit,
                   "a Detour tile holds at most {} polygons, and one needs more; give a smaller --tile-size",
                   most_tile_polygons);
        }
    }

    static std::optional<std::size_t> dent_of(const Piece& piece) {
        for (std::size_t k = 1; piece.size > 3 && k <= piece.size; ++k) {
            if (leftward(from_above(piece[k].at - piece[k - 1].at), from_above(piece[k + 1].at - piece[k].at)) > 0) {
                return k;
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] unsigned short blade_number(std::size_t piece, std::size_t k) const {
        return static_cast<unsigned short>(k == 0 ? piece : fans_.at(piece).second_blade + k - 1);
    }

    /// The sides start at the hub.
    [[nodiscard]] std::array<Side, 3> blade_of(std::span<const Side> sides, std::size_t piece, std::size_t k) const {
        return {k == 0 ? sides[0] : Side{sides[0].vertex, blade_number(piece, k - 1)}, sides[k + 1],
                k + 3 == sides.size() ? sides[k + 2] : Side{sides[k + 2].vertex, blade_number(piece, k + 1)}};
    }

    [[nodiscard]] std::int32_t attribute_up_to(FaceId face, FaceAttribute attribute, std::int32_t fallback,
                                               std::int32_t most) const {
        const std::int32_t value = mesh_.attribute(face, attribute).value_or(fallback);
        if (const bool is_area = attribute == FaceAttribute::surface_type; value < 0 || value > most) {
            refuse(FailureKind::unsupported, "{} has {} {}, and Detour's {} are 0 to {}", face,
                   is_area ? "surface type" : "user data", value, is_area ? "areas" : "flags", most);
        }
        return value;
    }

    void add_polygon(FaceId face, std::span<const Side> sides) {
        faces_.push_back(face);
        areas_.push_back(
            static_cast<unsigned char>(attribute_up_to(face, FaceAttribute::surface_type, 0, DT_MAX_AREAS - 1)));
        flags_.push_back(
            job_.options.user_data_is_flags
                ? static_cast<unsigned short>(attribute_up_to(face, FaceAttribute::user_data, walkable_flags, no_index))
                : walkable_flags);
        for (const auto field : {&Side::vertex, &Side::neighbour}) {
            std::ranges::transform(sides, std::back_inserter(polygons_), field);
            polygons_.insert(polygons_.end(), DT_VERTS_PER_POLYGON - sides.size(), no_index);
        }
        // With detail meshes, the tile's search tree is built from true positions and not from the grid.
        const auto size = static_cast<unsigned char>(sides.size());
        detail_meshes_.insert(detail_meshes_.end(), {static_cast<unsigned>(detail_vertices_.size() / 3), size,
                                                     static_cast<unsigned>(detail_triangles_.size() / 4), size - 2U});
        for (const Side& side : sides) {
            std::copy_n(&vertices_[std::size_t{3} * side.vertex], 3, std::back_inserter(detail_vertices_));
        }
        for (unsigned char k = 2; k < size; ++k) {
            // Two bits for each edge.
            const unsigned on_outline = (k == 2 ? 1U : 0U) | 1U << 2U | (k + 1 == size ? 1U << 4U : 0U);
            detail_triangles_.insert(detail_triangles_.end(),
                                     {0, static_cast<unsigned char>(k - 1), k,
                                      static_cast<unsigned char>(on_outline * DT_DETAIL_EDGE_BOUNDARY)});
        }
    }

    void set_bounds(dtNavMeshCreateParams& params) const {
        float widest = 0;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            float low = vertices_[axis];
            float high = low;
            for (std::size_t at = axis; at < vertices_.size(); at += 3) {
                low = std::min(low, vertices_[at]);
                high = std::max(high, vertices_[at]);
            }
            // An end point on the very edge of a tile would count as outside it.
            const float margin = job_.scaled(4) + std::max(std::abs(low), std::abs(high)) / 100'000;
            params.bmin[axis] = low - margin;
            params.bmax[axis] = high + margin;
            if (const Cell cell = frame_.cell; frame_.grid && axis != 1) {
                params.bmin[axis] = job_.world(frame_.grid->corner(cell))[axis];
                params.bmax[axis] = job_.world(frame_.grid->corner({cell.x + 1, cell.y + 1}))[axis];
            }
            widest = std::max(widest, params.bmax[axis] - params.bmin[axis]);
        }
        params.cs = params.ch = widest / 65'000;
    }

    [[nodiscard]] std::string create() const {
        std::vector<float> link_ends;
        for (const std::uint32_t link : links_) {
            for (const Point& end : {job_.links[link].from.at, job_.links[link].to.at}) {
                std::ranges::copy(job_.world(mirrored(end)), std::back_inserter(link_ends));
            }
        }
        const std::vector<unsigned short> grid_vertices(vertices_.size());
        const std::vector<unsigned short> link_flags(links_.size(), walkable_flags);
        const std::vector<float> link_radii(links_.size(), job_.scaled(2));
        const std::vector<unsigned char> zeros(links_.size());
        dtNavMeshCreateParams params{};
        params.verts = grid_vertices.data();
        params.vertCount = static_cast<int>(numbers_.size());
        params.polys = polygons_.data();
        params.polyFlags = flags_.data();
        params.polyAreas = areas_.data();
        params.polyCount = static_cast<int>(faces_.size());
        params.nvp = DT_VERTS_PER_POLYGON;
        params.detailMeshes = detail_meshes_.data();
        params.detailVerts = detail_vertices_.data();
        params.detailVertsCount = static_cast<int>(detail_vertices_.size() / 3);
        params.detailTris = detail_triangles_.data();
        params.detailTriCount = static_cast<int>(detail_triangles_.size() / 4);
        params.offMeshConVerts = link_ends.data();
        params.offMeshConRad = link_radii.data();
        params.offMeshConFlags = link_flags.data();
        params.offMeshConAreas = params.offMeshConDir = zeros.data();
        params.offMeshConUserID = links_.data();
        params.offMeshConCount = static_cast<int>(links_.size());
        params.tileX = frame_.cell.x;
        params.tileY = frame_.cell.y;
        params.walkableHeight = job_.scaled(job_.options.agent.height_or_default());
        params.walkableRadius = job_.scaled(job_.options.agent.radius_or_default());
        params.walkableClimb = job_.scaled(frame_.climb);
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

    /// A vertex of the mesh and a height, or a place on a border.
    using Key = std::pair<VertexId, std::array<float, 3>>;

    const Job& job_;
    const HalfEdgeMesh& mesh_;
    const TileFrame& frame_;
    std::span<const Piece> pieces_;
    std::span<const std::uint32_t> links_;
    std::map<std::size_t, Fan> fans_;
    std::map<Key, std::size_t> numbers_;
    std::vector<FaceId> faces_;
    std::vector<float> vertices_;
    std::vector<unsigned short> polygons_;
    std::vector<unsigned short> flags_;
    std::vector<unsigned char> areas_;
    std::vector<unsigned> detail_meshes_;
    std::vector<float> detail_vertices_;
    std::vector<unsigned char> detail_triangles_;
};

} // namespace

std::array<float, 3> Job::world(const Point& at) const {
    const Point moved = at - mirrored(options.offset);
    const auto number = [&](double value) {
        return static_cast<float>(std::clamp(value / options.scale, -1e30, 1e30)) + 0.0F;
    };
    return {number(moved.x), number(moved.z), number(moved.y)};
}

DetourTile create_tile(const Job& job, const TileFrame& frame, std::span<const Piece> pieces,
                       std::span<const std::uint32_t> links) {
    return TileBuilder{job, frame, pieces, links}.build();
}

} // namespace navcheck::tiling
