#include "geometry/clipping.hpp"
#include "geometry/shape_tree.hpp"
#include "support/built_level.hpp"

namespace navcheck::test {
namespace {

std::vector<Triangle> thin_faces_round(std::mt19937& random, int count) {
    const Vertex hub{pick(random, -500, 500), pick(random, -500, 500)};
    const double first = between(random, 0, 7);
    const auto rim = [&](int k) {
        const double angle = first - 5.0 * k / count;
        return Vertex{static_cast<int>(100'000 * std::cos(angle)), static_cast<int>(100'000 * std::sin(angle))};
    };
    std::vector<Triangle> faces;
    faces.reserve(static_cast<std::size_t>(count));
    for (int k = 0; k < count; ++k) {
        faces.push_back({hub, rim(k), rim(k + 1)});
    }
    return faces;
}

ShapeTree shape_tree_of(const std::vector<Triangle>& faces) {
    std::vector<Box> boxes;
    std::ranges::transform(faces, std::back_inserter(boxes), [](const Triangle& face) { return box_of(face); });
    return {boxes, [&](std::uint32_t item) {
                const std::array corners = points_of(faces[item]);
                return std::vector<Point>{corners.begin(), corners.end()};
            }};
}

} // namespace

RC_GTEST_PROP(ShapeTree, FindsEveryFaceThatSharesAreaOrIsWithinTheMargin, ()) {
    std::mt19937 random = seeded();
    const std::vector<Triangle> faces = thin_faces_round(random, pick(random, 10, 300));
    const ShapeTree tree = shape_tree_of(faces);
    const int size = std::array{30, 3000, 100'000}[pick(random, 0, 2)];
    const Vertex middle{pick(random, -100'000, 100'000), pick(random, -100'000, 100'000)};
    Triangle sought;
    std::ranges::generate(sought, [&] {
        return Vertex{middle.x + pick(random, -size, size), middle.y + pick(random, -size, size)};
    });
    RC_PRE(cross(sought) < 0);
    const double margin = pick(random, 0, 1) * between(random, 1, 2000);
    std::set<std::uint32_t> found;
    tree.search(
        points_of(sought), box_of(sought).grown({margin, margin}), margin, [] { return true; },
        [&](std::uint32_t item) { return !found.insert(item).second; });
    const auto nears = [&](const Triangle& one, const Triangle& other) {
        return std::ranges::any_of(one, [&](const Vertex& at) {
            return std::ranges::any_of(std::array{0, 1, 2}, [&](int k) {
                return is_within(from_above(at), from_above(other[k]), from_above(other[(k + 1) % 3]), margin * margin);
            });
        });
    };
    for (std::uint32_t item = 0; item < faces.size(); ++item) {
        const bool is_near =
            !share_no_area(sought, faces[item]) || nears(sought, faces[item]) || nears(faces[item], sought);
        RC_ASSERT(!is_near || found.contains(item));
    }
}

TEST(ShapeTree, AFaceOfAFanOfThousandsMeetsAFewInAFewSteps) {
    std::mt19937 random{1};
    const std::vector<Triangle> faces = thin_faces_round(random, 5000);
    const ShapeTree tree = shape_tree_of(faces);
    std::size_t steps = 0;
    std::size_t met = 0;
    for (const Triangle& face : faces) {
        tree.search(
            points_of(face), box_of(face), 0, [&] { return ++steps != 0; }, [&](std::uint32_t) { return ++met == 0; });
    }
    EXPECT_GE(met, faces.size());
    EXPECT_LT(met, 20 * faces.size());
    EXPECT_LT(steps, 50 * faces.size());
}

} // namespace navcheck::test
