// A program of its own, since it counts every allocation.

#include "route_promises.hpp"

#include <navcheck/load.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <random>

namespace {
std::size_t allocations = 0;
} // namespace

void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    ++allocations;
    return std::malloc(size + 1);
}
void* operator new(std::size_t size) {
    void* const memory = operator new(size, std::nothrow);
    return memory != nullptr ? memory : throw std::bad_alloc{};
}
void operator delete(void* memory) noexcept {
    std::free(memory);
}
void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}

namespace navcheck {

TEST(WarmQueries, AllocateNothing) {
    std::mt19937 random{1};
    const fuzz::Pick pick = [&](int low, int high) { return low + static_cast<int>(random() % (high - low + 1)); };
    for (const fuzz::FloorKind kind : {fuzz::FloorKind::turned, fuzz::FloorKind::spiral}) {
        const Loaded loaded = load({fuzz::make_floor(pick, kind, 100)});
        std::vector<GroundPoint> points(30);
        std::ranges::generate(points, [&] { return fuzz::pick_point(pick, loaded.mesh()); });
        const GroundIndex ground{loaded.mesh()};
        Pathfinder finder{RouteIndex{loaded.mesh(), std::array{Link{points[1], points[2]}}}};
        const auto ask_all = [&] {
            double sum = 0;
            for (const GroundPoint& point : points) {
                sum += ground.ground_at(point.at)->at.z + ground.nearest_ground(point.at)->at.z +
                       ground.stand(point.at)->at.z;
                sum += cast_ray(loaded.mesh(), points[0], point.at).point.at.z + finder.clearance_at(point);
                sum += finder.find_path(points[0], point).length + finder.find_route(points[0], point, {15}).length;
                sum += finder.find_route(point, points[0], {45}).length;
            }
            return sum;
        };
        const std::size_t when_cold = allocations;
        const double cold = ask_all();
        const std::size_t when_warm = allocations;
        const double warm = ask_all();
        EXPECT_EQ(allocations, when_warm);
        EXPECT_GT(when_warm, when_cold);
        EXPECT_EQ(warm, cold);
    }
}

} // namespace navcheck
