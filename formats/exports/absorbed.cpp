#include "base/say.hpp"
#include "base/text.hpp"
#include "formats/exports/to_ground.hpp"
#include "geometry/triangulate.hpp"
#include "navmesh/placement.hpp"

#include <algorithm>
#include <set>

namespace navcheck {
namespace {

/// For each node, the nearest at or above it whose pose passes a test.
template <class Test>
std::vector<std::uint32_t> nearest_nodes(std::span<const SceneNode> nodes, Test passes) {
    std::vector<std::uint32_t> nearest;
    for (const SceneNode& node : nodes) {
        const std::uint32_t above = node.parent == SceneNode::none ? SceneNode::none : nearest[node.parent];
        nearest.push_back(passes(node.pose) ? static_cast<std::uint32_t>(nearest.size()) : above);
    }
    return nearest;
}

/// Where the front of a face points once it is transformed. A mirror keeps the front, as it does in every editor.
Point transformed_normal(const Affine& map, const Point& normal) {
    const Affine cofactors{cross_product(map.y, map.z), cross_product(map.z, map.x), cross_product(map.x, map.y)};
    return cofactors.turn(normal) * (map.mirrors() ? -1 : 1);
}

class FloorTurns {
public:
    FloorTurns(const LevelExport& level, const Placement& placement) : level_(level), placement_(placement) {
        placement_.offset = {};
        turning_ = nearest_nodes(level.nodes, [](const NodePose& pose) {
            return std::min({pose.scale.x, pose.scale.y, pose.scale.z}) < 0 ||
                   !NodePose{.rotation = pose.rotation}.text().empty();
        });
    }

    std::vector<Hint> find() {
        if (std::ranges::all_of(turning_, [](std::uint32_t node) { return node == SceneNode::none; })) {
            return {};
        }
        std::vector<Point> sums(level_.part_nodes.size());
        std::vector<double> areas(sums.size());
        std::vector<Point> points;
        for_each_polygon(level_, [&](std::size_t polygon, std::span<const std::uint32_t> corners) {
            points.resize(corners.size());
            std::ranges::transform(corners, points.begin(),
                                   [&](std::uint32_t index) { return level_.positions[index]; });
            const auto part =
                static_cast<std::size_t>(level_.layout.part_of(level_.number_of(polygon)) - level_.layout.parts.data());
            const Point normal = polygon_normal(points);
            sums[part] = sums[part] + normal;
            areas[part] += length(normal);
        });
        constexpr std::size_t most_hints = 3;
        for (std::size_t part = 0; part < sums.size() && hints_.size() < most_hints; ++part) {
            // The faces of a solid point every way.
            if (length(sums[part]) > areas[part] / 2 && !points_up(sums[part])) {
                blame_above(level_.part_nodes[part], sums[part]);
            }
        }
        return std::move(hints_);
    }

private:
    [[nodiscard]] bool points_up(const Point& normal) const {
        const Point placed = to_mesh_units(placement_, normal) * (placement_.flip ? -1 : 1);
        return placed.z > length(placed) / 2;
    }

    void blame_above(std::uint32_t number, const Point& normal) {
        constexpr int most_nodes = 16;
        for (int tried = 0; tried < most_nodes && number != SceneNode::none && turning_[number] != SceneNode::none;
             ++tried) {
            const SceneNode& node = level_.nodes[turning_[number]];
            if (blame(node, normal)) {
                return;
            }
            number = node.parent;
        }
    }

    /// Tries the node without its negative scale, without its rotation, and without both.
    bool blame(const SceneNode& node, const Point& normal) {
        const Affine world = node.above.after(node.pose.whole());
        const Point own{dot(world.x, normal), dot(world.y, normal), dot(world.z, normal)};
        const auto [move, rotation, scale] = node.pose;
        const Point positive{std::abs(scale.x), std::abs(scale.y), std::abs(scale.z)};
        for (const auto& [left, cause] : {std::pair<NodePose, NodePose>{{{}, rotation, positive}, {{}, {}, scale}},
                                          {{{}, {}, scale}, {{}, rotation}},
                                          {{{}, {}, positive}, {{}, rotation, scale}}}) {
            if (points_up(transformed_normal(node.above.after(left.whole()), own))) {
                if (blamed_.insert(&node).second) {
                    hints_.push_back(
                        {"turned-by-node",
                         fmt::format(
                             "{} has {}, without which its faces would point up: take that off the node in the editor",
                             node.name, cause.text())});
                }
                return true;
            }
        }
        return false;
    }

