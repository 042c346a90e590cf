// --generate on one core, beside Recast's plain pipeline with the same level, cells and agent.

#include "compare.hpp"

#include "courses.hpp"

#include <navcheck/import.hpp>

#include <Recast.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <random>

namespace {

using namespace navcheck;

template <class T>
auto owned(T* object, void (*free)(T*)) {
    return std::unique_ptr<T, void (*)(T*)>{object, free};
}

/// The steps of the Recast demo's solo mesh, with its usual settings. Returns how many triangles came out.
int recast_faces(const GroundMesh& level, const ImportOptions& options) {
    std::vector<float> points;
    for (const Vertex& at : level.vertices()) {
        points.insert(points.end(), {static_cast<float>(at.x), at.z, static_cast<float>(at.y)});
    }
    std::vector<int> corners;
    for (const VertexId corner : level.corners()) {
        corners.push_back(static_cast<int>(corner.index()));
    }
    const auto vertices = static_cast<int>(level.vertex_count());
    const auto faces = static_cast<int>(level.face_count());
    const auto cell = static_cast<float>(options.cell_size_or_default());
    const float cell_height = cell / 2;
    const int climb = static_cast<int>(options.agent.step_or_default() / cell_height);
    const int height = static_cast<int>(options.agent.height_or_default() / cell_height);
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
    rcMarkWalkableTriangles(&context, static_cast<float>(options.agent.slope_or_default()), points.data(), vertices,
                            corners.data(), faces, areas.data());
    if (!rcCreateHeightfield(&context, *field, width, depth, low.data(), high.data(), cell, cell_height) ||
        !rcRasterizeTriangles(&context, points.data(), vertices, corners.data(), areas.data(), faces, *field, climb)) {
        return 0;
    }
    rcFilterLowHangingWalkableObstacles(&context, climb, *field);
    rcFilterLedgeSpans(&context, height, climb, *field);
    rcFilterWalkableLowHeightSpans(&context, height, *field);
    const bool is_built =
        rcBuildCompactHeightfield(&context, height, climb, *field, *open) && rcErodeWalkableArea(&context, 0, *open) &&
        rcBuildDistanceField(&context, *open) && rcBuildRegions(&context, *open, 0, 64, 400) &&
        rcBuildContours(&context, *open, 1.3F, 120, *contours) && rcBuildPolyMesh(&context, *contours, 6, *polygons) &&
        rcBuildPolyMeshDetail(&context, *polygons, *open, 6 * cell, cell_height, *detail);
    return is_built ? detail->ntris : 0;
}

void beside_recast(const std::string& name, const GroundMesh& level) {
    Polygons polygons;
    std::ranges::transform(level.vertices(), std::back_inserter(polygons.positions), to_point);
    for (const FaceId face : level.face_ids()) {
        for (const unsigned k : {0U, 2U, 1U}) {
            polygons.indices.push_back(level.start(half_edge(face, k)).index());
        }
    }
    const ImportOptions options{.placement = {UpAxis::z, 1}, .ground = GroundFrom::generation, .threads = 1};
    std::size_t ours = 0;
    int theirs = 0;
    bench::compare(
        name, [&] { ours = import_polygons(polygons, options)->mesh.face_count(); }, "Recast",
        [&] { theirs = recast_faces(level, options); }, 1, 1.5);
    fmt::print("| its faces | {} | Recast's detail mesh: {} | |\n", ours, theirs);
}

/// Rolling ground of so many squares a side, whose vertices are raised at random by up to `roughness`.
Polygons hills(std::uint32_t squares, double spacing, double roughness) {
    const std::uint32_t side = squares + 1;
    std::mt19937 random{1};
    Polygons polygons;
    for (std::uint32_t index = 0; index < side * side; ++index) {
        const std::uint32_t row = index / side;
        const std::uint32_t column = index % side;
        const Point at{spacing * column, spacing * row};
        polygons.positions.push_back({at.x, at.y,
                                      150 * std::sin(at.x / 450) * std::cos(at.y / 500) +
                                          roughness * static_cast<double>(random() % 100) / 100});
        if (row > 0 && column > 0) {
            polygons.indices.insert(polygons.indices.end(),
                                    {index, index - 1, index - side, index - 1, index - side - 1, index - side});
        }
    }
    return polygons;
}

} // namespace

/// OBJ files that are named are measured too.
int main(int argc, char** argv) {
    fmt::print("| level | navcheck | compared with | ratio (target) |\n|---|---|---|---|\n");
    std::mt19937 random{1};
    const fuzz::Pick pick = [&](int low, int high) {
        return low + static_cast<int>(random() % static_cast<unsigned>(high - low + 1));
    };
    const ImportOptions as_given{.placement = {UpAxis::z, 1}};
    beside_recast("40 platforms with stairs, ramps and doors",
                  import_polygons(fuzz::make_course(pick, 40).polygons, as_given)->mesh);
    beside_recast("hills 100 m square, in triangles of 2 m", import_polygons(hills(50, 200, 0), as_given)->mesh);
    beside_recast("rubble 25 m square, in triangles of 25 cm", import_polygons(hills(100, 25, 30), as_given)->mesh);
    for (const char* const path : std::span{argv, static_cast<std::size_t>(argc)}.subspan(1)) {
        const Result<Source> source = Source::from_file(path);
        const Result<Document> level = source ? import_level(*source, Format::obj) : source.failure();
        if (!level) {
            fmt::print(stderr, "{}: {}\n", path, level.failure().message);
            return 1;
        }
        beside_recast(fmt::format("`{}`", std::filesystem::path{path}.filename().string()), level->mesh);
    }
}
