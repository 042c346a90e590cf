// Decides from the outline alone whether clockwise faces cover any point twice.
//
// Going up a vertical line, each edge of the outline is a *bottom*, where ground begins, or a *top*, where it ends. The
// faces over a point number the bottoms below it less the tops, so that is at most one if the two kinds alternate:
//
//     ------- top          ------- top
//     ------- bottom       ------- top
//     ------- top          ------- bottom     <- above this, the ground is there twice
//     ------- bottom       ------- bottom
//
// The line sweeps from left to right, and keeps the edges that it cuts in order. That order changes only where an edge
// starts or ends, or two cross, and two edges are neighbours in it before they cross. So it is enough to test each pair
// that becomes neighbours, and to stop at the first that crosses or is of one kind.
//
// M. I. Shamos and D. Hoey, "Geometric Intersection Problems", 17th Symposium on Foundations of Computer Science
// (1976).

#include "geometry/winding_sweep.hpp"
#include "geometry/vectors.hpp"

#include <memory_resource>
#include <set>
#include <vector>

namespace navcheck {
namespace {

/// The order of the sweep: by x, then by y, which treats an upright edge as leaning right.
constexpr std::uint64_t sweep_key(const Vertex& at) {
    constexpr std::uint32_t sign = 0x80000000U;
    return std::uint64_t{static_cast<std::uint32_t>(at.x) ^ sign} << 32U | (static_cast<std::uint32_t>(at.y) ^ sign);
}

struct SweptEdge {
    Vertex left;
    Vertex right;
    /// The faces lie below it.
    bool is_top = false;

    /// Positive when `later`, which starts no sooner, runs above this edge.
    [[nodiscard]] std::int64_t side_of(const SweptEdge& later) const {
        const std::int64_t side = cross(left, right, later.left);
        return side != 0 ? side : cross(left, right, later.right);
    }
    [[nodiscard]] bool parts_ends_of(const SweptEdge& other) const {
        const std::int64_t a = cross(left, right, other.left);
        const std::int64_t b = cross(left, right, other.right);
        return (a < 0 && b > 0) || (a > 0 && b < 0);
    }
};

struct RunsBelow {
    bool operator()(const SweptEdge* a, const SweptEdge* b) const {
        const std::int64_t side = sweep_key(a->left) <= sweep_key(b->left) ? a->side_of(*b) : -b->side_of(*a);
        if (side != 0) {
            return side > 0;
        }
        // Along a seam, one floor ends before the next begins.
        return a->is_top != b->is_top ? a->is_top : a < b;
    }
};

class WindingSweep {
public:
    explicit WindingSweep(std::span<const Segment> outline) : places_(outline.size(), active_.end()) {
        edges_.reserve(outline.size());
        for (const auto& [from, to] : outline) {
            const bool is_top = sweep_key(from) < sweep_key(to);
            edges_.push_back({is_top ? from : to, is_top ? to : from, is_top});
        }
        std::ranges::sort(edges_, {}, [](const SweptEdge& edge) { return sweep_key(edge.left); });
    }

    bool run() {
        std::vector<std::pair<std::uint64_t, std::size_t>> ends;
        ends.reserve(edges_.size());
        for (const SweptEdge& edge : edges_) {
            ends.emplace_back(sweep_key(edge.right), ends.size());
        }
        std::ranges::sort(ends);
        std::size_t started = 0;
        for (auto end = ends.begin(); end != ends.end() && sound_;) {
            const std::uint64_t key =
                started < edges_.size() ? std::min(end->first, sweep_key(edges_[started].left)) : end->first;
            for (; end != ends.end() && end->first == key; ++end) {
                remove(end->second);
            }
            for (; sound_ && started < edges_.size() && sweep_key(edges_[started].left) == key; ++started) {
                insert(started);
            }
            check_alternation();
        }
        return sound_;
    }

private:
    using Active = std::pmr::set<const SweptEdge*, RunsBelow>;

    /// Tests the edge at `upper` against the one below it.
    void meet(Active::iterator upper) {
        if (upper != active_.begin() && upper != active_.end()) {
            const SweptEdge& lower = **std::prev(upper);
            sound_ = sound_ && !(lower.parts_ends_of(**upper) && (*upper)->parts_ends_of(lower));
            touched_.push_back(static_cast<std::size_t>(*upper - edges_.data()));
        }
    }

    void remove(std::size_t index) {
        meet(active_.erase(places_[index]));
        places_[index] = active_.end();
    }

    void insert(std::size_t index) {
        places_[index] = active_.insert(&edges_[index]).first;
        meet(places_[index]);
        meet(std::next(places_[index]));
    }

    void check_alternation() {
        for (const std::size_t index : touched_) {
            if (const auto place = places_[index]; place != active_.end() && place != active_.begin()) {
                sound_ = sound_ && (*place)->is_top != (*std::prev(place))->is_top;
            }
        }
        touched_.clear();
    }

    std::pmr::monotonic_buffer_resource memory_;
    Active active_{&memory_};
    std::vector<SweptEdge> edges_;
    std::vector<Active::iterator> places_;
    std::vector<std::size_t> touched_;
    bool sound_ = true;
};

} // namespace

bool winds_at_most_once(std::span<const Segment> outline) {
    return WindingSweep{outline}.run();
}

} // namespace navcheck