    const LevelExport& level_;
    Placement placement_;
    std::vector<std::uint32_t> turning_;
    std::set<const SceneNode*> blamed_;
    std::vector<Hint> hints_;
};

bool is_identity(const Affine& map) {
    return pose_of(map).text().empty();
}

} // namespace

std::vector<Hint> survey_nodes(LevelExport& level, const Placement& placement) {
    std::vector<SourcePart>& parts = level.layout.parts;
    if (!level.part_nodes.empty() && parts.back().first_polygon == level.sizes.size()) {
        parts.pop_back();
        level.part_nodes.pop_back();
    }
    if (level.nodes.empty()) {
        return {};
    }
    const std::vector<std::uint32_t> moving =
        nearest_nodes(level.nodes, [](const NodePose& pose) { return !pose.text().empty(); });
    for (std::size_t part = 0; part < parts.size(); ++part) {
        const SceneNode& own = level.nodes[level.part_nodes[part]];
        if (const std::uint32_t mover = moving[level.part_nodes[part]];
            mover != SceneNode::none && !is_identity(own.above.after(own.pose.whole()))) {
            parts[part].moved_by = fmt::format("{} has {}", level.nodes[mover].name, level.nodes[mover].pose.text());
        }
    }
    return FloorTurns{level, placement}.find();
}

void survey_welds(LevelExport& level, const DraftCounts& counts, const Placement& placement) {
    const auto as_floats = [&](std::uint32_t position) {
        const Point at = to_source_units(placement, level.positions[position]);
        return std::array{static_cast<float>(at.x), static_cast<float>(at.y), static_cast<float>(at.z)};
    };
    std::map<std::uint32_t, std::uint32_t> apart;
    for (const auto& [position, kept] : counts.inexact_welds) {
        if (as_floats(position) != as_floats(kept)) {
            apart.emplace(position, kept);
        }
    }
    if (apart.empty()) {
        return;
    }
    // A vertex that several polygons have a copy of is one fault.
    std::set<std::array<double, 3>> places;
    for_each_polygon(level, [&](std::size_t polygon, std::span<const std::uint32_t> corners) {
        for (const std::uint32_t position : corners) {
            const Point& at = level.positions[position];
            if (const auto found = apart.find(position);
                found != apart.end() && places.insert({at.x, at.y, at.z}).second) {
                level.layout.welds.push_back(
                    {level.number_of(polygon),
                     {to_source_units(placement, level.positions[found->second]), to_source_units(placement, at)}});
            }
        }
    });
}

void note_absorbed(const LevelExport& level, const Placement& placement,
                   const std::function<std::string(std::size_t)>& name_of, std::vector<Message>& notes) {
    const SourceLayout& layout = level.layout;
    const auto width = [](const SourceWeld& weld) { return length(weld.ends[1] - weld.ends[0]); };
    // A narrower one is an exporter's rounding, which only the web's loaders mind.
    const auto is_gap = [&](const SourceWeld& weld) { return width(weld) > 0.0001; };
    if (const auto gaps = static_cast<std::size_t>(std::ranges::count_if(layout.welds, is_gap)); gaps != 0) {
        const SourceWeld widest = std::ranges::max(layout.welds, {}, width);
        notes.push_back(
            say("welding closed {}, which the source still has; the widest is {:.2g} of its units, at {} ({})",
                count_text(gaps, "gap"), width(widest), to_mesh_units(placement, widest.ends[1]),
                name_of(layout.index_of(widest.polygon))));
    }
    const auto is_moved = [](const SourcePart& part) { return !part.moved_by.empty(); };
    if (const auto moved = static_cast<std::size_t>(std::ranges::count_if(layout.parts, is_moved)); moved != 0) {
        notes.push_back(say("applied the transforms of nodes to {}{}{}", count_text(moved, "primitive"),
                            moved == 1 ? ": " : "; for the first, ",
                            std::ranges::find_if(layout.parts, is_moved)->moved_by));
    }
    if (layout.parts.size() > 1) {
        notes.push_back(say("made one mesh of {} objects or primitives; the second is {}", layout.parts.size(),
                            layout.parts[1].name));
    }
}

} // namespace navcheck
