// The ground in a cell is a convex polygon with all its corners on the cell's sides: nodes, ends, and the marks of
// steps and bends. Cutting off the nodes first makes an edge from mark to mark. Faces are connected only where they
// name the same two of these points, so the mesh has the lattice's connections and no others.

#include "generate/patch.hpp"
#include "geometry/vectors.hpp"

namespace navcheck::generate {
namespace {

/// Cells are merged into a rectangle while their nodes are this near one plane.
constexpr double flat_enough = 0.2;

struct RimPoint {
    Vertex at;
    /// The same in every cell that has it.
    std::uint32_t key = 0;
    bool is_node = false;
    /// Its node. A mark on a link is also the next node's, for which it has the height `later_z`.
    NodeId node;
    NodeId later_node{};
    float later_z = 0;
    /// Points with no step between them have the same. A step counts for the side before it.
    std::uint8_t tread = 0;
    std::uint8_t later_tread = 0;
};

class CellCutter {
public:
    CellCutter(const Lattice& lattice, const LineRange& tile)
        : lattice_(lattice), tile_(tile), is_covered_(lattice.node_ids().size()),
          is_needed_(lattice.node_ids().size()) {}

    Patch cut() {
        std::vector<Rectangle> rectangles;
        for (const NodeId node : lattice_.node_ids()) {
            if (is_covered_[node.index()]) {
                continue;
            }
            if (is_flat_cell(node, node)) {
                rectangles.push_back(grow_rectangle(node));
            } else if (const std::optional<Chain> chain = lattice_.chain_from(node, north); chain && chain->is_closed) {
                add_cell(*chain);
            }
        }
        lattice_.for_each_open_chain([&](const Chain& chain) { add_cell(chain); });
        std::ranges::for_each(rectangles, [&](const Rectangle& rectangle) { add_rectangle(rectangle); });
        connect();
        return std::move(patch_);
    }

private:
    struct Rectangle {
        NodeId corner;
        /// In cells, for the headings north and east.
        std::array<std::size_t, 2> size;
    };

    [[nodiscard]] bool is_in_tile(NodeId node, Heading corner) const {
        const std::int64_t x =
            lattice_.window.line_number(lattice_[node].column, x_axis) - (corner == south || corner == west ? 1 : 0);
        const std::int64_t y =
            lattice_.window.line_number(lattice_[node].column, y_axis) - (corner == east || corner == south ? 1 : 0);
        return x >= tile_.first[x_axis] && x < tile_.last[x_axis] && y >= tile_.first[y_axis] && y < tile_.last[y_axis];
    }

    /// True when the cell that has `first` at its lower corner is whole and free, and lies in the plane of `seed`.
    [[nodiscard]] bool is_flat_cell(NodeId first, NodeId seed) const {
        if (is_covered_[first.index()] || lattice_[first].is_removed || !is_in_tile(first, north)) {
            return false;
        }
        NodeId node = first;
        for (const Heading heading : headings) {
            const Node& here = lattice_[node];
            if (here.marks[heading] || !here.neighbours[heading]) {
                return false;
            }
            if ((here.face != lattice_[seed].face || here.is_bridge || lattice_[seed].is_bridge) &&
                (std::abs(here.z - lattice_.plane_at(seed, lattice_.at(node))) > flat_enough ||
                 lattice_.scenery.type_of(here.face) != lattice_.scenery.type_of(lattice_[seed].face))) {
                return false;
            }
            node = here.neighbours[heading];
        }
        return node == first;
    }

    Rectangle grow_rectangle(NodeId seed) {
        Rectangle rectangle{seed, {0, 0}};
        auto& [rows, columns] = rectangle.size;
        for (NodeId node = seed; is_flat_cell(node, seed); node = lattice_.neighbour(node, east)) {
            ++columns;
        }
        for (NodeId first = seed;; first = lattice_.neighbour(first, north), ++rows) {
            row_.clear();
            for (NodeId node = first; row_.size() < rectangle.size[east] && (first == seed || is_flat_cell(node, seed));
                 node = lattice_.neighbour(node, east)) {
                row_.push_back(node);
            }
            if (row_.size() < columns) {
                break;
            }
            std::ranges::for_each(row_, [&](NodeId node) { is_covered_[node.index()] = true; });
        }
        walk_round(rectangle, [&](NodeId node, bool is_corner) {
            is_needed_[node.index()] = is_needed_[node.index()] || is_corner;
        });
        return rectangle;
    }

