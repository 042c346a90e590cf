#pragma once

#include "geometry/box_tree.hpp"

#include <navcheck/mesh.hpp>

namespace navcheck {

/// The boxes of a mesh's faces as a packed Hilbert R-tree (Kamel and Faloutsos, "On packing R-trees", 1993).
/// For a whole mesh it is several times quicker to build than a BoxTree, and finds a point in half the time.
class PackedFaces {
public:
    explicit PackedFaces(const HalfEdgeMesh& mesh);

    /// Calls `visit` with each face whose box comes within `across` of a point along x and y, and for whose box `bound`
    /// is at most `best`, nearer ones first. `visit` may lower `best`.
    template <class Bound, class Visit>
    void search(const Point& point, double across, const double& best, Bound&& bound, Visit&& visit) const {
        struct Waiting {
            double bound;
            std::uint32_t entry;
        };
        const auto whole = [](double value) { return static_cast<std::int32_t>(std::clamp(value, -2e9, 2e9)); };
        const Extent near{whole(std::floor(point.x - across)), whole(std::ceil(point.x + across)),
                          whole(std::floor(point.y - across)), whole(std::ceil(point.y + across))};
        std::array<Waiting, fan_out * 12> waiting; // 8^11 is more than 2^32.
        waiting[0] = {0, static_cast<std::uint32_t>(extents_.size() - 1)};
        for (std::size_t size = extents_.empty() ? 0 : 1; size > 0;) {
            const Waiting top = waiting[--size];
            const std::uint32_t first = extents_[top.entry].below;
            if (!(top.bound <= best)) {
                continue;
            }
            if (top.entry < leaf_count_) {
                visit(FaceId{first});
                continue;
            }
            const std::size_t siblings = size;
            for (std::uint32_t entry = first; entry < first + fan_out; ++entry) {
                if (extents_[entry].meets(near)) {
                    const Waiting child{bound(extents_[entry].box()), entry};
                    std::size_t place = size++;
                    for (; place > siblings && waiting[place - 1].bound < child.bound; --place) {
                        waiting[place] = waiting[place - 1];
                    }
                    waiting[place] = child;
                }
            }
        }
    }

private:
    static constexpr std::uint32_t fan_out = 8;

    /// By default it is empty, and meets nothing.
    struct Extent {
        std::int32_t west = INT32_MAX;
        std::int32_t east = INT32_MIN;
        std::int32_t south = INT32_MAX;
        std::int32_t north = INT32_MIN;
        float bottom = std::numeric_limits<float>::max();
        float top = std::numeric_limits<float>::lowest();
        /// A leaf's face, or else the first of its children.
        std::uint32_t below = 0;

        void include(const Extent& other);
        /// The sign of one number decides, where four comparisons would be four branches that cannot be predicted.
        [[nodiscard]] bool meets(const Extent& other) const {
            return ((std::int64_t{other.east} - west) | (std::int64_t{east} - other.west) |
                    (std::int64_t{other.north} - south) | (std::int64_t{north} - other.south)) >= 0;
        }
        [[nodiscard]] Box box() const { return {to_point({west, south, bottom}), to_point({east, north, top})}; }
    };

    /// Level by level from the leaves up, each padded to whole nodes.
    std::vector<Extent> extents_;
    std::size_t leaf_count_;
};

} // namespace navcheck
