#include "query/walking.hpp"

#include <navcheck/run.hpp>

#include <numeric>

namespace navcheck::test {
namespace {

GroundPoint middle_of(const HalfEdgeMesh& mesh, FaceId face) {
    return {face, centre(mesh.triangle(face))};
}

/// A floor, then a slope that rises by so much in facets of equal size, and a floor again.
bool gets_over(double angle, double run, double rise, int facets, const Filter& filter) {
    BuiltLevel built{angle};
    built.add_floor(-1000, 0, 0, 900, 0, 0);
    for (int facet = 0; facet < facets; ++facet) {
        built.add_floor(run * facet / facets, 0, run * (facet + 1) / facets, 900, rise * facet / facets,
                        rise * (facet + 1) / facets);
    }
    built.add_floor(run, 0, run + 1000, 900, rise, rise);
    const Walkable level{built};
    const FilteredMesh filtered{level.mesh, {}, filter};
    const GroundIndex ground{filtered.mesh()};
    const auto at = [&](double x, double z) {
        const double turn = angle * std::numbers::pi / 180;
        return ground.stand({x * std::cos(turn) - 450 * std::sin(turn), x * std::sin(turn) + 450 * std::cos(turn), z});
    };
    return Pathfinder{RouteIndex{filtered.mesh()}}.reaches(at(-500, 0).value(), at(run + 500, rise).value());
}

} // namespace

RC_GTEST_PROP(Filter, LeavesAValidMeshWhoseRoutesAndIslandsAreThoseOfBruteForce, ()) {
    std::mt19937 random = seeded();
    GroundMesh mesh = random() % 2 == 0 ? random_floor(random, 200) : random_level(random);
    for (const FaceId face : mesh.face_ids()) {
        mesh.set_attribute(face, FaceAttribute::layers, random() % 4 == 0 ? pick(random, 0, 7) : 1);
        mesh.set_attribute(face, FaceAttribute::surface_type, random() % 9 == 0 ? 4 : 0);
    }
    const Loaded loaded = load({mesh});
    const HalfEdgeMesh whole = loaded.mesh();
    const Filter filter{2U * pick(random, 0, 3) + 1, 4U * pick(random, 0, 1), {4}, pick(random, 0, 30) + 0.5};
    const auto is_usable = [&](FaceId face) {
        const std::uint32_t layers = *whole.attribute(face, FaceAttribute::layers);
        return (layers & filter.layers) != 0 && (layers & filter.not_layers) == 0 &&
               whole.attribute(face, FaceAttribute::surface_type) != 4;
    };
    std::vector<std::uint32_t> parts(whole.face_count());
    std::iota(parts.begin(), parts.end(), 0U);
    for (const HalfEdgeId edge : whole.half_edge_ids()) {
        const HalfEdgeId twin = whole.twin(edge);
        if (twin && is_usable(face_of(edge)) && is_usable(face_of(twin)) &&
            std::abs(whole.corner(edge).z - whole.corner(next(twin)).z) <= *filter.max_step &&
            std::abs(whole.corner(next(edge)).z - whole.corner(twin).z) <= *filter.max_step) {
            std::ranges::replace(parts, std::uint32_t{parts[face_of(edge).index()]},
                                 std::uint32_t{parts[face_of(twin).index()]});
        }
    }
    const FilteredMesh filtered{whole, {}, filter};
    const HalfEdgeMesh own = filtered.mesh();
    RC_ASSERT(own.face_count() == static_cast<std::size_t>(std::ranges::count_if(whole.face_ids(), is_usable)));
    Pathfinder finder{RouteIndex{own}};
    RC_PRE(own.face_count() != 0U);
    if (filtered.own_mesh() != nullptr) {
        RC_ASSERT(errors_of(*filtered.own_mesh()) == Names{});
        RC_ASSERT(std::ranges::equal(Links{*filtered.own_mesh()}.twins(), own.arrays().twins));
    }
    std::set<std::uint32_t> islands;
    std::ranges::for_each(own.face_ids(),
                          [&](FaceId face) { islands.insert(parts[filtered.source_of(face).index()]); });
    const ValidateOptions options{.max_step = filter.max_step,
                                  .filter = {LayerChoice{filter.layers}, LayerChoice{filter.not_layers}, {{4}}}};
    RC_ASSERT(validate({mesh}, options).count("island") == islands.size() - 1);
    for (int trip = 0; trip < 10; ++trip) {
        const GroundPoint from = middle_of(own, FaceId{random() % own.face_count()});
        const GroundPoint to = middle_of(own, FaceId{random() % own.face_count()});
        const Route route = finder.find_path(from, to);
        RC_ASSERT((route.status == RouteStatus::open) ==
                  (parts[filtered.source_of(from.face).index()] == parts[filtered.source_of(to.face).index()]));
        if (route.status == RouteStatus::open && trip < 2) {
            RC_ASSERT(std::abs(route.length - fuzz::shortest_by_sight(own, {}, from, to)) < 0.01);
        }
    }
}

TEST(Filter, ASlopeBarsOnlyIfItIsHigherThanAStep) {
    for (const double angle : {0.0, 37.0, 200.0}) {
        for (const int facets : {1, 6}) {
            EXPECT_FALSE(gets_over(angle, 120, 240, facets, {.max_slope = 45}));
            EXPECT_TRUE(gets_over(angle, 120, 240, facets, {.max_slope = 70}));
            EXPECT_TRUE(gets_over(angle, 120, 240, facets, {}));
        }
        EXPECT_TRUE(gets_over(angle, 20, 40, 1, {.max_slope = 45}));
        EXPECT_FALSE(gets_over(angle, 20, 40, 1, {.max_step = 30, .max_slope = 45}));
    }
}

TEST(Filter, BarredGroundIsAWallForWidthsAndClearance) {
    BuiltLevel built{0};
    add_two_rooms(built, 60, 200);
    GroundMesh mesh = Walkable{built}.loaded.document()->mesh;
    for (const FaceId face : mesh.face_ids()) {
        const Point at = centre(mesh.triangle(face));
        mesh.set_attribute(face, FaceAttribute::surface_type, at.x > 500 && at.x < 520 && at.y > 500 ? 7 : 0);
    }
    const Loaded loaded = load({mesh});
    const FilteredMesh filtered{loaded.mesh(), {}, {.not_surfaces = {7}}};
    const GroundIndex ground{filtered.mesh()};
    Pathfinder finder{RouteIndex{filtered.mesh()}};
    const Route route = finder.find_route(*ground.stand(250, 900), *ground.stand(750, 900), {.radius = 40});
    EXPECT_EQ(route.status, RouteStatus::too_narrow);
    EXPECT_NEAR(route.narrowest.value().width, 60, 1e-6);
    EXPECT_NEAR(finder.clearance_at(*ground.stand(490, 900)), 10, 0.01);
}

TEST(Ends, AreNeverMovedThroughADoorThatIsTooNarrow) {
    for (const double angle : {0.0, 17.0, 131.0}) {
        BuiltLevel built{angle};
        built.add_floor(-900, -400, 0, 400, 0, 0);
        built.add_floor(0, -25, 15, 25, 0, 0);
        built.add_floor(15, -45, 95, 45, 0, 0);
        Walkable level{built};
        const double turn = angle * std::numbers::pi / 180;
        const auto at = [&](double x) { return level.at({x * std::cos(turn), x * std::sin(turn), 0}); };
        const Route route = level.finder.find_route(at(-500), at(40), {.radius = 60});
        EXPECT_EQ(route.status, RouteStatus::too_narrow);
        EXPECT_EQ(route.no_room_at, RouteEnd::goal);
        EXPECT_EQ(level.finder.find_route(at(-500), at(-5), {.radius = 60}).status, RouteStatus::open);
    }
}

} // namespace navcheck::test
