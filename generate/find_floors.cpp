#include "generate/lattice.hpp"
#include "generate/section.hpp"

#include <numbers>

namespace navcheck::generate {
namespace {

/// A lower step is rounding, and is smoothed over.
constexpr double least_step = 1;
/// A bend that changes the height by less over a cell needs no edge of its own.
constexpr double least_bend = 0.2;

enum class Bridges : std::uint8_t { count, are_passed_over };

class FloorFinder {
public:
    FloorFinder(Lattice& lattice, const Columns& columns)
        : lattice_(lattice), scenery_(lattice.scenery), window_(lattice.window), columns_(columns),
          sections_(8, Section{scenery_, columns}) {}

    void add_nodes() {
        std::vector<Hit> hits;
        lattice_.reserve(window_.column_count() + window_.column_count() / 8);
        for (Column column = 0; column < window_.column_count(); ++column) {
            hits.assign(columns_.hits(column).begin(), columns_.hits(column).end());
            scenery_.keep_floors(hits);
            std::ranges::for_each(hits, [&](const Hit& floor) { lattice_.add({column, floor.face, floor.z}); });
        }
    }

    void link_along(Axis axis) {
        const std::uint32_t stride = window_.stride(axis);
        for (std::uint32_t y = 0; y + (axis == y_axis ? 1 : 0) < window_.size(y_axis); ++y) {
            for (std::uint32_t x = 0; x + (axis == x_axis ? 1 : 0) < window_.size(x_axis); ++x) {
                const Column column = y * window_.stride(y_axis) + x;
                if (!link_same_faces(column, column + stride, axis) &&
                    !link_on_one_sheet(column, column + stride, axis)) {
                    link_by_walking(column, column + stride, axis);
                }
            }
        }
    }

    void bridge_gaps() {
        for_each_end([&](NodeId node, Axis axis) { bridge_from(node, axis); });
        // One filled node can be what encloses the next.
        for (std::size_t round = 0, nodes = 0; round < 4 && nodes != lattice_.node_ids().size(); ++round) {
            nodes = lattice_.node_ids().size();
            for_each_end([&](NodeId node, Axis axis) { fill_crossing_after(node, axis); });
        }
        for_each_end([&](NodeId node, Axis axis) { link_over_gap(node, axis); });
    }

private:
    /// The nodes of a column come in a row, and on every storey they ask for the same few sections.
    void cut(Column first, Column last, Axis axis) {
        const auto known =
            std::ranges::find_if(sections_, [&](const Section& kept) { return kept.is_cut(first, last, axis); });
        section_ = known != sections_.end() ? &*known : &sections_[sections_cut_++ % sections_.size()];
        if (known == sections_.end()) {
            section_->cut(first, last, axis);
        }
    }

    template <class Visit>
    void for_each_on(Column column, Visit visit) {
        for (NodeId node = lattice_.first_on(column); node; node = lattice_[node].next) {
            visit(node);
        }
    }

    template <class Visit>
    void for_each_end(Visit visit) {
        for (const NodeId node : lattice_.node_ids()) {
            for (const Axis axis : {x_axis, y_axis}) {
                if (!lattice_.neighbour(node, forward_on(axis)) && lattice_.spacing(node, forward_on(axis)) > 0) {
                    visit(node, axis);
                }
            }
        }
    }

    [[nodiscard]] Footing footing_of(NodeId node, Axis axis) const {
        return {window_.at(lattice_[node].column, axis) + part(sampling_offset, axis), lattice_[node].z,
                lattice_[node].face};
    }

    /// Where a node's ground ends, at the height that it has without any step that was taken on the way.
    [[nodiscard]] Footing end_of(NodeId node, Heading heading) const {
        Footing end = footing_of(node, axis_of(heading));
        if (const Mark* const mark = lattice_.mark(node, heading)) {
            end.along += mark->distance * part(unit(heading), axis_of(heading));
            end.z = mark->z;
        }
        return end;
    }

    /// A face that is a floor on both columns is one between them, unless another ends in the agent's way. True if that
    /// settles all their nodes.
    bool link_same_faces(Column column, Column next, Axis axis) {
        ending_.clear();
        for (const FaceId face : columns_.ending(column, axis)) {
            const auto& [p, q, r] = scenery_.triangle(face);
            ending_.add(std::min({p.z, q.z, r.z}), std::max({p.z, q.z, r.z}));
        }
        ending_.finish();
        bool is_settled = true;
        NodeId b = lattice_.first_on(next);
        // Both lists rise.
        for (NodeId a = lattice_.first_on(column); a || b;) {
            if (a && b && lattice_[a].face == lattice_[b].face) {
                const auto [low, high] = std::minmax(lattice_[a].z, lattice_[b].z);
                if (!ending_.any_between(low - 1, high + scenery_.headroom + 1, [](std::uint32_t) { return true; })) {
                    lattice_.link(a, forward_on(axis), b);
                } else {
                    is_settled = false;
                }
                a = lattice_[a].next;
                b = lattice_[b].next;
            } else {
                NodeId& lower = !b || (a && lattice_[a].z < lattice_[b].z) ? a : b;
                lower = lattice_[lower].next;
                is_settled = false;
            }
        }
        return is_settled;
    }

