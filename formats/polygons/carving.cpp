#include "formats/polygons/carving.hpp"
#include "base/refusal.hpp"
#include "geometry/clipping.hpp"
#include "navmesh/polygon_geometry.hpp"

#include <algorithm>

namespace navcheck::carving {
namespace {

/// How far a point lies outside side k of an obstacle.
double beyond(const Obstacle& obstacle, std::size_t k, const Point& at) {
    const Vec side = on_plan(obstacle.outline[(k + 1) % obstacle.outline.size()] - obstacle.outline[k]);
    return -leftward(side, on_plan(at - obstacle.outline[k])) / norm(side);
}

class ShardCutter {
public:
    ShardCutter(const PolygonMesh& mesh, WorkLimit& work)
        : mesh_(mesh), work_(work), shards_{{}, mesh.corners.size()} {}

    Shards run() && {
        std::vector<Box> boxes(mesh_.obstacles.size());
        std::ranges::transform(mesh_.obstacles, boxes.begin(),
                               [](const Obstacle& obstacle) { return box_of(obstacle); });
        const BoxTree tree{boxes};
        std::vector<std::uint32_t> near;
        for (const PolygonId polygon : mesh_.polygon_ids()) {
            if (!mesh_.is_ground(polygon)) {
                continue;
            }
            const Box box = box_with_detail(mesh_, polygon);
            near.clear();
            tree.search([&](const BoxTree::Node& node, std::uint32_t) { return node.box.touches(box); },
                        [&](std::uint32_t obstacle) {
                            spend_on_carving(work_);
                            if (boxes[obstacle].touches(box) &&
                                mesh_.obstacles[obstacle].map == mesh_.group(polygon).map) {
                                near.push_back(obstacle);
                            }
                            return false;
                        });
            std::ranges::sort(near);
            add_polygon(polygon, near, boxes);
        }
        return std::move(shards_);
    }

private:
    /// A shard, and the obstacles that may yet touch it. Each cut shares those out, so that many small obstacles on one
    /// polygon are not each tried on every shard.
    using Waiting = std::pair<Shard, std::vector<std::uint32_t>>;

    void add_polygon(PolygonId polygon, std::vector<std::uint32_t> near, std::span<const Box> boxes) {
        Shard whole{polygon, {}};
        for (std::uint32_t k = 0; k < mesh_.size(polygon); ++k) {
            whole.sides.push_back({mesh_.start(mesh_.edge(polygon, k)), LineId{mesh_.edge(polygon, k).index()}});
        }
        std::vector<Waiting> waiting;
        waiting.emplace_back(std::move(whole), std::move(near));
        while (!waiting.empty()) {
            auto [shard, obstacles] = std::move(waiting.back());
            waiting.pop_back();
            const std::vector<Point> corners = corners_of(shard);
            Box box = box_round(corners);
            box.min.y = -INFINITY;
            box.max.y = INFINITY;
            spend_on_carving(work_, 1 + obstacles.size() / 8);
            std::erase_if(obstacles, [&](std::uint32_t obstacle) { return !boxes[obstacle].touches(box); });
            // The middle one of a row leaves half of the others on each side.
            while (!shard.obstacle && !obstacles.empty()) {
                const auto middle = obstacles.begin() + std::ssize(obstacles) / 2;
                if (stands_on(mesh_.obstacles[*middle], polygon, corners)) {
                    shard.obstacle = *middle;
                }
                obstacles.erase(middle);
            }
            for (std::size_t k = 0; shard.obstacle && k < mesh_.obstacles[*shard.obstacle].outline.size(); ++k) {
                if (std::optional<Shard> outer = cut_off(shard, mesh_.obstacles[*shard.obstacle], k)) {
                    waiting.emplace_back(std::move(*outer), obstacles);
                }
            }
            shards_.all.push_back(std::move(shard));
        }
    }

    static std::vector<Point> corners_of(const Shard& shard) {
        std::vector<Point> corners(shard.sides.size());
        std::ranges::transform(shard.sides, corners.begin(), &Side::start);
        return corners;
    }

    /// Whether an obstacle covers more than a hair of a shard, at a height that the ground has there.
    bool stands_on(const Obstacle& obstacle, PolygonId polygon, std::vector<Point> covered) {
        spend_on_carving(work_, obstacle.outline.size());
        for (std::size_t k = 0; k < obstacle.outline.size() && !covered.empty(); ++k) {
            covered = part_where(covered, [&](const Point& at) { return beyond(obstacle, k, at) + 2 * hair; });
        }
        bool is_below = false;
        bool is_above = false;
        for (const Point& corner : covered) {
            const double height = nearest_on_detail(mesh_, polygon, corner).y;
            is_below = is_below || height <= obstacle.high;
            is_above = is_above || height >= obstacle.low;
        }
        return is_below && is_above;
    }

    /// Takes from a shard what lies outside side k of an obstacle. Nothing if that is no more than a hair.
    std::optional<Shard> cut_off(Shard& shard, const Obstacle& obstacle, std::size_t side) {
        const std::size_t size = shard.sides.size();
        std::vector<double> excess(size);
        for (std::size_t k = 0; k < size; ++k) {
            const double distance = beyond(obstacle, side, shard.corner(k));
            excess[k] = std::abs(distance) < hair ? 0 : distance;
        }
        if (std::ranges::max(excess) <= 0 || std::ranges::min(excess) >= 0) {
            return std::nullopt;
        }
        // Of several corners in a row that lie on the cut, it passes through the first.
        const auto outermost = static_cast<std::size_t>(std::ranges::max_element(excess) - excess.begin());
        for (std::size_t step = size - 1; step > 1; --step) {
            if (const std::size_t k = (outermost + step) % size; excess[k] == 0 && excess[(k + size - 1) % size] == 0) {
                excess[k] = excess[(k + 1) % size];
            }
        }
        const std::array cuts{LineId{shards_.line_count}, LineId{shards_.line_count + 1}};
        shards_.line_count += 2;
        std::array<std::vector<Side>, 2> parts;
        for (std::size_t part = 0; part < 2; ++part) {
            const auto outside = [&](std::size_t k) { return (part == 0 ? 1 : -1) * excess[k % size]; };
            cut_convex(
                size, outside,
                [&](std::size_t k, double over) {
                    if (over <= 0) {
                        parts[part].push_back(
                            {shard.corner(k), over == 0 && outside(k + 1) > 0 ? cuts[part] : shard.sides[k].line});
                    }
                },
                [&](std::size_t k, std::size_t after, double share) {
                    parts[part].push_back({shard.corner(k) + (shard.corner(after) - shard.corner(k)) * share,
                                           outside(k) < 0 ? cuts[part] : shard.sides[k].line});
                });
        }
        shard.sides = std::move(parts[0]);
        return Shard{shard.source, std::move(parts[1])};
    }

    const PolygonMesh& mesh_;
    WorkLimit& work_;
    Shards shards_;
};

} // namespace

Point Shard::middle() const {
    Point sum;
    std::ranges::for_each(sides, [&](const Side& side) { sum = sum + side.start; });
    return sum * (1 / static_cast<double>(sides.size()));
}

void spend_on_carving(WorkLimit& work, std::size_t steps) {
    if (!work.spend(steps)) {
        refuse(FailureKind::limit,
               "too many obstacles lie on the same polygons to carve them; leave some out with --skip-object");
    }
}

Shards cut_into_shards(const PolygonMesh& mesh, WorkLimit& work) {
    return ShardCutter{mesh, work}.run();
}

} // namespace navcheck::carving
