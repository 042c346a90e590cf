#include "generate/height_index.hpp"
#include "support/built_level.hpp"
#include "support/tool.hpp"

#include <fmt/format.h>

namespace navcheck::test {

using Tower = Workspace;

RC_GTEST_PROP(HeightIndex, FindsJustWhatReachesBetweenTwoHeights, ()) {
    std::mt19937 random = seeded();
    generate::HeightIndex index;
    const int low = pick(random, 0, 100);
    const int high = low + pick(random, 0, 10);
    std::set<std::uint32_t> wanted;
    for (std::uint32_t item = 0, count = pick(random, 0, 70); item < count; ++item) {
        const int bottom = pick(random, 0, 100);
        const int top = bottom + pick(random, 0, item % 9 == 0 ? 100 : 3);
        index.add(bottom, top);
        if (top > low && bottom < high) {
            wanted.insert(item);
        }
    }
    index.finish();
    std::set<std::uint32_t> found;
    RC_ASSERT(!index.any_between(low, high, [&](std::uint32_t item) { return !found.insert(item).second; }));
    RC_ASSERT(found == wanted);
    RC_ASSERT(index.any_between(low, high, [](std::uint32_t) { return true; }) == !wanted.empty());
}

TEST_F(Tower, EveryStoreyGetsTheGroundThatItWouldHaveAlone) {
    const auto area_of = [](double degrees, int storeys) {
        BuiltLevel level{degrees};
        for (int storey = 0; storey < storeys; ++storey) {
            // A slab with a crack in it, a step, and a crate that is too tall to stand on and solid inside.
            const double z = 400.0 * storey;
            level.add_box({0, 0, z - 20}, {290, 400, z});
            level.add_box({300, 0, z - 20}, {600, 400, z});
            level.add_box({400, 0, z}, {600, 150, z + 30});
            level.add_box({100, 100, z}, {250, 300, z + 300});
        }
        level.add({{-50, -50, 400.0 * storeys - 20},
                   {-50, 450, 400.0 * storeys - 20},
                   {650, 450, 400.0 * storeys - 20},
                   {650, -50, 400.0 * storeys - 20}});
        const MeshInfo info = measure(level.imported({.ground = GroundFrom::generation, .cell_size = 20}));
        EXPECT_EQ(info.island_count, storeys);
        return info.area;
    };
    for (const double degrees : {0.0, 31.7}) {
        EXPECT_NEAR(area_of(degrees, 30) / 30, area_of(degrees, 1), 500);
    }
}

TEST_F(Tower, ThousandsOfStoreysAreComparedWithTheirLevelWithinTheLimitOfWork) {
    std::string floors;
    std::string slabs;
    for (int storey = 0; storey < 2000; ++storey) {
        floors += fmt::format("plane 4 4 at 0 {} 0\n", 3 * storey);
        slabs += fmt::format("box 4 0.2 4 at 0 {} 0\n", 3 * storey - 0.1);
    }
    write("floors.omesh", floors);
    write("level.omesh", slabs + "box 1 2.5 1 at 0 3001.25 0\n");
    const Ran ran = nav("floors.omesh --level level.omesh --select obstructed,no-floor --format json");
    ASSERT_EQ(ran.file()["findings"].size(), 1U) << ran.out;
    EXPECT_EQ(ran.file()["findings"][0]["rule"], "obstructed");
    EXPECT_NEAR(ran.file()["findings"][0]["area"], 10'000, 300);
}

} // namespace navcheck::test
