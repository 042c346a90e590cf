#include "engine_files.hpp"
#include "formats/detour/detour.hpp"
#include "ground_truth.hpp"
#include "support/level_files.hpp"
#include "support/real_detour.hpp"

#include <navcheck/detour.hpp>
#include <navcheck/pathfinder.hpp>

namespace navcheck::test {
namespace {

std::string tiled(const GroundMesh& mesh, std::optional<int> size, const std::vector<Link>& links = {}) {
    const Loaded loaded = load({mesh});
    const Result<Encoded> encoded = write_detour(loaded.mesh(), links, {.tile_size = size});
    return encoded ? encoded->bytes : encoded.failure().message;
}

Result<DetourTiles> one_by_one(const GroundMesh& mesh, int size) {
    const Loaded loaded = load({mesh});
    return build_detour_tiles(loaded.mesh(), {}, {.tile_size = size});
}

/// Well inside a face, where floats cannot mistake it for another.
std::optional<GroundPoint> anywhere_on(const GroundMesh& mesh, std::mt19937& random) {
    const FaceId face{random() % mesh.face_count()};
    const Triangle corners = mesh.triangle(face);
    const auto side = [&](int k) {
        return std::hypot(corners[k].x - corners[(k + 1) % 3].x, corners[k].y - corners[(k + 1) % 3].y);
    };
    const bool is_wide = static_cast<double>(-cross(corners)) > 20 * std::max({side(0), side(1), side(2)});
    return is_wide ? std::optional{GroundPoint{face, centre(corners)}} : std::nullopt;
}

void expect_tiles_keep(const GroundMesh& mesh, std::optional<int> size, std::mt19937& random) {
    const std::string set = tiled(mesh, size);
    ASSERT_EQ(set.substr(0, 4), "TESM") << set;
    const RealDetour detour{set};
    const MeshInfo truth = measure(Document{mesh});
    EXPECT_EQ(detour.count_components(), truth.island_count);
    const Outcome back = run_bytes(set);
    EXPECT_EQ(back.report.status, Status::valid);
    EXPECT_EQ(back.report.count("polygon-concave"), 0);
    EXPECT_NEAR(measure(*back.document()->polygons).area / truth.area, 1, 0.002);
    const Loaded loaded = load({mesh});
    Pathfinder finder{RouteIndex{loaded.mesh()}};
    for (int round = 0; round < 40; ++round) {
        const std::optional<GroundPoint> from = anywhere_on(mesh, random);
        if (const std::optional<GroundPoint> to = anywhere_on(mesh, random); from && to) {
            EXPECT_EQ(detour.arrives(from->at, to->at), finder.reaches(*from, *to));
            EXPECT_THAT(fuzz::hits_at(back.document()->mesh, {from->at.x + 0.013, from->at.y + 0.007}),
                        testing::Contains(testing::Field(&fuzz::Hit::height, testing::DoubleNear(from->at.z, 3))));
        }
    }
}

GroundMesh grid_of(int side) {
    GroundMesh mesh;
    for (int index = 0; index < (side + 1) * (side + 1); ++index) {
        const int x = index % (side + 1);
        const int y = index / (side + 1);
        mesh.add_vertex({100 * x + 13 * y, 100 * y, 0});
        if (x > 0 && y > 0) {
            const auto back = [&](int by) { return VertexId{static_cast<std::size_t>(index - by)}; };
            mesh.add_face({back(0), back(side + 1), back(side + 2)});
            mesh.add_face({back(0), back(side + 2), back(1)});
        }
    }
    return connected(mesh);
}

} // namespace

TEST(DetourTiles, KeepEveryRouteAndAddNone) {
    std::mt19937 random{1};
    for (int round = 0; round < 60; ++round) {
        SCOPED_TRACE(round);
        const GroundMesh mesh = round % 5 == 4 ? random_level(random, 8)
                                               : fuzz::make_floor(picking(random), fuzz::FloorKind(round % 5), 300);
        expect_tiles_keep(mesh, pick(random, 90, 900), random);
    }
}

TEST(DetourTiles, KeepTheRoutesOfTheLevelsInAFolder) {
    std::mt19937 random{1};
    for (const std::filesystem::path& path : level_files()) {
        SCOPED_TRACE(path);
        const Outcome mended = run_file(path, {.task = Task::repair});
        const Bounds bounds = bounds_of(mended.document()->mesh).value();
        expect_tiles_keep(mended.document()->mesh, static_cast<int>(bounds.max.x - bounds.min.x) / 11, random);
    }
}

TEST(DetourTiles, ComeByThemselvesWhenOneWillNotHoldTheMesh) {
    std::mt19937 random{1};
    EXPECT_EQ(tiles_of(tiled(grid_of(127), {})).size(), 1);
    EXPECT_GT(tiles_of(tiled(grid_of(129), {})).size(), 4);
    expect_tiles_keep(grid_of(129), {}, random);
}

TEST(DetourTiles, CarryAWayThatIsThinnerThanDetourLinks) {
    GroundMesh mesh;
    add_room(mesh, 0, 0, 1000, 1);
    const Result<DetourTiles> set = one_by_one(mesh, 300);
    EXPECT_THAT(set->notes, ElementsAre(HasSubstr("widened 3 crossings")));
    EXPECT_EQ(RealDetour{tiled(mesh, 300)}.count_components(), 1);
}

TEST(DetourTiles, KeepFloorsApartOrSayThatTheyCannot) {
    GroundMesh mesh = square();
    add_room(mesh, 0, 0, 100, 100, 30);
    EXPECT_EQ(RealDetour{tiled(mesh, 60)}.count_components(), 2);
    add_room(mesh, 0, 0, 100, 100, 30);
    EXPECT_THAT(one_by_one(mesh, 60)->notes, testing::Contains(HasSubstr("also links")));
}

TEST(DetourTiles, CarryOffMeshConnectionsToTheNextTileOnly) {
    GroundMesh mesh = square();
    add_room(mesh, 300, 300, 400, 400, 200);
    const Point low{70, 40, 0};
    const Point high{330, 360, 200};
    const RealDetour detour{tiled(mesh, 250, {{{.at = low}, {.at = high}}})};
    EXPECT_TRUE(detour.arrives(low, high));
    EXPECT_FALSE(detour.arrives(high, low));
    EXPECT_THAT(tiled(mesh, 100, {{{.at = low}, {.at = high}}}), HasSubstr("--tile-size of 321"));
    EXPECT_TRUE(RealDetour{tiled(mesh, 321, {{{.at = low}, {.at = high}}})}.arrives(low, high));
}

TEST(DetourTiles, AreHandedOutOneByOneWithTheirFaces) {
    const GroundMesh mesh = grid_of(6);
    const DetourTiles set = *one_by_one(mesh, 250);
    const RealDetour detour{tiled(mesh, 250)};
    EXPECT_EQ(set.tile_size, 2.5F);
    Names tiles;
    std::size_t polygon = 0;
    for (const DetourTile& tile : set.tiles) {
        tiles.push_back(tile.bytes);
        for (const FaceId face : tile.faces) {
            const Point middle = detour.middle(polygon++);
            std::array<int, 2> cell{};
            detour.mesh.calcTileLoc(RealDetour::at(middle).data(), cell.data(), &cell[1]);
            EXPECT_THAT(cell, ElementsAre(tile.x, tile.y));
            const Point inside = centre(mesh.triangle(face));
            EXPECT_LT(std::hypot(middle.x - inside.x, middle.y - inside.y), 90);
        }
    }
    EXPECT_EQ(tiles, tiles_of(tiled(mesh, 250)));
}

TEST(DetourTiles, RefuseASizePastDetoursLimits) {
    EXPECT_THAT(tiled(grid_of(129), 100'000), HasSubstr("at most 32767"));
    EXPECT_THAT(tiled(wheel(8, 1'000'000), 10), HasSubstr("more than the limit"));
    EXPECT_THAT(tiled(square(), 1), HasSubstr("larger --tile-size"));
    EXPECT_THAT(tiled(square(), 0), HasSubstr("positive"));
}

TEST(DetourTiles, KeepTheFlagsAndAgentOfAMeshFromDetour) {
    const Outcome outcome = run_bytes(baked_by_recast(wheel(12), 40), {.task = Task::load});
    const std::string tile = tiles_of(encode_outcome(outcome, Format::detour)->bytes).at(0);
    const auto header = value_at<dtMeshHeader>(tile, 0);
    EXPECT_EQ(header.walkableHeight, 1.75F);
    EXPECT_EQ(header.walkableRadius, 0.25F);
    EXPECT_EQ(value_at<dtPoly>(tile, 100 + 12 * header.vertCount).flags, 5);
}

} // namespace navcheck::test
