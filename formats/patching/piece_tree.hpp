#pragma once

#include "formats/patching/editor.hpp"
#include "geometry/box_tree.hpp"
#include "geometry/clipping.hpp"
#include "geometry/triangulate.hpp"

namespace navcheck::patching {

inline Box box_of(std::span<const Point> corners) {
    Box box{corners.front(), corners.front()};
    std::ranges::for_each(corners, [&](const Point& at) { box.include({at, at}); });
    return box;
}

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
    explicit PieceTree(const Editor& editor) : editor_(editor), tree_(gather_boxes()) {}

    [[nodiscard]] std::span<const PolygonId> pieces() const { return pieces_; }

    /// Calls `visit(id)` for each piece whose box touched this one.
    template <class Visit>
    void search(const Box& box, Visit visit) const {
        tree_.search(
            [&](const BoxTree::Node& node, std::uint32_t) {
                editor_.spend(1);
                return editor_.may_go_on() && node.box.touches(box);
            },
            [&](std::uint32_t item) {
                if (boxes_[item].touches(box)) {
                    visit(pieces_[item]);
                }
                return false;
            });
    }

private:
    std::span<const Box> gather_boxes() {
        editor_.for_each_piece([&](PolygonId id) {
            pieces_.push_back(id);
            boxes_.push_back(box_of(editor_.outline(editor_.piece(id))));
        });
        return boxes_;
    }

    const Editor& editor_;
    std::vector<PolygonId> pieces_;
    std::vector<Box> boxes_;
    BoxTree tree_;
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
