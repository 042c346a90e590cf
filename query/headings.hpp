#pragma once

#include "geometry/plane.hpp"

#include <array>
#include <cstdint>

namespace navcheck {

enum class Hand : std::uint8_t { left, right };

/// The directions in which a disc can leave a turn, and go straight on between the vertices that a cone has passed.
/// Sight slips through where a disc cannot, and grazes a row of corners for ever, so it is these that end a cone.
///
/// A vertex is in the way only of a line that is long enough to come abreast of it. Its limit is therefore kept apart
/// until all of the cone's window is further away. A direction that just touches a vertex's circle counts as shut: the
/// same way is found again as one that turns there by nothing.
class Headings {
public:
    Headings() = default;
    /// The cone lies within a quarter turn of `axis`.
    explicit Headings(const Vec& axis) : axis_(axis) {}

    /// The disc has come round a corner, and can leave it no further to one hand than it arrived.
    void keep_within(Hand hand, const Vec& direction) { of(hand).arrival = bearing(hand, direction); }

    /// `vertex` and `ray`, the cone's side, are seen from the turn's centre. The line through that centre must keep
    /// `offset` from the vertex.
    void pass(Hand hand, const Vec& vertex, const Vec& ray, double offset) {
        const double sign = sign_of(hand);
        const double distance = squared(vertex);
        const Vec grazing =
            vertex * std::sqrt(std::max(distance - offset * offset, 0.0)) - turned_left(vertex) * (sign * offset);
        // No tangent is more than a quarter turn from the line of sight.
        if (along(grazing, ray) < 0 && sign * leftward(ray, grazing) > 0) {
            return;
        }
        if (Limit& limit = of(hand); bearing(hand, grazing) < limit.tightest) {
            limit.tightest = bearing(hand, grazing);
            limit.squared_distance = distance;
        }
    }

    /// Every line that is still to be found has at least this squared length.
    void advance_to(double squared_length) {
        for (Limit& limit : limits_) {
            limit.sure = limit.squared_distance <= squared_length ? limit.tightest : limit.sure;
        }
    }

    [[nodiscard]] bool is_empty() const {
        const auto& [left, right] = limits_;
        return std::min(left.sure, left.arrival) + std::min(right.sure, right.arrival) <= tie;
    }

    enum class Verdict : std::uint8_t { shut, unknown, clear };

    /// `clear` if a line of any length keeps off every vertex that was passed.
    [[nodiscard]] Verdict judge(const Vec& direction) const {
        const auto& [left, right] = limits_;
        const double at = bearing(Hand::left, direction);
        return at >= left.sure - tie || -at >= right.sure - tie ? Verdict::shut
               : at <= left.tightest && -at <= right.tightest   ? Verdict::clear
                                                                : Verdict::unknown;
    }

private:
    static constexpr double tie = 1e-12;
    static constexpr double unlimited = 3;

    /// Each is the greatest bearing to one hand.
    struct Limit {
        double arrival = unlimited;
        double sure = unlimited;
        double tightest = unlimited;
        /// That of the vertex which set `tightest`.
        double squared_distance = 0;
    };

    static constexpr double sign_of(Hand hand) { return hand == Hand::left ? 1 : -1; }
    Limit& of(Hand hand) { return limits_[static_cast<std::size_t>(hand)]; }

    /// It grows as the angle from the axis does, to 2 at half a turn, and needs no trigonometry.
    [[nodiscard]] double bearing(Hand hand, const Vec& direction) const {
        const double ahead = along(axis_, direction);
        const double aside = sign_of(hand) * leftward(axis_, direction);
        const double share = aside / (std::abs(ahead) + std::abs(aside));
        return ahead >= 0 ? share : std::copysign(2.0, aside) - share;
    }

    Vec axis_{1, 0};
    std::array<Limit, 2> limits_{};
};

} // namespace navcheck
