#include "recast_bake.hpp"

#include <DetourAlloc.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <algorithm>
#include <cmath>
#include <memory>

namespace navcheck::bench {
namespace {

template <class T>
auto owned(T* object, void (*free)(T*)) {
    return std::unique_ptr<T, void (*)(T*)>{object, free};
}

float metres(double length) {
    return static_cast<float>(length / 100);
}

std::string tile_of(rcPolyMesh& polygons, const rcPolyMeshDetail& detail, const Agent& agent) {
    std::fill_n(polygons.flags, polygons.npolys, 1);
    dtNavMeshCreateParams tile{};
    tile.verts = polygons.verts;
    tile.vertCount = polygons.nverts;
    tile.polys = polygons.polys;
    tile.polyFlags = polygons.flags;
    tile.polyAreas = polygons.areas;
    tile.polyCount = polygons.npolys;
    tile.nvp = polygons.nvp;
    tile.detailMeshes = detail.meshes;
    tile.detailVerts = detail.verts;
    tile.detailVertsCount = detail.nverts;
    tile.detailTris = detail.tris;
    tile.detailTriCount = detail.ntris;
    std::ranges::copy(polygons.bmin, std::begin(tile.bmin));
    std::ranges::copy(polygons.bmax, std::begin(tile.bmax));
    tile.walkableHeight = metres(agent.height_or_default());
    tile.walkableRadius = metres(agent.radius_or_default());
    tile.walkableClimb = metres(agent.step_or_default());
    tile.cs = polygons.cs;
    tile.ch = polygons.ch;
    tile.buildBvTree = true;
    unsigned char* data = nullptr;
    int size = 0;
    if (!dtCreateNavMeshData(&tile, &data, &size)) {
        return {};
    }
    const std::unique_ptr<unsigned char, void (*)(void*)> owner{data, dtFree};
    return {data, data + size};
}

} // namespace

std::string recast_bake(const GroundMesh& level, const Agent& agent, double cell_size) {
    std::vector<float> points;
    for (const Vertex& at : level.vertices()) {
        points.insert(points.end(), {metres(at.x), metres(at.z), metres(-at.y)});
    }
    std::vector<int> corners;
    for (const FaceId face : level.face_ids()) {
        for (const unsigned k : {0U, 2U, 1U}) {
            corners.push_back(static_cast<int>(level.start(half_edge(face, k)).index()));
        }
    }
    const auto vertices = static_cast<int>(level.vertex_count());
    const auto faces = static_cast<int>(level.face_count());
    const float cell = metres(cell_size);
    const double layer = cell_size * 2 / 3;
    const auto climb = static_cast<int>(agent.step_or_default() / layer);
    const auto height = static_cast<int>(std::ceil(agent.height_or_default() / layer));
    const auto radius = static_cast<int>(std::ceil(agent.radius_or_default() / cell_size));
    std::array<float, 3> low{};
    std::array<float, 3> high{};
    int width = 0;
    int depth = 0;
    rcCalcBounds(points.data(), vertices, low.data(), high.data());
    rcCalcGridSize(low.data(), high.data(), cell, &width, &depth);

    rcContext context{false};
    std::vector<unsigned char> areas(level.face_count());
    const auto field = owned(rcAllocHeightfield(), rcFreeHeightField);
    const auto open = owned(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    const auto contours = owned(rcAllocContourSet(), rcFreeContourSet);
    const auto polygons = owned(rcAllocPolyMesh(), rcFreePolyMesh);
    const auto detail = owned(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    rcMarkWalkableTriangles(&context, static_cast<float>(agent.slope_or_default()), points.data(), vertices,
                            corners.data(), faces, areas.data());
    if (!rcCreateHeightfield(&context, *field, width, depth, low.data(), high.data(), cell, metres(layer)) ||
        !rcRasterizeTriangles(&context, points.data(), vertices, corners.data(), areas.data(), faces, *field, climb)) {
        return {};
    }
    rcFilterLowHangingWalkableObstacles(&context, climb, *field);
    rcFilterLedgeSpans(&context, height, climb, *field);
    rcFilterWalkableLowHeightSpans(&context, height, *field);
    const bool is_built = rcBuildCompactHeightfield(&context, height, climb, *field, *open) &&
                          rcErodeWalkableArea(&context, radius, *open) && rcBuildDistanceField(&context, *open) &&
                          rcBuildRegions(&context, *open, 0, 64, 400) &&
                          rcBuildContours(&context, *open, 1.3F, static_cast<int>(12 / cell), *contours) &&
                          rcBuildPolyMesh(&context, *contours, 6, *polygons) &&
                          rcBuildPolyMeshDetail(&context, *polygons, *open, 6 * cell, metres(layer), *detail);
    return is_built ? tile_of(*polygons, *detail, agent) : std::string{};
}

} // namespace navcheck::bench