    template <class Visit>
    void walk_round(const Rectangle& rectangle, Visit visit) const {
        NodeId node = rectangle.corner;
        for (const Heading heading : headings) {
            for (std::size_t cells = 0; cells < rectangle.size[heading % 2]; ++cells) {
                visit(node, cells == 0);
                node = lattice_.neighbour(node, heading);
            }
        }
    }

    [[nodiscard]] RimPoint point_of(NodeId node, const Vec& offset, double z, std::uint32_t key) const {
        const Vec at = lattice_.at(node) + offset;
        // Nodes were sampled a little off their lines.
        const double exact = z - along(lattice_.scenery.facts(lattice_[node].face).gradient, sampling_offset);
        return {{static_cast<std::int32_t>(at.x), static_cast<std::int32_t>(at.y), static_cast<float>(exact)},
                key,
                offset == Vec{},
                node};
    }
    [[nodiscard]] RimPoint point_of(NodeId node) const {
        return point_of(node, {}, lattice_[node].z, 5 * node.index() + 4);
    }

    void add_rectangle(const Rectangle& rectangle) {
        rim_.clear();
        walk_round(rectangle, [&](NodeId node, bool) {
            if (is_needed_[node.index()]) {
                rim_.push_back(point_of(node));
            }
        });
        cut_ears();
    }

    /// Returns true for a step.
    bool add_mark(NodeId node, Heading heading, std::uint8_t tread) {
        const Mark* const mark = lattice_.mark(node, heading);
        if (mark == nullptr || mark->distance == 0) {
            return false;
        }
        RimPoint& point =
            rim_.emplace_back(point_of(node, unit(heading) * mark->distance, mark->z, 5 * node.index() + heading));
        point.tread = point.later_tread = tread;
        if (const NodeId next = lattice_.neighbour(node, heading)) {
            point.key = std::min(point.key, 5 * next.index() + opposite(heading));
            point.later_node = next;
            if (mark->kind == Mark::Kind::bend) {
                // The cell on the other side of the link comes to it from the other node, and must get the same height.
                point.at.z = point_of(std::min(node, next), {}, mark->z, 0).at.z;
            }
            point.later_z = mark->kind == Mark::Kind::step
                                ? point_of(next, {}, lattice_.mark(next, opposite(heading))->z, 0).at.z
                                : point.at.z;
            point.later_tread = static_cast<std::uint8_t>(tread + (mark->kind == Mark::Kind::step ? 1 : 0));
        }
        return mark->kind == Mark::Kind::step;
    }

    void add_cell(const Chain& chain) {
        if (!is_in_tile(chain.nodes[0], chain.first_corner)) {
            return;
        }
        rim_.clear();
        std::uint8_t tread = 0;
        if (!chain.is_closed) {
            add_mark(chain.nodes[0], chain.way_back(), tread);
        }
        for (std::size_t index = 0; index < chain.size; ++index) {
            is_needed_[chain.nodes[index].index()] = true;
            RimPoint& point = rim_.emplace_back(point_of(chain.nodes[index]));
            point.tread = point.later_tread = tread;
            tread =
                static_cast<std::uint8_t>(tread + (add_mark(chain.nodes[index], chain.corner(index), tread) ? 1 : 0));
        }
        // Round a whole cell, the last tread is the first again.
        for (RimPoint& point : chain.is_closed ? std::span{rim_} : std::span<RimPoint>{}) {
            point.tread = point.tread == tread ? 0 : point.tread;
            point.later_tread = point.later_tread == tread ? 0 : point.later_tread;
        }
        cut_ears();
    }