    /// True when the ground may go from one face to the other without an edge of its own.
    [[nodiscard]] bool is_smooth(FaceId one, FaceId other) const {
        const Scenery::Facts& a = scenery_.facts(one);
        const Scenery::Facts& b = scenery_.facts(other);
        // Fine terrain would have a bend on every link.
        const double least =
            a.is_terrain && b.is_terrain && a.is_small && b.is_small ? 0.8 * scenery_.cell : least_bend;
        return a.type == b.type && norm(a.gradient - b.gradient) * scenery_.cell < least;
    }

    /// A lone surface in which nothing ends needs no walk.
    bool link_on_one_sheet(Column column, Column next, Axis axis) {
        const NodeId a = lattice_.first_on(column);
        const NodeId b = lattice_.first_on(next);
        if (!a || !b || columns_.hits(column).size() != 1 || columns_.hits(next).size() != 1 ||
            columns_.ending(column, axis).empty() || !columns_.is_seamless(column, axis) ||
            !is_smooth(lattice_[a].face, lattice_[b].face)) {
            return false;
        }
        lattice_.link(a, forward_on(axis), b);
        return true;
    }

    void link_by_walking(Column column, Column next, Axis axis) {
        if (!lattice_.first_on(column) && !lattice_.first_on(next)) {
            return;
        }
        cut(column, next, axis);
        const auto walk_from = [&](NodeId node, Heading heading, Column goal) {
            if (lattice_.neighbour(node, heading)) {
                return;
            }
            const Footing start = footing_of(node, axis);
            const Walk walk = section_->walk(start, window_.at(goal, axis) + part(sampling_offset, axis));
            lattice_.set_mark(node, heading,
                              {Mark::Kind::end, std::abs(walk.end.along - start.along), walk.end.z - walk.climbed});
            lattice_.for_each_near(goal, walk.end.z, walk.end.z, [&](NodeId other) {
                if (walk.arrived && lattice_[other].face == walk.end.face &&
                    !lattice_.neighbour(other, opposite(heading))) {
                    link(node, heading, other, walk);
                }
            });
        };
        for_each_on(column, [&](NodeId node) { walk_from(node, forward_on(axis), next); });
        for_each_on(next, [&](NodeId node) { walk_from(node, opposite(forward_on(axis)), column); });
    }

    void link(NodeId from, Heading heading, NodeId to, const Walk& walk) {
        lattice_.link(from, heading, to);
        const FaceId one = lattice_[from].face;
        const FaceId other = lattice_[to].face;
        const Vec& slope = scenery_.facts(one).gradient;
        const Vec& other_slope = scenery_.facts(other).gradient;
        const bool is_step = std::abs(walk.climbed) > least_step;
        const double spacing = lattice_.spacing(from, heading);
        if (spacing < 2 || (!is_step && is_smooth(one, other))) {
            return;
        }
        const Axis axis = axis_of(heading);
        const Footing start = footing_of(from, axis);
        const double distance = std::clamp(std::round(std::abs(walk.before.along - start.along)), 1.0, spacing - 1);
        const double along = start.along + distance * part(unit(heading), axis);
        double near = section_->extended(is_step ? start : walk.before, along);
        double far = section_->extended(is_step ? footing_of(to, axis) : walk.after, along);
        if (!is_step) {
            // The flatter side stays exactly in its plane.
            near = far = squared(slope) <= squared(other_slope) ? near : far;
        }
        const Mark::Kind kind = is_step ? Mark::Kind::step : Mark::Kind::bend;
        lattice_.set_mark(from, heading, {kind, distance, near});
        lattice_.set_mark(to, opposite(heading), {kind, spacing - distance, far});
    }

    /// The node of a column that is nearest in height to a footing, if a step and a slope could lead there.
    NodeId node_near(Column column, const Footing& footing) {
        double range = scenery_.step + 2 * scenery_.cell * scenery_.steepest;
        NodeId nearest;
        lattice_.for_each_near(column, footing.z, footing.z, [&](NodeId node) {
            if (const double apart = std::abs(lattice_[node].z - footing.z); apart <= range) {
                nearest = node;
                range = apart;
            }
        });
        return nearest;
    }

    /// Over a gap, planes are taken to meet in the middle.
    [[nodiscard]] double rise_over(const Footing& from, const Footing& to) const {
        const double middle = (from.along + to.along) / 2;
        return section_->extended(to, middle) - section_->extended(from, middle);
    }

    [[nodiscard]] bool can_cross(const Footing& from, const Footing& to) const {
        return std::abs(rise_over(from, to)) <= scenery_.step + 0.03 && section_->lets_pass(from, to);
    }

    /// True when steep faces lead from one floor to the other, and stay between their heights.
    [[nodiscard]] bool is_slanting_riser(const Footing& from, const Footing& to) const {
        const auto [low, high] = std::minmax(from.z, to.z);
        const double quarter = (to.along - from.along) / 4;
        const auto has_support = [&](int share) {
            return !section_->is_clear(from.along + quarter * share, from.along + quarter * share, low + least_step,
                                       high);
        };
        return section_->is_clear(from.along, to.along, high + 3, high + scenery_.headroom) &&
               std::ranges::all_of(std::array{1, 2, 3}, has_support);
    }

