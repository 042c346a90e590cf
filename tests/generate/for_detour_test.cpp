#include "formats/importing.hpp"
#include "geometry/vectors.hpp"
#include "rough_level.hpp"
#include "support/real_detour.hpp"

#include <navcheck/detour.hpp>

#include <fmt/format.h>

namespace navcheck::test {
namespace {

struct Trodden {
    double height = 0;
    int area = 0;
};

std::optional<Trodden> detour_at(const RealDetour& detour, const Point& at) {
    dtPolyRef polygon = 0;
    std::array<float, 3> on_it{};
    detour.query.findNearestPoly(RealDetour::at(at).data(), std::array{0.001F, 0.1F, 0.001F}.data(), &detour.filter,
                                 &polygon, on_it.data());
    unsigned char area = 0;
    return dtStatusSucceed(detour.mesh.getPolyArea(polygon, &area)) ? std::optional{Trodden{100.0 * on_it[1], area}}
                                                                    : std::nullopt;
}

std::map<int, int> areas_in(const std::string& set) {
    const RealDetour detour{set};
    std::map<int, int> counts;
    for (const dtPolyRef polygon : detour.polygons) {
        unsigned char area = 0;
        detour.mesh.getPolyArea(polygon, &area);
        ++counts[area];
    }
    return counts;
}

} // namespace

RC_GTEST_PROP(GeneratedForDetour, KeepsTheHeightsAreasAndIslandsOfTheGround, ()) {
    std::mt19937 random = seeded();
    const ImportOptions options{.surfaces = {{"1", 7}},
                                .ground = GroundFrom::generation,
                                .agent = {.radius = pick(random, 0, 1) * 30.0},
                                .cell_size = 20,
                                .tile_size =
                                    pick(random, 0, 1) == 0 ? std::nullopt : std::optional{pick(random, 150, 900)}};
    const Document ground = rough_level(random).imported(options);
    const Result<Encoded> encoded = encode(ground, Format::detour, options);
    RC_ASSERT((encoded ? "" : std::string{encoded.failure().message}) == "");
    const RealDetour detour{encoded->bytes};
    RC_ASSERT(detour.count_components() == measure(ground).island_count);
    RC_ASSERT(options.tile_size || 4 * detour.polygons.size() < 3 * ground.mesh.face_count());
    for (const FaceId face : ground.mesh.face_ids()) {
        const Triangle corners = ground.mesh.triangle(face);
        // The middle of a thinner one may be in the strip along a wall that is given up.
        if (area_from_above(corners) > 4 * longest_side(corners)) {
            const std::optional<Trodden> found = detour_at(detour, centre(corners));
            RC_ASSERT(found.has_value());
            RC_ASSERT(std::abs(found->height - centre(corners).z) < (height_span(corners) == 0 ? 1.01 : 6.01));
            RC_ASSERT(found->area == (ground.mesh.attribute(face, FaceAttribute::surface_type) == 7 ? 7 : 0));
        }
    }
    const Document read = imported(encoded->bytes);
    RC_ASSERT(testing::PrintToString(read.import_record->notes).find("does not fit") == std::string::npos);
    const Report report = validate(read);
    RC_ASSERT(report.status == Status::valid);
    RC_ASSERT(report.count("polygon-concave") + report.count("polygon-flat") + report.count("polygon-winding") == 0U);
}

TEST(GeneratedForDetour, HasAboutAsFewPolygonsAsRecastsBake) {
    std::size_t ours = 0;
    std::size_t recasts = 0;
    for (unsigned seed = 0; seed < 6; ++seed) {
        std::mt19937 random{seed};
        const BuiltLevel level = rough_level(random);
        const ImportOptions options{
            .ground = GroundFrom::generation, .agent = {.radius = 40, .max_step = 40}, .cell_size = 20};
        ours += RealDetour{encode(level.imported(options), Format::detour, options)->bytes}.polygons.size();
        recasts += RealDetour{baked_for(level.imported().mesh, {})}.polygons.size();
    }
    EXPECT_LE(ours, 2.5 * recasts);
}

TEST(GeneratedForDetour, KeepsItsLinksAndSplitsAPolygonThatHasTooManyHeights) {
    BuiltLevel level{11};
    const auto at = [](int column, int row) {
        return Point{60.0 * column, 60.0 * row, (column * column * 7 + row * row * 13 + column * row) % 5 * 8.0};
    };
    for (int cell = 0; cell < 40 * 40; ++cell) {
        const auto [x, y] = std::div(cell, 40);
        level.add({at(x, y), at(x + 1, y), at(x, y + 1)});
        level.add({at(x + 1, y), at(x + 1, y + 1), at(x, y + 1)});
    }
    level.add_box({3000, 0, 0}, {3400, 400, 100});
    const Walkable ground{level.imported({.ground = GroundFrom::generation}).mesh};
    const Link link{.from = ground.at(level.placed({1230, 1170, 30})), .to = ground.at(level.placed({3200, 200, 100}))};
    const Result<DetourTiles> set = build_detour_tiles(ground.mesh, {&link, 1}, {.generated_cell = 10});
    ASSERT_TRUE(set) << set.failure().message;
    const std::string& tile = set->tiles.at(0).bytes;
    const auto header = value_at<dtMeshHeader>(tile, 0);
    EXPECT_EQ(header.offMeshConCount, 1);
    EXPECT_GT(header.detailTriCount, 2000);
    EXPECT_LT(header.polyCount, header.detailTriCount / 30);
}

TEST(DetourAreas, GoOnlyToMaterialsThatAreNumbered) {
    std::string level = "plane 1 1 at -1 0 0 material surfaceType_9\n";
    for (int index = 0; index < 70; ++index) {
        level += fmt::format("plane 1 1 at {0} 0 0 material mat{0}\n", index);
    }
    const auto areas = [&](const ImportOptions& options) {
        return areas_in(encode(imported(level, options), Format::detour)->bytes);
    };
    using ByArea = std::map<int, int>;
    EXPECT_EQ(areas({}), (ByArea{{0, 140}, {9, 2}}));
    EXPECT_EQ(areas({.surfaces = {{"mat3", 0}}}), (ByArea{{0, 2}, {1, 138}, {9, 2}}));
    EXPECT_EQ(areas({.surfaces = {{"mat*", 3}, {"mat1?", 4}, {"mat12", 5}}}),
              (ByArea{{3, 120}, {4, 18}, {5, 2}, {9, 2}}));
}

} // namespace navcheck::test
