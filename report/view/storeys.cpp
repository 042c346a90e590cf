// The mesh is sampled on a grid. Wherever one floor lies over another, a cut is wanted somewhere between their heights.
// Each cut is then put where it meets the most of those wishes that are still open: the greedy cover of intervals.

#include "report/view/storeys.hpp"
#include "geometry/box_tree.hpp"
#include "geometry/clipping.hpp"
#include "geometry/vectors.hpp"

#include <algorithm>
#include <cmath>
#include <queue>

namespace navcheck {
namespace {

constexpr std::size_t most_cuts = 8;
/// Faces nearer than this, in mesh units, are one floor with a fault.
constexpr double least_headroom = 50;

struct FloorSample {
    int cell;
    double height;
    double storey_height;
};

/// `corners` are in the grid's cells, with heights in mesh units.
void sample_face(const std::array<Point, 3>& corners, double storey, int samples_across,
                 std::vector<FloorSample>& samples) {
    const auto first_from = [&](double at) {
        return static_cast<int>(std::ceil(std::clamp(at - 0.5, 0.0, 1.0 * samples_across)));
    };
    const auto [low, high] = std::minmax({corners[0].y, corners[1].y, corners[2].y});
    for (int row = first_from(low); row < first_from(high); ++row) {
        const double y = row + 0.5;
        Point left{INFINITY};
        Point right{-INFINITY};
        for (std::size_t k = 0; k < 3; ++k) {
            if (const Point &from = corners[k], &to = corners[(k + 1) % 3]; (from.y <= y) != (to.y <= y)) {
                const Point at = from + (to - from) * ((y - from.y) / (to.y - from.y));
                left = at.x < left.x ? at : left;
                right = at.x > right.x ? at : right;
            }
        }
        for (int column = first_from(left.x); column < first_from(right.x); ++column) {
            samples.push_back({row * samples_across + column,
                               std::lerp(left.z, right.z, (column + 0.5 - left.x) / (right.x - left.x)), storey});
        }
    }
}

std::vector<FloorSample> sample_floors(const Scene& scene) {
    const Point size = highest(scene.frame.max - scene.frame.min, {1, 1, 1});
    const auto for_each_face = [&](auto visit) {
        for (const FaceId face : scene.document.mesh.face_ids()) {
            const std::vector<Vertex> corners = scene.outline(face);
            if (corners.size() == 3 &&
                std::ranges::all_of(corners, [](const Vertex& at) { return std::isfinite(at.z); })) {
                visit(Triangle{corners[0], corners[1], corners[2]});
            }
        }
    };
    // Every storey adds a sample to each cell, so a tower gets a coarser grid.
    constexpr double most_samples = 100'000;
    double storeys = 0;
    for_each_face([&](const Triangle& face) {
        storeys += std::min(1.0, std::abs(polygon_area(points_of(face))) / (size.x * size.y));
    });
    const int across = static_cast<int>(std::clamp(std::sqrt(most_samples / std::max(storeys, 1.0)), 4.0, 160.0));
    const auto in_cells = [&](const Vertex& at) {
        return Point{(at.x - scene.frame.min.x) * across / size.x, (at.y - scene.frame.min.y) * across / size.y, at.z};
    };
    std::vector<FloorSample> samples;
    for_each_face([&](const Triangle& face) {
        sample_face({in_cells(face[0]), in_cells(face[1]), in_cells(face[2])}, storey_height(face), across, samples);
    });
    std::ranges::sort(samples, {}, [](const FloorSample& sample) {
        return std::tuple{sample.cell, sample.height, sample.storey_height};
    });
    return samples;
}

struct CutWish {
    double above;
    double below;
};

/// The middle of the range of heights that the most wishes share. They are sorted by `above`.
double most_wished_height(std::span<const CutWish> wishes) {
    // Where each wish that is still open ends.
    std::priority_queue<double, std::vector<double>, std::greater<>> open;
    double best = 0;
    std::size_t most = 0;
    for (const CutWish& wish : wishes) {
        open.push(wish.below);
        while (open.top() <= wish.above) {
            open.pop();
        }
        if (open.size() > most) {
            most = open.size();
            best = (wish.above + open.top()) / 2;
        }
    }
    return best;
}

} // namespace

double storey_height(std::span<const Vertex> corners) {
    double sum = 0;
    for (const Vertex& corner : corners) {
        sum += std::isfinite(corner.z) ? corner.z : 0;
    }
    return corners.empty() ? 0 : sum / static_cast<double>(corners.size());
}

std::vector<double> find_storey_cuts(const Scene& scene) {
    const std::vector<FloorSample> samples = sample_floors(scene);
    std::vector<CutWish> wishes;
    for (std::size_t index = 1; index < samples.size(); ++index) {
        const FloorSample& lower = samples[index - 1];
        const FloorSample& upper = samples[index];
        if (lower.cell == upper.cell && upper.height - lower.height >= least_headroom &&
            lower.storey_height < upper.storey_height) {
            wishes.push_back({lower.storey_height, upper.storey_height});
        }
    }
    std::ranges::stable_sort(wishes, {}, &CutWish::above);
    std::vector<double> cuts;
    // A panel more is not worth it for under a fiftieth of the ground.
    while (cuts.size() < most_cuts && wishes.size() * 50 > samples.size()) {
        const double cut = most_wished_height(wishes);
        if (std::erase_if(wishes, [&](const CutWish& wish) { return wish.above < cut && cut <= wish.below; }) * 100 <=
            samples.size()) {
            break;
        }
        cuts.push_back(cut);
    }
    std::ranges::sort(cuts);
    return cuts;
}

} // namespace navcheck
