// Whether a level is inside out is put to a vote, in which each shell has its area from above. A solid, a room and a
// floor speak for the level as it is. Against it speak a hollow that is too cramped to be a room, and a ceiling with
// nothing under it.

#include "generate/shells.hpp"
#include "base/work_limit.hpp"

#include <numeric>

namespace navcheck::generate {

void Shell::add(const Triangle& corners, unsigned open_edges) {
    for (const Vertex& corner : corners) {
        const auto [x, y, z] = to_point(corner);
        const Reach reach{x, y, z, x + y, x - y};
        for (std::size_t way = 0; way < reach.size(); ++way) {
            low_[way] = std::min(low_[way], reach[way]);
            high_[way] = std::max(high_[way], reach[way]);
        }
    }
    const Point normal = normal_of(corners);
    (normal.z > 0 ? area_up_ : area_down_) += std::abs(normal.z) / 2;
    surface_ += length(normal) / 2;
    moment_ += normal.z / 2 * centre(corners).z;
    is_watertight_ = is_watertight_ && open_edges == 0;
}

bool Shell::encloses(const Shell& other) const {
    // Corners have been rounded to whole units.
    constexpr double slack = 2;
    return std::ranges::equal(low_, other.low_, [](double own, double its) { return own <= its + slack; }) &&
           std::ranges::equal(high_, other.high_, [](double own, double its) { return own >= its - slack; });
}

namespace {

class Ballot {
public:
    Ballot(std::span<const Shell> shells, double headroom) : shells_(shells), headroom_(headroom) {
        for (const Shell& shell : shells) {
            boxes_.push_back(shell.box());
            whole_area_ += shell.area_from_above();
            lowest_ = std::min(lowest_, boxes_.back().min.z);
        }
    }

    bool is_lost() {
        std::ranges::transform(shells_, std::back_inserter(votes_), [&](const Shell& shell) { return vote_of(shell); });
        if (std::ranges::none_of(shells_, [&](const Shell& shell) { return is_hollow(shell) || is_ceiling(shell); })) {
            return false;
        }
        doubt_by_company();
        double in_favour = 0;
        double against = 0;
        std::ranges::for_each(votes_, [&](double vote) { (vote > 0 ? in_favour : against) += std::abs(vote); });
        return against > 1.5 * in_favour;
    }

private:
    static bool is_hollow(const Shell& shell) { return shell.is_closed_from_above() && shell.volume() < -1; }
    static bool is_ceiling(const Shell& shell) { return !shell.is_closed_from_above() && shell.net_area() < 0; }

    [[nodiscard]] bool is_roomy(const Shell& shell) const {
        const double volume = std::abs(shell.volume());
        return volume >= 0.6 * headroom_ * shell.area_from_above() && 2 * volume >= 0.2 * headroom_ * shell.surface();
    }

    [[nodiscard]] double vote_of(const Shell& shell) const {
        const double area = shell.area_from_above();
        if (is_ceiling(shell)) {
            // One huge plane under a level, such as its sea, may not outvote all the rest.
            return shell.box().min.z < lowest_ + headroom_ / 2 ? -std::min(area, whole_area_ - area) : 0;
        }
        if (is_hollow(shell)) {
            return is_roomy(shell) ? area : -area;
        }
        // A sheet with two sides is the same either way.
        return shell.is_closed_from_above() && shell.volume() <= 1 ? 0 : area;
    }

    /// A large solid that is inside out looks like a room, and a room like a solid. What they touch or hold tells.
    void doubt_by_company() {
        const BoxTree tree{boxes_};
        WorkLimit work{200, shells_.size()};
        std::vector<double> votes = votes_;
        for (std::size_t index = 0; index < shells_.size(); ++index) {
            const Shell& shell = shells_[index];
            if (!shell.is_closed_from_above() || !is_roomy(shell)) {
                continue;
            }
            const Box near = boxes_[index].grown({1, 1, 1});
            bool leans_on_a_hollow = false;
            double held = 0;
            tree.search([&](const BoxTree::Node& node, std::uint32_t) { return node.box.touches(near); },
                        [&](std::uint32_t number) {
                            const Shell& other = shells_[number];
                            if (number != index && shell.encloses(other)) {
                                held += votes_[number];
                            } else if (number != index && boxes_[number].touches(near)) {
                                leans_on_a_hollow = leans_on_a_hollow || is_hollow(other) || is_ceiling(other);
                            }
                            return !work.spend();
                        });
            const Point size = boxes_[index].max - boxes_[index].min;
            if (is_hollow(shell) && shell.is_watertight() && leans_on_a_hollow && held <= 0) {
                votes[index] = -shell.area_from_above();
            } else if (held < 0 && shell.volume() > 0.4 * size.x * size.y * size.z) {
                votes[index] = 0;
            }
        }
        votes_ = std::move(votes);
    }

    std::span<const Shell> shells_;
    double headroom_;
    double whole_area_ = 0;
    double lowest_ = std::numeric_limits<double>::infinity();
    std::vector<Box> boxes_;
    /// Negative against the level.
    std::vector<double> votes_;
};

} // namespace

bool is_inside_out(std::span<const Shell> shells, double headroom) {
    return Ballot{shells, headroom}.is_lost();
}

} // namespace navcheck::generate
