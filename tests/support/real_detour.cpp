#include "support/real_detour.hpp"

#include "base/disjoint_sets.hpp"

#include <DetourNavMeshBuilder.h>
#include <Recast.h>

namespace navcheck::test {
namespace {

template <class T>
auto owned(T* object, void (*free)(T*)) {
    return std::unique_ptr<T, void (*)(T*)>{object, free};
}

struct Bakery {
    static constexpr float cell = 0.2F;
    static constexpr float cell_height = 0.1F;
    static constexpr int border = 4;

    /// Empty if the tile has no ground.
    [[nodiscard]] std::string tile(int x, int y) const {
        const int side = tile_cells + 2 * border;
        const std::array from{low[0] + (x * tile_cells - border) * cell, low[1],
                              low[2] + (y * tile_cells - border) * cell};
        const std::array to{from[0] + side * cell, high[1] + 1, from[2] + side * cell};
        rcContext context{false};
        const int vertices = points.size() / 3;
        const int faces = corners.size() / 3;
        std::vector<unsigned char> areas(faces);
        const auto field = owned(rcAllocHeightfield(), rcFreeHeightField);
        const auto open = owned(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
        const auto contours = owned(rcAllocContourSet(), rcFreeContourSet);
        const auto polygons = owned(rcAllocPolyMesh(), rcFreePolyMesh);
        const auto detail = owned(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
        const int height = agent ? static_cast<int>(std::ceil(agent->height / cell_height - 1e-3)) : 18;
        const int climb = agent ? static_cast<int>(agent->climb / cell_height + 1e-3) : 5;
        const int radius = agent ? static_cast<int>(std::ceil(agent->radius / cell - 1e-3)) : 1;
        rcMarkWalkableTriangles(&context, agent ? agent->slope : 45, points.data(), vertices, corners.data(), faces,
                                areas.data());
        rcCreateHeightfield(&context, *field, side, side, from.data(), to.data(), cell, cell_height);
        rcRasterizeTriangles(&context, points.data(), vertices, corners.data(), areas.data(), faces, *field, climb);
        if (agent) {
            rcFilterLowHangingWalkableObstacles(&context, climb, *field);
            rcFilterLedgeSpans(&context, height, climb, *field);
        }
        rcFilterWalkableLowHeightSpans(&context, height, *field);
        EXPECT_TRUE(rcBuildCompactHeightfield(&context, height, climb, *field, *open) &&
                    rcErodeWalkableArea(&context, radius, *open) && rcBuildDistanceField(&context, *open) &&
                    rcBuildRegions(&context, *open, border, 16, 400) &&
                    rcBuildContours(&context, *open, 1.3F, 60, *contours) &&
                    rcBuildPolyMesh(&context, *contours, 6, *polygons) &&
                    rcBuildPolyMeshDetail(&context, *polygons, *open, 1, cell_height, *detail));
        if (polygons->npolys == 0) {
            return {};
        }
        std::fill_n(polygons->flags, polygons->npolys, 5);
        const std::vector<float> radii(directions.size(), 0.5F);
        const std::vector<unsigned short> flags(directions.size(), 0x109);
        dtNavMeshCreateParams params{
            polygons->verts,  polygons->nverts, polygons->polys, polygons->flags,   polygons->areas,  polygons->npolys,
            polygons->nvp,    detail->meshes,   detail->verts,   detail->nverts,    detail->tris,     detail->ntris,
            jump_ends.data(), radii.data(),     flags.data(),    directions.data(), directions.data()};
        params.offMeshConCount = directions.size();
        params.tileX = x;
        params.tileY = y;
        std::copy_n(polygons->bmin, 3, params.bmin);
        std::copy_n(polygons->bmax, 3, params.bmax);
        const RecastAgent recorded = agent.value_or(RecastAgent{0.25F, 1.75F, 0.5F});
        params.walkableHeight = recorded.height;
        params.walkableRadius = recorded.radius;
        params.walkableClimb = recorded.climb;
        params.cs = cell;
        params.ch = cell_height;
        unsigned char* data = nullptr;
        int size = 0;
        EXPECT_TRUE(dtCreateNavMeshData(&params, &data, &size));
        const std::unique_ptr<unsigned char, void (*)(void*)> owner{data, dtFree};
        return {data, data + size};
    }

    int tile_cells = 0;
    std::optional<RecastAgent> agent{};
    std::vector<float> points;
    std::vector<int> corners;
    std::vector<float> jump_ends;
    std::vector<unsigned char> directions;
    std::array<float, 3> low{};
    std::array<float, 3> high{};
};

} // namespace

Names tiles_of(const std::string& set) {
    Names tiles;
    for (std::size_t at = 40; at < set.size(); at += 8 + tiles.back().size()) {
        tiles.push_back(set.substr(at + 8, value_at<std::uint32_t>(set, at + 4)));
    }
    return tiles;
}

RealDetour::RealDetour(const std::string& set) : tiles(tiles_of(set)) {
    const auto layout = value_at<dtNavMeshParams>(set, 12);
    EXPECT_TRUE(dtStatusSucceed(mesh.init(&layout)));
    std::size_t record = 40;
    for (std::string& tile : tiles) {
        dtTileRef added = 0;
        EXPECT_TRUE(dtStatusSucceed(mesh.addTile(reinterpret_cast<unsigned char*>(tile.data()), tile.size(), 0,
                                                 value_at<dtTileRef>(set, record), &added)));
        record += 8 + tile.size();
        for (int polygon = 0; polygon < value_at<dtMeshHeader>(tile, 0).offMeshBase; ++polygon) {
            numbers[added | polygon] = polygons.size();
            polygons.push_back(added | polygon);
        }
    }
    query.init(&mesh, 65535);
}

std::array<float, 3> RealDetour::at(const Point& point) {
    return {static_cast<float>(point.x / 100), static_cast<float>(point.z / 100), static_cast<float>(-point.y / 100)};
}

Point RealDetour::middle(std::size_t polygon) const {
    const dtMeshTile* tile = nullptr;
    const dtPoly* stored = nullptr;
    mesh.getTileAndPolyByRefUnsafe(polygons[polygon], &tile, &stored);
    Point sum;
    for (const unsigned short vertex : std::span{stored->verts, stored->vertCount}) {
        sum.x += 100.0 * tile->verts[std::size_t{3} * vertex] / stored->vertCount;
        sum.y -= 100.0 * tile->verts[3 * vertex + 2] / stored->vertCount;
    }
    float height = 0;
    query.getPolyHeight(polygons[polygon], at(sum).data(), &height);
    return {sum.x, sum.y, 100.0 * height};
}

std::set<std::pair<std::size_t, std::size_t>> RealDetour::links() const {
    std::set<std::pair<std::size_t, std::size_t>> found;
    for (const auto& [reference, number] : numbers) {
        const dtMeshTile* tile = nullptr;
        const dtPoly* polygon = nullptr;
        mesh.getTileAndPolyByRefUnsafe(reference, &tile, &polygon);
        for (unsigned link = polygon->firstLink; link != DT_NULL_LINK; link = tile->links[link].next) {
            if (const auto far = numbers.find(tile->links[link].ref); far != numbers.end()) {
                found.emplace(number, far->second);
            }
        }
    }
    return found;
}

std::size_t RealDetour::count_components() const {
    DisjointSets sets{polygons.size()};
    return polygons.size() -
           std::ranges::count_if(links(), [&](const auto& link) { return sets.unite(link.first, link.second); });
}

bool RealDetour::arrives(const Point& from, const Point& to, float reach) const {
    const auto nearest = [&](const Point& point) {
        dtPolyRef found = 0;
        std::array<float, 3> on_it{};
        query.findNearestPoly(at(point).data(), std::array{reach, 0.3F, reach}.data(), &filter, &found, on_it.data());
        EXPECT_NE(found, 0);
        return found;
    };
    std::vector<dtPolyRef> path(40000);
    int length = 0;
    const dtStatus status = query.findPath(nearest(from), nearest(to), at(from).data(), at(to).data(), &filter,
                                           path.data(), &length, path.size());
    return dtStatusSucceed(status) && !dtStatusDetail(status, DT_PARTIAL_RESULT) && path[length - 1] == nearest(to);
}

namespace {

std::string bake_tiles(Bakery bakery, const GroundMesh& level, const std::vector<Jump>& jumps) {
    for (const FaceId face : level.face_ids()) {
        for (const int k : {0, 2, 1}) {
            bakery.corners.push_back(bakery.corners.size());
            std::ranges::copy(RealDetour::at(to_point(level.triangle(face)[k])), std::back_inserter(bakery.points));
        }
    }
    for (const Jump& jump : jumps) {
        std::ranges::copy(RealDetour::at(jump.from), std::back_inserter(bakery.jump_ends));
        std::ranges::copy(RealDetour::at(jump.to), std::back_inserter(bakery.jump_ends));
        bakery.directions.push_back(jump.both_ways ? 1 : 0);
    }
    rcCalcBounds(bakery.points.data(), bakery.points.size() / 3, bakery.low.data(), bakery.high.data());
    const float size = bakery.tile_cells * Bakery::cell;
    std::string records;
    std::uint32_t count = 0;
    for (int x = 0; x * size < bakery.high[0] - bakery.low[0]; ++x) {
        for (int y = 0; y * size < bakery.high[2] - bakery.low[2]; ++y) {
            if (const std::string tile = bakery.tile(x, y); !tile.empty()) {
                records +=
                    bytes_of<std::uint32_t>(1U << 22U | count++ << 10U) + bytes_of<std::uint32_t>(tile.size()) + tile;
            }
        }
    }
    return "TESM" + bytes_of(1) + bytes_of(count) +
           bytes_of(dtNavMeshParams{{bakery.low[0], bakery.low[1], bakery.low[2]}, size, size, 4096, 1024}) + records;
}

} // namespace

std::string baked_by_recast(const GroundMesh& level, int tile_cells, const std::vector<Jump>& jumps) {
    return bake_tiles({tile_cells}, level, jumps);
}

std::string baked_for(const GroundMesh& level, const RecastAgent& agent) {
    return bake_tiles({160, agent}, level, {});
}

} // namespace navcheck::test
