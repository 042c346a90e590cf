#include "generate/voxel_floor.hpp"

#include <navcheck/mesh_info.hpp>

#include "base/text.hpp"
#include "geometry/box_tree.hpp"
#include "navmesh/refusal.hpp"

#include <Recast.h>

namespace navcheck {
namespace {

/// Recast numbers its spans in 24 bits, and its cells along one side in 16.
constexpr double most_columns = 16'000'000;
constexpr double most_cells_a_side = 65'000;
constexpr double most_cells_drawn = 100'000'000;
constexpr double most_cells_high = 8000;
constexpr double smallest_region = 100 * 100;

template <class T>
std::unique_ptr<T, void (*)(T*)> owned(T* object, void (*free)(T*)) {
    if (object == nullptr) {
        throw std::bad_alloc{};
    }
    return {object, free};
}

void require_built(bool built) {
    if (!built) {
        refuse(FailureKind::limit, "the level is too detailed for Recast, or memory ran out; try a larger --cell-size");
    }
}

void require_grid_fits(const GroundMesh& solid, std::span<const std::uint8_t> areas, const Point& size,
                       double cell_size) {
    double floor_area = 0;
    double drawn_area = 0;
    double box_sides = 0;
    for (const FaceId face : solid.face_ids()) {
        const Box box = box_of(solid.triangle(face));
        floor_area += areas[face.index()] == 0 ? 0 : area_from_above(solid.triangle(face));
        drawn_area += area_from_above(solid.triangle(face));
        box_sides += box.max.x - box.min.x + box.max.y - box.min.y;
    }
    const auto fits = [&](double cell) {
        return (size.x / cell + 3) * (size.y / cell + 3) <= most_columns &&
               std::max(size.x, size.y) / cell <= most_cells_a_side && floor_area / cell / cell <= most_columns &&
               drawn_area / cell / cell + box_sides / cell <= most_cells_drawn;
    };
    if (fits(cell_size)) {
        return;
    }
    double larger = std::ceil(cell_size);
    while (!fits(larger)) {
        larger = std::ceil(larger * 1.02);
    }
    refuse(FailureKind::limit, "a grid of {} by {} cells is too large for this level; --cell-size {} would fit",
           number_text(std::ceil(size.x / cell_size)), number_text(std::ceil(size.y / cell_size)), number_text(larger));
}

/// Recast's space: y is up, and the origin is at the level's corner, where floats are precise.
struct Grid {
    Point corner;
    float cell = 0;
    float cell_height = 0;
    int climb = 0;
    int headroom = 0;

