#pragma once

#include "query/walking.hpp"

namespace navcheck::test {

/// Hills 16 m square with two materials, on which stand low steps, walls and a bridge.
inline BuiltLevel rough_level(std::mt19937& random) {
    BuiltLevel level = pick(random, 0, 2) == 0 ? BuiltLevel{0} : BuiltLevel{random};
    const int side = std::array{50, 100, 400}[pick(random, 0, 2)];
    const double height = pick(random, 0, 3) * 30;
    const auto at = [&](int column, int row) {
        return Point{1.0 * column * side, 1.0 * row * side,
                     height * std::sin(column * side / 230.0) * std::cos(row * side / 310.0)};
    };
    for (int cell = 0, count = 1600 / side; cell < count * count; ++cell) {
        const auto [x, y] = std::div(cell, count);
        const int material = x * side < 400 && y * side < 800 ? 1 : 0;
        level.add({at(x, y), at(x + 1, y), at(x, y + 1)}, material);
        level.add({at(x + 1, y), at(x + 1, y + 1), at(x, y + 1)}, material);
    }
    for (int count = pick(random, 2, 6); count > 0; --count) {
        const Point low{between(random, 100, 1300), between(random, 100, 1300), -200};
        const Point size{between(random, 20, 250), between(random, 20, 250), pick(random, 0, 1) == 0 ? 235.0 : 400.0};
        level.add_box(low, low + size);
    }
    level.add_box({200, 700, 480}, {1400, 900, 500});
    return level;
}

} // namespace navcheck::test
