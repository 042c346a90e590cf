// From a level to a tile for Detour on one core, beside Recast with the same cells and agent. The real Detour then
// searches both.

#include "compare.hpp"
#include "recast_bake.hpp"

#include "courses.hpp"
#include "geometry/vectors.hpp"
#include "navmesh/islands.hpp"

#include <navcheck/detour.hpp>
#include <navcheck/import.hpp>
#include <navcheck/load.hpp>

#include <DetourNavMesh.h>
#include <DetourNavMeshQuery.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <random>

namespace {

using namespace navcheck;

/// A tile, searched with the budgets of the Recast demo.
class Game {
public:
    explicit Game(std::string tile) : tile_(std::move(tile)) {
        if (!tile_.empty()) {
            mesh_.init(reinterpret_cast<unsigned char*>(tile_.data()), static_cast<int>(tile_.size()), 0);
            query_.init(&mesh_, 2048);
        }
    }

    [[nodiscard]] int polygons() const { return tile_.empty() ? 0 : mesh_.getTile(0)->header->polyCount; }

    /// Of the straight path, from above. Nothing if an end is off the mesh, or the search does not arrive.
    [[nodiscard]] std::optional<double> path_length(const Point& from, const Point& to) const {
        const Spot start = spot_at(from);
        const Spot goal = spot_at(to);
        constexpr int most = 256;
        std::array<dtPolyRef, most> path{};
        int count = 0;
        if (start.polygon == 0 || goal.polygon == 0 ||
            dtStatusFailed(query_.findPath(start.polygon, goal.polygon, start.at.data(), goal.at.data(), &filter_,
                                           path.data(), &count, most)) ||
            path.at(static_cast<std::size_t>(count - 1)) != goal.polygon) {
            return std::nullopt;
        }
        std::array<float, std::size_t{3} * most> corners{};
        query_.findStraightPath(start.at.data(), goal.at.data(), path.data(), count, corners.data(), nullptr, nullptr,
                                &count, most);
        double length = 0;
        for (std::size_t at = 3; at < 3 * static_cast<std::size_t>(count); at += 3) {
            length += std::hypot(corners[at] - corners[at - 3], corners[at + 2] - corners[at - 1]);
        }
        return length;
    }

private:
    struct Spot {
        dtPolyRef polygon = 0;
        std::array<float, 3> at{};
    };

    [[nodiscard]] Spot spot_at(const Point& at) const {
        const std::array place{static_cast<float>(at.x / 100), static_cast<float>(at.z / 100),
                               static_cast<float>(-at.y / 100)};
        Spot spot;
        if (!tile_.empty()) {
            query_.findNearestPoly(place.data(), std::array{0.1F, 0.6F, 0.1F}.data(), &filter_, &spot.polygon,
                                   spot.at.data());
        }
        return spot;
    }

