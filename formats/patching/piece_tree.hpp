#pragma once

#include "formats/patching/editor.hpp"
#include "geometry/carver.hpp"
#include "geometry/clipping.hpp"
#include "geometry/shape_tree.hpp"
#include "geometry/triangulate.hpp"

namespace navcheck::patching {

/// The part of one clockwise convex outline that another covers from above.
inline std::vector<Point> common_part(std::vector<Point> own, std::span<const Point> other) {
    for (std::size_t k = 0; k < other.size() && !own.empty(); ++k) {
        own = clip_to_right_of(own, other[k], other[(k + 1) % other.size()]);
    }
    return own;
}

/// The height of an outline's plane over a point.
inline double height_over(std::span<const Point> outline, const Point& point) {
    const Point normal = polygon_normal(outline);
    return outline[0].z - along(from_above(normal), from_above(point - outline[0])) / normal.z;
}

/// Finds pieces by where they were when it was made.
class PieceTree {
public:
    explicit PieceTree(const Editor& editor)
        : editor_(editor), tree_(gather_boxes(), [&](std::uint32_t item) { return outline_of(pieces_[item]); }) {}

    [[nodiscard]] std::span<const PolygonId> pieces() const { return pieces_; }

    /// Calls `visit(id)` for each piece that may have come within `sideways` of a clockwise convex outline, and within
    /// `height` of its heights. With 0 sideways, those that only touched it may be left out.
    template <class Visit>
    void search(std::span<const Point> outline, double sideways, double height, Visit visit) const {
        const auto spend = [&] {
            editor_.spend(1);
            return editor_.may_go_on();
        };
        tree_.search(outline, box_round(outline).grown({sideways, sideways, height}), sideways - on_plane, spend,
                     [&](std::uint32_t item) {
                         visit(pieces_[item]);
                         return false;
                     });
    }

private:
    [[nodiscard]] std::vector<Point> outline_of(PolygonId id) const { return editor_.outline(editor_.piece(id)); }

    std::vector<Box> gather_boxes() {
        std::vector<Box> boxes;
        editor_.for_each_piece([&](PolygonId id) {
            pieces_.push_back(id);
            boxes.push_back(box_round(outline_of(id)));
        });
        return boxes;
    }

    const Editor& editor_;
    std::vector<PolygonId> pieces_;
    ShapeTree tree_;
};

/// Whether the same agents walk on two pieces, and an edit of one for the other's sake is right wherever both are used.
inline bool are_one_ground(const Editor& editor, const Piece& a, const Piece& b) {
    const PolygonGroup& one = editor.mesh.group(a.source);
    const PolygonGroup& other = editor.mesh.group(b.source);
    return &one == &other ||
           (one.map == other.map && one.layers == other.layers && editor.store_of(a.source)->groups.size() == 1 &&
            editor.store_of(b.source)->groups.size() == 1);
}

} // namespace navcheck::patching
