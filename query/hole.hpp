#pragma once

#include "query/floor_plan.hpp"

namespace navcheck {

/// A part of a plan whose faces have been taken out, and which is filled again one ear at a time.
class Hole {
public:
    /// The sides are in a circular list. Each names the corner at which it starts, too.
    using SideId = Id<struct HoleSideTag>;

    explicit Hole(FloorPlan& plan) : plan_(plan) {}

    void clear() {
        sides_.clear();
        free_faces_.clear();
        used_ = 0;
    }
    void add_face(PlanFace face) { free_faces_.push_back(face); }
    /// In clockwise order.
    void add_side(const FloorPlan::Edge& edge) {
        const SideId added{sides_.size()};
        sides_.push_back({edge, SideId{added.index() == 0 ? 0 : added.index() - 1}, SideId{0}});
        sides_[before(added).index()].after = added;
        sides_.front().before = added;
    }

    [[nodiscard]] IdRange<SideId> side_ids() const { return IdRange<SideId>{sides_.size()}; }
    [[nodiscard]] std::size_t sides_left() const { return sides_.size() - used_; }
    [[nodiscard]] PlanVertex start(SideId side) const { return sides_[side.index()].edge.start; }
    [[nodiscard]] SideId before(SideId side) const { return sides_[side.index()].before; }
    [[nodiscard]] SideId after(SideId side) const { return sides_[side.index()].after; }
    [[nodiscard]] std::span<const PlanFace> unused_faces() const { return std::span{free_faces_}.subspan(used_); }

    /// Makes a face of a corner and its two neighbours. With three sides left, that fills the hole.
    PlanFace cut_ear(SideId corner) {
        Side& a = sides_[before(corner).index()];
        Side& c = sides_[after(corner).index()];
        const bool is_last = sides_left() == 3;
        const PlanFace face = free_faces_[used_++];
        const auto [first, second, third] = edges_of(face);
        plan_.set(first, a.edge);
        plan_.set(second, sides_[corner.index()].edge);
        if (is_last) {
            plan_.set(third, c.edge);
        } else {
            plan_.edges[third.index()].start = c.edge.start;
        }
        a.edge.twin = third;
        a.after = after(corner);
        c.before = before(corner);
        return face;
    }

private:
    struct Side {
        FloorPlan::Edge edge;
        SideId before;
        SideId after;
    };

    FloorPlan& plan_;
    std::vector<Side> sides_;
    std::vector<PlanFace> free_faces_;
    std::size_t used_ = 0;
};

} // namespace navcheck
