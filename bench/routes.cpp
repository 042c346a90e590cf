// Points and paths beside Detour, on the same triangles and the same queries.

#include "compare.hpp"
#include "levels.hpp"

#include "geometry/vectors.hpp"

#include <navcheck/load.hpp>
#include <navcheck/pathfinder.hpp>

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <fmt/format.h>

#include <random>

namespace {

using namespace navcheck;
using Trip = std::pair<GroundPoint, GroundPoint>;
using bench::compare;
using bench::Work;

/// One Detour polygon for each face, in metres with y up.
class Detour {
public:
    explicit Detour(const HalfEdgeMesh& mesh) : corridor_(mesh.face_count()), corners_(3 * mesh.face_count()) {
        Point low = to_point(mesh.vertex(VertexId{0}));
        Point high = low;
        for (const Vertex& vertex : mesh.arrays().vertices) {
            low = lowest(low, to_point(vertex));
            high = highest(high, to_point(vertex));
        }
        const double cell = std::ceil(std::max({high.x - low.x, high.y - low.y, high.z - low.z}) / 65'000);
        std::vector<unsigned short> vertices;
        for (const Vertex& vertex : mesh.arrays().vertices) {
            for (const double value : {vertex.x - low.x, vertex.z - low.z, vertex.y - low.y}) {
                vertices.push_back(static_cast<unsigned short>(std::lround(value / cell)));
            }
        }
        std::vector<unsigned short> polygons(6 * mesh.face_count());
        for (const HalfEdgeId edge : mesh.half_edge_ids()) {
            const std::size_t at = 6 * face_of(edge).index() + edge_number(edge);
            polygons[at] = static_cast<unsigned short>(mesh.start(edge).index());
            polygons[at + 3] =
                mesh.is_external(edge) ? 0xffff : static_cast<unsigned short>(face_of(mesh.twin(edge)).index());
        }
        const std::vector<unsigned short> flags(mesh.face_count(), 1);
        const std::vector<unsigned char> areas(mesh.face_count());
        dtNavMeshCreateParams tile{};
        tile.verts = vertices.data();
        tile.vertCount = static_cast<int>(mesh.vertex_count());
        tile.polys = polygons.data();
        tile.polyFlags = flags.data();
        tile.polyAreas = areas.data();
        tile.polyCount = static_cast<int>(mesh.face_count());
        tile.nvp = 3;
        std::ranges::copy(in_metres(low), tile.bmin);
        std::ranges::copy(in_metres(high), tile.bmax);
        tile.cs = tile.ch = static_cast<float>(cell / 100);
        tile.walkableClimb = 0.5F;
        tile.buildBvTree = true;
        unsigned char* data = nullptr;
        int size = 0;
        if (mesh.vertex_count() > 65'000 || mesh.face_count() > 32'000 || !dtCreateNavMeshData(&tile, &data, &size) ||
            dtStatusFailed(mesh_.init(data, size, DT_TILE_FREE_DATA)) || dtStatusFailed(query_.init(&mesh_, 65'535))) {
            throw std::runtime_error{"the mesh does not fit one Detour tile"};
        }
    }

    [[nodiscard]] dtPolyRef polygon_at(const Point& point) const {
        // The smallest box that finds every point of these levels.
        constexpr std::array extent{0.05F, 0.5F, 0.05F};
        dtPolyRef found = 0;
        std::array<float, 3> nearest{};
        query_.findNearestPoly(in_metres(point).data(), extent.data(), &filter_, &found, nearest.data());
        return found;
    }

    double path_length(const Trip& trip) {
        const dtPolyRef first = mesh_.getPolyRefBase(std::as_const(mesh_).getTile(0));
        const std::array from = in_metres(trip.first.at);
        const std::array to = in_metres(trip.second.at);
        const auto most = static_cast<int>(corridor_.size());
        int polygons = 0;
        int count = 0;
        query_.findPath(first | trip.first.face.index(), first | trip.second.face.index(), from.data(), to.data(),
                        &filter_, corridor_.data(), &polygons, most);
        query_.findStraightPath(from.data(), to.data(), corridor_.data(), polygons, corners_.data(), nullptr, nullptr,
                                &count, most);
        double length = 0;
        for (std::size_t at = 3; at < 3 * static_cast<std::size_t>(count); at += 3) {
            length += 100 * length_from_above({corners_[at] - corners_[at - 3], corners_[at + 2] - corners_[at - 1]});
        }
        return length;
    }

private:
    static std::array<float, 3> in_metres(const Point& at) {
        return {static_cast<float>(at.x / 100), static_cast<float>(at.z / 100), static_cast<float>(at.y / 100)};
    }

    dtNavMesh mesh_;
    dtNavMeshQuery query_;
    dtQueryFilter filter_;
    std::vector<dtPolyRef> corridor_;
    std::vector<float> corners_;
};

/// Between the centres of random faces that are connected: anywhere, or about `span` apart.
std::vector<Trip> trips_on(const GroundIndex& ground, Pathfinder& finder, std::size_t count, double span = 0) {
    std::mt19937 random{1};
    const auto anywhere = [&] {
        const FaceId face{random() % ground.mesh().face_count()};
        return GroundPoint{face, centre(ground.mesh().triangle(face))};
    };
    std::vector<Trip> trips;
    while (trips.size() < count) {
        const GroundPoint from = anywhere();
        const auto angle = static_cast<double>(random() % 1000);
        const std::optional<GroundPoint> to =
            span == 0 ? anywhere() : ground.ground_at(from.at + Point{std::cos(angle), std::sin(angle)} * span);
        if (to && finder.reaches(from, *to)) {
            trips.emplace_back(from, *to);
        }
    }
    return trips;
}

template <class Measure>
double sum_over(const std::vector<Trip>& trips, Measure measure) {
    double sum = 0;
    for (const Trip& trip : trips) {
        sum += measure(trip);
    }
    return sum;
}

void beside_detour(const std::string& name, const HalfEdgeMesh& mesh) {
    const GroundIndex ground{mesh};
    Pathfinder finder{RouteIndex{mesh}};
    Detour detour{mesh};
    const std::vector<Trip> points = trips_on(ground, finder, 20'000);
    const std::vector<Trip> trips{points.begin(), points.begin() + 500};
    double ours = 0;
    double theirs = 0;
    compare(
        name + ", the face at a point",
        [&] { ours = sum_over(points, [&](const Trip& trip) { return ground.ground_at(trip.first.at) ? 1 : 0; }); },
        "`findNearestPoly`",
        [&] {
            theirs = sum_over(points, [&](const Trip& trip) { return detour.polygon_at(trip.first.at) != 0 ? 1 : 0; });
        },
        points.size(), 1);
    if (ours != theirs) {
        throw std::runtime_error{fmt::format("navcheck found {} points and Detour {}", ours, theirs)};
    }
    const auto path_length = [&](const Trip& trip) { return finder.find_path(trip.first, trip.second).length; };
    const Work detour_paths = [&] {
        theirs = sum_over(trips, [&](const Trip& trip) { return detour.path_length(trip); });
    };
    compare(
        "the exact path", [&] { ours = sum_over(trips, path_length); }, "`findPath` and `findStraightPath`",
        detour_paths, trips.size(), 1.2);
    const auto count = static_cast<double>(trips.size());
    fmt::print("| its mean length | {:.0f} | Detour's: {:.0f} | {:.3f} |\n", ours / count, theirs / count,
               ours / theirs);
    const auto wide_length = [&](const Trip& trip) { return finder.find_route(trip.first, trip.second, {25}).length; };
    compare(
        "the same for a radius of 25", [&] { sum_over(trips, wide_length); }, "Detour, with none", detour_paths,
        trips.size(), 4);
}

/// One square in twenty is water, which the agent keeps off. Each pond is one more thing to walk round.
void with_a_filter(GroundMesh mesh, double side) {
    for (const FaceId face : mesh.face_ids()) {
        const Point at = centre(mesh.triangle(face)) * (1 / side);
        std::mt19937 random{static_cast<std::uint32_t>(std::lround(at.x) * 1009 + std::lround(at.y))};
        mesh.set_attribute(face, FaceAttribute::layers, random() % 20 == 0 ? 2 : 1);
    }
    const Loaded level = load({std::move(mesh)});
    const FilteredMesh dry{level.mesh(), {}, {.layers = 1}};
    Pathfinder anywhere{RouteIndex{level.mesh()}};
    Pathfinder on_land{RouteIndex{dry.mesh()}};
    const std::vector<Trip> trips = trips_on(GroundIndex{dry.mesh()}, on_land, 500);
    const auto on_whole = [&](const GroundPoint& point) { return GroundPoint{dry.source_of(point.face), point.at}; };
    compare(
        fmt::format("30,000 faces, the exact path with a filter that bars ponds of {} m", side / 100),
        [&] { sum_over(trips, [&](const Trip& trip) { return on_land.find_path(trip.first, trip.second).length; }); },
        "the same trips with none",
        [&] {
            sum_over(trips, [&](const Trip& trip) {
                return anywhere.find_path(on_whole(trip.first), on_whole(trip.second)).length;
            });
        },
        trips.size(), 2);
}

void at_scale() {
    const Loaded small = load({bench::make_level(1000, 1)});
    const Loaded large = load({bench::make_level(1'000'000, 1)});
    constexpr std::size_t count = 2000;
    const auto short_paths = [&](const HalfEdgeMesh& mesh, std::size_t different) -> Work {
        const auto finder = std::make_shared<Pathfinder>(RouteIndex{mesh});
        return [=, trips = trips_on(GroundIndex{mesh}, *finder, different, 400)] {
            for (std::size_t done = 0; done < count; done += different) {
                sum_over(trips, [&](const Trip& trip) { return finder->find_path(trip.first, trip.second).length; });
            }
        };
    };
    compare("paths of 4 m on a million faces, at 100 places in turn", short_paths(large.mesh(), 100), "on a thousand",
            short_paths(small.mesh(), 100), count, 2);
    compare("the same at 2,000 places", short_paths(large.mesh(), count), "on a thousand",
            short_paths(small.mesh(), count), count, 2);

    const Work index = [&] {
        const GroundIndex ground{large.mesh()};
        const Pathfinder finder{RouteIndex{large.mesh()}};
    };
    const std::string xml = encode(*large.document(), Format::xml)->bytes;
    compare(
        "both indexes for a million faces, with clearance", index, "reading and checking their XML",
        [&] { validate(*read_document(Source::from_string(xml))); }, 1, 3);
    compare(
        "the same", index, "checking them in memory", [&] { validate(*large.document()); }, 1, 3);
}

} // namespace

/// Ground meshes that are named are measured too.
int main(int argc, char** argv) {
    fmt::print("| work | navcheck | compared with | ratio (target) |\n|---|---|---|---|\n");
    const Loaded level = load({bench::make_level(30'000, 1)});
    beside_detour("30,000 faces", level.mesh());
    for (const double side : {1000, 100}) {
        with_a_filter(level.document()->mesh, side);
    }
    for (const char* const path : std::span{argv, static_cast<std::size_t>(argc)}.subspan(1)) {
        const Loaded named = load_file(path);
        if (!named) {
            fmt::print(stderr, "{} is not a valid ground mesh\n", path);
            return 1;
        }
        beside_detour(fmt::format("`{}`", std::filesystem::path{path}.filename().string()), named.mesh());
    }
    at_scale();
}