    [[nodiscard]] Vertex seen_from(const RimPoint& owner, const RimPoint& point) const {
        Vertex at = point.at;
        if (point.later_node == owner.node || (point.tread != owner.tread && point.later_tread == owner.tread)) {
            at.z = point.later_z;
        } else if (point.tread != owner.tread) {
            at.z = static_cast<float>(lattice_.plane_at(owner.node, from_above(at)));
        }
        return at;
    }

    /// An ear may not leave behind points that are all in line.
    void cut_ears() {
        std::int64_t area = 0;
        for (std::size_t index = 2; index < rim_.size(); ++index) {
            area += cross(rim_[0].at, rim_[index - 1].at, rim_[index].at);
        }
        std::size_t tries = 0;
        for (std::size_t index = 0; area < 0 && tries < 2 * rim_.size(); index = (index + 1) % rim_.size()) {
            const std::array ear{rim_[(index + rim_.size() - 1) % rim_.size()], rim_[index],
                                 rim_[(index + 1) % rim_.size()]};
            const std::int64_t ear_area = cross(ear[0].at, ear[1].at, ear[2].at);
            const bool is_its_turn = ear[1].is_node || tries >= rim_.size();
            ++tries;
            if (is_its_turn && ear_area < 0 && (ear_area > area || rim_.size() == 3)) {
                patch_.add({seen_from(ear[1], ear[0]), ear[1].at, seen_from(ear[1], ear[2])},
                           lattice_[ear[1].node].face);
                keys_.insert(keys_.end(), {ear[0].key, ear[1].key, ear[2].key});
                rim_.erase(rim_.begin() + static_cast<std::ptrdiff_t>(index));
                area -= ear_area;
                tries = 0;
            }
        }
    }

    /// Few edges start at one point, so each finds its twin in a short list.
    void connect() {
        std::vector<HalfEdgeId> firsts(5 * lattice_.node_ids().size());
        std::vector<HalfEdgeId> others(keys_.size());
        for (const HalfEdgeId edge : patch_.half_edge_ids()) {
            const std::uint32_t start = keys_[edge.index()];
            HalfEdgeId twin = firsts[keys_[next(edge).index()]];
            while (twin && (keys_[next(twin).index()] != start || patch_.twin(twin))) {
                twin = others[twin.index()];
            }
            if (twin) {
                patch_.glue(edge, twin);
            } else {
                others[edge.index()] = std::exchange(firsts[start], edge);
            }
        }
    }

    const Lattice& lattice_;
    const LineRange& tile_;
    /// For each node: the cell that has it at its lower corner is in a rectangle; some face has it as a corner.
    std::vector<bool> is_covered_;
    std::vector<bool> is_needed_;
    std::vector<NodeId> row_;
    std::vector<RimPoint> rim_;
    Patch patch_;
    /// For each corner.
    std::vector<std::uint32_t> keys_;
};

/// Where a step grows into a wall, the planes on its two sides can be further apart at the last corner than a step is.
void limit_steps(Patch& patch, double step) {
    std::vector<HalfEdgeId> fan;
    for (const HalfEdgeId edge : patch.half_edge_ids()) {
        const HalfEdgeId twin = patch.twin(edge);
        if (!twin) {
            continue;
        }
        const auto [lower, upper] = std::minmax({patch.at(edge).z, patch.at(next(twin)).z});
        if (upper - lower > step) {
            const auto lowered = static_cast<float>(lower + step - 0.05);
            patch.gather_fan(edge, fan);
            for (const HalfEdgeId corner : fan) {
                patch.at(corner).z = patch.at(corner).z == upper ? lowered : patch.at(corner).z;
            }
        }
    }
}

} // namespace

Patch triangulate_cells(const Lattice& lattice, const LineRange& tile) {
    Patch patch = CellCutter{lattice, tile}.cut();
    limit_steps(patch, lattice.scenery.step);
    return patch;
}

} // namespace navcheck::generate
