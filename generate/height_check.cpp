#include "generate/height_check.hpp"
#include "geometry/vectors.hpp"

namespace navcheck::generate {

double allowed_height_error(const Scenery& scenery, FaceId face) {
    // The rest of the promise is for what lies between the nodes, and for an engine's own mesh.
    const double on_terrain = 0.55 * scenery.cell;
    constexpr double on_planes = 1.75;
    return scenery.facts(face).is_terrain ? on_terrain : std::min(on_planes, on_terrain);
}

double leeway_over(const Lattice& lattice, const Triangle& corners) {
    // So that rounding loses no node that lies on an edge.
    constexpr double slack = 1e-6;
    const Window& window = lattice.window;
    const Point normal = normal_of(corners);
    const Vec gradient = from_above(normal) * (-1 / normal.z);
    const auto height = [&](const Vec& at) { return corners[0].z + along(gradient, at - from_above(corners[0])); };
    const auto covers = [&](const Vec& at) {
        return std::ranges::all_of(std::array<std::size_t, 3>{0, 1, 2}, [&](std::size_t k) {
            return leftward(from_above(corners[(k + 1) % 3]) - from_above(corners[k]), at - from_above(corners[k])) <=
                   0;
        });
    };
    const std::span<const double> columns = window.lines(x_axis);
    const std::span<const double> rows = window.lines(y_axis);
    const auto [low, high] = std::minmax({corners[0].y, corners[1].y, corners[2].y});
    double leeway = std::numeric_limits<double>::infinity();
    for (auto row = std::ranges::lower_bound(rows, low); row != rows.end() && *row <= high && leeway >= 0; ++row) {
        const auto [first, last] = span_between(corners, *row, *row);
        for (auto column = std::ranges::lower_bound(columns, first - slack);
             column != columns.end() && *column <= last + slack; ++column) {
            const Vec at{*column, *row};
            const double own = height(at);
            NodeId nearest;
            lattice.for_each_near(
                static_cast<Column>((row - rows.begin()) * std::ssize(columns) + (column - columns.begin())), own, own,
                [&](NodeId node) {
                    if (!nearest || std::abs(lattice[node].z - own) < std::abs(lattice[nearest].z - own)) {
                        nearest = node;
                    }
                });
            if (!nearest) {
                continue;
            }
            const double allowed = allowed_height_error(lattice.scenery, lattice[nearest].face);
            leeway = std::min(leeway, allowed - std::abs(lattice[nearest].z - own));
            for (const Heading heading : headings) {
                const Mark* const mark = lattice.mark(nearest, heading);
                if (mark != nullptr && mark->kind == Mark::Kind::bend && covers(at + unit(heading) * mark->distance)) {
                    leeway =
                        std::min(leeway, allowed - std::abs(mark->z - height(at + unit(heading) * mark->distance)));
                }
            }
        }
    }
    return leeway;
}

} // namespace navcheck::generate