    std::string tile_;
    dtNavMesh mesh_;
    dtNavMeshQuery query_;
    dtQueryFilter filter_;
};

/// Between points that are spread evenly over the ground, where that has a way.
void print_routes(const GroundMesh& ground, const Game& ours, const Game& theirs) {
    const Islands islands = find_islands(ground, Links{ground});
    std::vector<double> areas;
    std::ranges::transform(ground.face_ids(), std::back_inserter(areas),
                           [&](FaceId face) { return area_from_above(ground.triangle(face)); });
    std::mt19937 random{1};
    std::discrete_distribution<std::uint32_t> any_face{areas.begin(), areas.end()};
    const auto point_on = [&](FaceId face) {
        const auto [a, b, c] = ground.triangle(face);
        const auto [u, v] =
            std::minmax({std::generate_canonical<double, 32>(random), std::generate_canonical<double, 32>(random)});
        return to_point(a) * u + to_point(b) * (v - u) + to_point(c) * (1 - v);
    };
    constexpr int routes = 1000;
    int arrived = 0;
    int compared = 0;
    double ratios = 0;
    for (int tried = 0; tried < routes;) {
        const FaceId one{any_face(random)};
        const FaceId other{any_face(random)};
        if (islands.of_face[one.index()] == islands.of_face[other.index()]) {
            ++tried;
            const Point from = point_on(one);
            const Point to = point_on(other);
            const std::optional<double> own = ours.path_length(from, to);
            arrived += own ? 1 : 0;
            if (const std::optional<double> peer = theirs.path_length(from, to); own && peer && *peer > 1) {
                ++compared;
                ratios += *own / *peer;
            }
        }
    }
    fmt::print("| its routes | {} of {} arrive | their length, where Recast's {} do too | {:.3f} (1.05) |\n", arrived,
               routes, compared, ratios / compared);
}

void beside_recast(const std::string& name, const GroundMesh& level, double most_time) {
    Polygons polygons;
    std::ranges::transform(level.vertices(), std::back_inserter(polygons.positions), to_point);
    for (const FaceId face : level.face_ids()) {
        for (const unsigned k : {0U, 2U, 1U}) {
            polygons.indices.push_back(level.start(half_edge(face, k)).index());
        }
    }
    // Our own cells with a person, and the demo's cells and agent.
    for (const Bake& bake : {Bake{{.radius = 30}, 10}, Bake{{.radius = 60, .height = 200, .max_step = 90}, 30}}) {
        const ImportOptions options{.placement = {UpAxis::z, 1},
                                    .ground = GroundFrom::generation,
                                    .agent = bake.agent,
                                    .cell_size = bake.cell_size,
                                    .threads = 1};
        std::optional<Loaded> ground;
        std::string ours;
        std::string theirs;
        const auto generate = [&] {
            ground = load(*import_polygons(polygons, options), {.rules = RuleSet::errors()});
            const Result<DetourTiles> set =
                build_detour_tiles(ground->mesh(), {}, {.agent = bake.agent, .generated_cell = bake.cell_size});
            ours = set && set->tiles.size() == 1 ? set->tiles.front().bytes : "";
        };
        bench::compare(
            fmt::format("{}, cells of {}", name, bake.cell_size), generate, "Recast",
            [&] { theirs = bench::recast_bake(level, bake.agent, bake.cell_size); }, 1, most_time);
        const Game own{ours};
        const Game peer{theirs};
        fmt::print("| its polygons | {}, of {} faces | Recast: {} | {:.2f} (2.5) |\n", own.polygons(),
                   ground->mesh().face_count(), peer.polygons(), 1.0 * own.polygons() / peer.polygons());
        if (own.polygons() != 0) {
            print_routes(ground->document()->mesh, own, peer);
        }
    }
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

/// Measures the OBJ and glTF files that are named or, if none is, levels of its own.
int main(int argc, char** argv) {
    fmt::print("| level | navcheck | compared with | ratio (target) |\n|---|---|---|---|\n");
    for (const char* const path : std::span{argv, static_cast<std::size_t>(argc)}.subspan(1)) {
        const Format format = std::string_view{path}.ends_with(".obj") ? Format::obj : Format::gltf;
        const Result<Source> source = Source::from_file(path);
        const Result<Document> level = source ? import_level(*source, format) : source.failure();
        if (!level) {
            fmt::print(stderr, "{}: {}\n", path, level.failure().message);
            return 1;
        }
        beside_recast(fmt::format("`{}`", std::filesystem::path{path}.filename().string()), level->mesh, 2);
    }
    if (argc > 1) {
        return 0;
    }
    std::mt19937 random{1};
    const fuzz::Pick pick = [&](int low, int high) {
        return low + static_cast<int>(random() % static_cast<unsigned>(high - low + 1));
    };
    const ImportOptions as_given{.placement = {UpAxis::z, 1}};
    beside_recast("40 platforms with stairs, ramps and doors",
                  import_polygons(fuzz::make_course(pick, 40).polygons, as_given)->mesh, 2);
    beside_recast("hills 100 m square, in triangles of 2 m", import_polygons(hills(50, 200, 0), as_given)->mesh, 2);
    beside_recast("rubble 25 m square, in triangles of 25 cm", import_polygons(hills(100, 25, 30), as_given)->mesh, 3);
}