    /// The first node that is level with a footing along a line, within so many cells, and how many those are.
    std::pair<NodeId, std::uint32_t> node_ahead(Column column, Heading heading, const Footing& footing,
                                                std::uint32_t most, Bridges bridges) {
        const Axis axis = axis_of(heading);
        const bool is_forward = heading == forward_on(axis);
        most = std::min(most, is_forward ? window_.size(axis) - 1 - window_.index(column, axis)
                                         : window_.index(column, axis));
        for (std::uint32_t cells = 1; cells <= most; ++cells) {
            const std::uint32_t offset = cells * window_.stride(axis);
            const NodeId node = node_near(is_forward ? column + offset : column - offset, footing);
            if (node && (bridges == Bridges::count || !lattice_[node].is_bridge)) {
                return {node, cells};
            }
        }
        return {};
    }

    /// Puts a node at the higher level on each column between two, unless a line that crosses has done so.
    void add_bridge(Column first, Column last, Axis axis, const Footing& start, const Footing& end) {
        const Footing higher = rise_over(start, end) > 0 ? end : start;
        for (Column column = first + window_.stride(axis); column < last; column += window_.stride(axis)) {
            const double along = window_.at(column, axis) + part(sampling_offset, axis);
            if (const Footing deck{along, section_->extended(higher, along), higher.face}; !node_near(column, deck)) {
                lattice_.add({column, deck.face, deck.z, {}, true});
            }
        }
    }

    void bridge_from(NodeId from, Axis axis) {
        const Heading heading = forward_on(axis);
        const Column first = lattice_[from].column;
        const Footing start = end_of(from, heading);
        const auto [to, cells] = node_ahead(first, heading, start, longest_bridge, Bridges::are_passed_over);
        if (cells < 2 || lattice_.neighbour(to, opposite(heading))) {
            return;
        }
        const Footing end = end_of(to, opposite(heading));
        cut(first, lattice_[to].column, axis);
        // A crack of one cell is this long where a line crosses it at 45 degrees.
        const bool is_crack = end.along - start.along <= std::numbers::sqrt2 * scenery_.cell + 1;
        if (can_cross(start, end) && (is_crack || is_slanting_riser(start, end))) {
            add_bridge(first, lattice_[to].column, axis, start, end);
        }
    }

    /// Where two cracks cross, no line has floor near on both sides. That leaves a hole of one node, or of two among
    /// bridges.
    void fill_crossing_after(NodeId from, Axis axis) {
        const Heading heading = forward_on(axis);
        const Column first = lattice_[from].column;
        const Footing start = end_of(from, heading);
        const auto [to, cells] = node_ahead(first, heading, start, 3, Bridges::count);
        if (cells < 2 || lattice_.neighbour(to, opposite(heading))) {
            return;
        }
        bool is_among_bridges = lattice_[from].is_bridge || lattice_[to].is_bridge;
        bool is_one_node = cells == 2;
        for (const Heading aside : {turned(heading, 1), turned(heading, 3)}) {
            const auto [beside, distance] = node_ahead(first + window_.stride(axis), aside, start, 3, Bridges::count);
            if (!beside) {
                return;
            }
            is_among_bridges = is_among_bridges || lattice_[beside].is_bridge;
            is_one_node = is_one_node && distance == 1;
        }
        const Footing end = end_of(to, opposite(heading));
        if (is_among_bridges || is_one_node) {
            cut(first, lattice_[to].column, axis);
            if (can_cross(start, end)) {
                add_bridge(first, lattice_[to].column, axis, start, end);
            }
        }
    }

    void link_over_gap(NodeId from, Axis axis) {
        const Heading heading = forward_on(axis);
        const Column column = lattice_[from].column;
        const Footing start = end_of(from, heading);
        const NodeId to = node_near(column + window_.stride(axis), start);
        if (!to || lattice_.neighbour(to, opposite(heading))) {
            return;
        }
        const Footing end = end_of(to, opposite(heading));
        cut(column, lattice_[to].column, axis);
        if (can_cross(start, end)) {
            // The higher floor reaches over the gap.
            const double rise = rise_over(start, end);
            const double along = rise > 0 ? start.along : end.along;
            link(from, heading, to,
                 {end,
                  true,
                  rise,
                  {along, section_->extended(start, along), start.face},
                  {along, section_->extended(end, along), end.face}});
        }
    }

    Lattice& lattice_;
    const Scenery& scenery_;
    const Window& window_;
    const Columns& columns_;
    std::vector<Section> sections_;
    Section* section_ = sections_.data();
    std::size_t sections_cut_ = 0;
    HeightIndex ending_;
};

} // namespace

void find_floors(Lattice& lattice, const Columns& columns) {
    FloorFinder finder{lattice, columns};
    finder.add_nodes();
    finder.link_along(x_axis);
    finder.link_along(y_axis);
    finder.bridge_gaps();
}

} // namespace navcheck::generate
