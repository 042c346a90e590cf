#pragma once

#include "geometry/plane.hpp"

#include <span>
#include <vector>

namespace navcheck {

inline std::int64_t turn_at(const Vertex& a, const Vertex& b, const Vertex& c) {
    return cross(a, b, c);
}
inline double turn_at(const Point& a, const Point& b, const Point& c) {
    return leftward(from_above(b) - from_above(a), from_above(c) - from_above(a));
}

/// A convex hull from above, as its lower and upper chain, each from left to right. Boxes cannot tell long diagonal
/// faces, or the faces of a fan, apart. Hulls can, and for a `Vertex` they do it exactly.
template <class Corner>
class Hull {
public:
    Hull() = default;
    explicit Hull(std::vector<Corner> points) {
        std::ranges::sort(points, {}, [](const Corner& at) { return std::pair{at.x, at.y}; });
        for (const bool is_lower : {true, false}) {
            lower_size_ = chains_.size();
            for (const Corner& point : points) {
                const auto is_needless = [&](auto turn) { return is_lower ? turn <= 0 : turn >= 0; };
                while (chains_.size() >= lower_size_ + 2 &&
                       is_needless(turn_at(chains_[chains_.size() - 2], chains_.back(), point))) {
                    chains_.pop_back();
                }
                chains_.push_back(point);
            }
        }
        find_longest_sides();
    }

    /// Some of them come twice.
    [[nodiscard]] std::span<const Corner> corners() const { return chains_; }

    /// Once round, counter-clockwise. It must have area.
    [[nodiscard]] std::vector<Corner> outline() const {
        std::vector<Corner> round{chains_.begin(), chains_.begin() + static_cast<std::ptrdiff_t>(lower_size_) - 1};
        round.insert(round.end(), chains_.rbegin(), chains_.rend() - static_cast<std::ptrdiff_t>(lower_size_) - 1);
        return round;
    }

    /// True only if it keeps `margin` from a clockwise convex polygon or a segment. With a margin of 0 they may touch.
    /// It takes logarithmic time in its own size.
    [[nodiscard]] bool is_clear_of(std::span<const Corner> polygon, double margin = 0) const {
        const auto keeps_left = [&](const Corner& a, const Corner& b, const Corner& point) {
            const double length = rough_norm(from_above(b) - from_above(a));
            return length > 0 &&
                   static_cast<double>(turn_at(a, b, point)) >= margin * (margin > 0 ? length : length / 2);
        };
        for (std::size_t k = 0; k < polygon.size(); ++k) {
            const Corner& a = polygon[k];
            const Corner& b = polygon[k + 1 == polygon.size() ? 0 : k + 1];
            // Along the chain that faces this edge's inner side, the distance falls and then rises.
            const std::span<const Corner> chain =
                b.x >= a.x ? corners().first(lower_size_) : corners().subspan(lower_size_);
            const auto deepest = std::ranges::partition_point(chain.first(chain.size() - 1), [&](const Corner& at) {
                return turn_at(a, b, *(&at + 1)) < turn_at(a, b, at) || from_above(*(&at + 1)) == from_above(at);
            });
            if (keeps_left(a, b, *deepest)) {
                return true;
            }
        }
        return std::ranges::any_of(longest_, [&](const Side& side) {
            return std::ranges::all_of(
                polygon, [&](const Corner& at) { return keeps_left(chains_[side.from], chains_[side.to], at); });
        });
    }

private:
    /// It runs clockwise.
    struct Side {
        std::uint32_t from = 0;
        std::uint32_t to = 0;
    };

    void find_longest_sides() {
        const auto length_of = [&](const Side& side) {
            return squared(from_above(chains_[side.to]) - from_above(chains_[side.from]));
        };
        for (std::uint32_t index = 1; index < chains_.size(); ++index) {
            const Side side = index < lower_size_ ? Side{index, index - 1} : Side{index - 1, index};
            if (Side& least = *std::ranges::min_element(longest_, {}, length_of);
                index != lower_size_ && length_of(side) > length_of(least)) {
                least = side;
            }
        }
    }

    std::vector<Corner> chains_;
    std::size_t lower_size_ = 0;
    /// Of its own sides, only these are tried as the line between the two.
    std::array<Side, 4> longest_{};
};

} // namespace navcheck