    [[nodiscard]] std::array<float, 3> to_recast(const Point& at) const {
        return {static_cast<float>(at.x - corner.x), static_cast<float>(at.z - corner.z),
                static_cast<float>(corner.y - at.y)};
    }
    [[nodiscard]] Point from_recast(const float* at) const {
        return {corner.x + at[0], corner.y - at[2], corner.z + at[1]};
    }
};

int whole_cells(double cells, int most) {
    return static_cast<int>(std::clamp<double>(cells, 0, most));
}

void voxelise(const GroundMesh& solid, std::span<const std::uint8_t> areas, const Point& size, const Grid& grid,
              rcContext& context, rcCompactHeightfield& open) {
    const auto field = owned(rcAllocHeightfield(), rcFreeHeightField);
    const int width = static_cast<int>(std::ceil(size.x / grid.cell)) + 1;
    const int depth = static_cast<int>(std::ceil(size.y / grid.cell)) + 1;
    const std::array<float, 3> low{};
    const std::array high{static_cast<float>(width) * grid.cell, static_cast<float>(size.z) + 4 * grid.cell_height,
                          static_cast<float>(depth) * grid.cell};
    require_built(
        rcCreateHeightfield(&context, *field, width, depth, low.data(), high.data(), grid.cell, grid.cell_height));
    for (const FaceId face : solid.face_ids()) {
        const auto [a, b, c] = solid.triangle(face);
        require_built(rcRasterizeTriangle(&context, grid.to_recast(to_point(a)).data(),
                                          grid.to_recast(to_point(b)).data(), grid.to_recast(to_point(c)).data(),
                                          areas[face.index()], *field, grid.climb));
    }
    // The usual ledge filter is left out: it takes a cell off every edge, and the agent's radius is to decide that.
    rcFilterLowHangingWalkableObstacles(&context, grid.climb, *field);
    rcFilterWalkableLowHeightSpans(&context, grid.headroom, *field);
    require_built(rcGetHeightFieldSpanCount(&context, *field) < 1 << 24);
    require_built(rcBuildCompactHeightfield(&context, grid.headroom, grid.climb, *field, open));
}

/// Where Recast finds no voxel for a sample, it gives it the greatest height. The polygon's corners know better.
void mend_lost_heights(std::span<Point> samples, std::size_t corners, const Grid& grid) {
    for (Point& sample : samples.subspan(corners)) {
        if (sample.z - grid.corner.z <= 2 * most_cells_high * grid.cell_height) {
            continue;
        }
        double weights = 0;
        double sum = 0;
        for (const Point& corner : samples.first(corners)) {
            const double weight = 1 / (1 + length_from_above(corner - sample));
            weights += weight;
            sum += weight * corner.z;
        }
        sample.z = sum / weights;
    }
}

Polygons collect_triangles(const rcPolyMesh& polygons, const rcPolyMeshDetail& detail, const Grid& grid) {
    Polygons found;
    for (std::ptrdiff_t vertex = 0; vertex < detail.nverts; ++vertex) {
        found.positions.push_back(grid.from_recast(detail.verts + 3 * vertex));
    }
    for (std::ptrdiff_t polygon = 0; polygon < detail.nmeshes; ++polygon) {
        const unsigned* const part = detail.meshes + 4 * polygon;
        const std::span<const unsigned short> slots{polygons.polys + polygon * 2 * polygons.nvp,
                                                    static_cast<std::size_t>(polygons.nvp)};
        mend_lost_heights(std::span{found.positions}.subspan(part[0], part[1]),
                          static_cast<std::size_t>(std::ranges::find(slots, RC_MESH_NULL_IDX) - slots.begin()), grid);
        for (std::size_t triangle = part[2]; triangle < part[2] + part[3]; ++triangle) {
            const unsigned char* const corners = detail.tris + 4 * triangle;
            found.indices.insert(found.indices.end(),
                                 {part[0] + corners[0], part[0] + corners[1], part[0] + corners[2]});
            found.sizes.push_back(3);
            found.materials.push_back(polygons.areas[polygon]);
        }
    }
    return found;
}

} // namespace

VoxelFloor find_voxel_floor(const GroundMesh& solid, std::span<const std::uint8_t> areas,
                            const ImportOptions& options) {
    const std::optional<Bounds> bounds = bounds_of(solid);
    if (!bounds) {
        return {};
    }
    const Point size = bounds->max - bounds->min;
    require_grid_fits(solid, areas, size, options.cell_size);
    const double cell_height = std::max(options.cell_size / 4, size.z / most_cells_high);
    if (cell_height > options.agent_height / 3) {
        refuse(FailureKind::limit,
               "cells {} high are too coarse for an agent {} high; lower --cell-size, or leave out what lies far above "
               "or below",
               number_text(cell_height), number_text(options.agent_height));
    }
    // A slope at the limit must be climbable from one cell to the next, whatever the step.
    const double slope_rise =
        options.cell_size * std::tan(std::min(options.max_slope, 70.0) * std::numbers::pi / 180) + cell_height;
    const Grid grid{{bounds->min.x, bounds->max.y, bounds->min.z - cell_height / 2},
                    static_cast<float>(options.cell_size),
                    static_cast<float>(cell_height),
                    whole_cells(std::max(options.max_step, slope_rise) / cell_height, 8000),
                    whole_cells(std::ceil(options.agent_height / cell_height), 255)};

    rcContext context{false};
    const auto open = owned(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    voxelise(solid, areas, size, grid, context, *open);
    if (open->spanCount == 0) {
        return {};
    }
    if (options.agent_radius > 0) {
        require_built(rcErodeWalkableArea(
            &context, whole_cells(std::ceil(options.agent_radius / options.cell_size), 127), *open));
    }
    const int least_cells = whole_cells(smallest_region / options.cell_size / options.cell_size, 1 << 24);
    require_built(rcBuildDistanceField(&context, *open) &&
                  rcBuildRegions(&context, *open, 0, least_cells, 4 * least_cells));
    const auto contours = owned(rcAllocContourSet(), rcFreeContourSet);
    require_built(rcBuildContours(&context, *open, 1.0F, 120, *contours));
    if (contours->nconts == 0) {
        return {};
    }
    const auto polygons = owned(rcAllocPolyMesh(), rcFreePolyMesh);
    const auto detail = owned(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    require_built(rcBuildPolyMesh(&context, *contours, 6, *polygons));
    require_built(rcBuildPolyMeshDetail(&context, *polygons, *open, 6 * grid.cell, 4 * grid.cell_height, *detail));
    return {collect_triangles(*polygons, *detail, grid), cell_height};
}

} // namespace navcheck
