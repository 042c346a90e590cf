// Between the ends of faces, only crossing planes can change the floor. So a walk stops just before and after each end,
// and halves the way between two stops only if the floor has changed.

#include "generate/section.hpp"

namespace navcheck::generate {
namespace {

constexpr double hair = 0.004;
/// Heights are floats, so a step of just the limit may seem this much higher.
constexpr double height_noise = 0.03;

} // namespace

void Section::cut(Column first, Column last, Axis axis) {
    columns_cut_ = {first, last};
    axis_ = axis;
    columns_.cut_through(first, last, axis, cuts_);
    known_floors_.clear();
    heights_.clear();
    for (const Cut& cut : cuts_) {
        heights_.add(std::min(cut.from_z, cut.to_z), std::max(cut.from_z, cut.to_z));
    }
    heights_.finish();
}

void Section::find_ends(double bottom, double top) {
    ends_.clear();
    heights_.any_between(bottom, top, [&](std::uint32_t cut) {
        ends_.insert(ends_.end(), {cuts_[cut].from, cuts_[cut].to});
        return false;
    });
    std::ranges::sort(ends_);
}

double Section::next_stop(double from, double goal) const {
    const double sense = goal > from ? 1 : -1;
    const auto later = sense > 0 ? std::ranges::upper_bound(ends_, from) : std::ranges::lower_bound(ends_, from);
    if (later == (sense > 0 ? ends_.end() : ends_.begin())) {
        return goal;
    }
    const double end = sense > 0 ? *later : *std::prev(later);
    const double stop = std::abs(end - from) > 2 * hair ? end - sense * hair : end + sense * hair;
    return sense * (stop - goal) >= 0 ? goal : stop;
}

/// From the top down.
std::span<const Hit> Section::floors_at(double along) {
    if (const auto known = known_floors_.find(along); known != known_floors_.end()) {
        return known->second;
    }
    hits_.clear();
    for (const Cut& cut : cuts_) {
        if (cut.from <= along && along < cut.to) {
            hits_.push_back({cut.z_at(along), cut.face});
        }
    }
    scenery_.keep_floors(hits_);
    constexpr std::size_t many_floors = 8;
    constexpr std::size_t most_kept = 256;
    if (hits_.size() > many_floors && known_floors_.size() < most_kept) {
        known_floors_.emplace(along, hits_);
    }
    return hits_;
}

std::optional<Footing> Section::floor_near(const Footing& known, double along) {
    const std::span<const Hit> floors = floors_at(along);
    if (floors.empty()) {
        return std::nullopt;
    }
    // A low facet may lie a step from its own plane, and so need not be the very nearest.
    constexpr std::ptrdiff_t few = 4;
    const auto under = std::ranges::lower_bound(floors, extended(known, along), std::ranges::greater{}, &Hit::z);
    const std::span near{under - std::min(few, under - floors.begin()), under + std::min(few, floors.end() - under)};
    const Hit nearest = std::ranges::min(near, {}, [&](const Hit& hit) {
        return hit.face == known.face ? 0 : std::abs(hit.z - extended(known, along));
    });
    return Footing{along, nearest.z, nearest.face};
}

Walk Section::walk(const Footing& from, double goal) {
    Walk walk{from, false, 0, from, from};
    Footing& here = walk.end;
    // What ends on another storey makes no difference here. Low facets rise by a step, and so may the steps among them.
    const double range = 2 * scenery_.step + (1.1 * scenery_.steepest + 0.1) * std::abs(goal - from.along) + 1;
    find_ends(from.z - range, from.z + range + scenery_.headroom);
    const auto is_same_face = [&](const std::optional<Footing>& floor) { return floor && floor->face == here.face; };
    for (double greatest_change = -1; here.along != goal;) {
        double stop = next_stop(here.along, goal);
        std::optional<Footing> floor = floor_near(here, stop);
        while (!is_same_face(floor) && std::abs(stop - here.along) > 4 * hair) {
            const double middle = (here.along + stop) / 2;
            if (const std::optional<Footing> between = floor_near(here, middle); is_same_face(between)) {
                here = *between;
            } else {
                stop = middle;
                floor = between;
            }
        }
        if (!floor || (std::abs(stop - here.along) <= 4 * hair && !lets_pass(here, *floor))) {
            return walk;
        }
        if (!is_same_face(floor)) {
            const double rise = floor->z - extended(here, stop);
            if (std::max(std::abs(rise), std::abs(walk.climbed + rise)) > scenery_.step + height_noise) {
                return walk;
            }
            walk.climbed += rise;
            const double change = std::abs(rise) +
                                  (scenery_.type_of(here.face) != scenery_.type_of(floor->face) ? 0.9 : 0) +
                                  norm(scenery_.facts(here.face).gradient - scenery_.facts(floor->face).gradient);
            if (change > greatest_change) {
                greatest_change = change;
                walk.before = here;
                walk.after = *floor;
            }
        }
        here = *floor;
    }
    walk.arrived = true;
    return walk;
}

bool Section::is_clear(double from, double to, double bottom, double top) const {
    const auto [first, last] = std::minmax(from, to);
    return !heights_.any_between(bottom, top, [&](std::uint32_t number) {
        const Cut& cut = cuts_[number];
        if (cut.to < first || cut.from > last) {
            return false;
        }
        const double one = cut.from >= first ? cut.from_z : cut.z_at(first);
        const double other = cut.to <= last ? cut.to_z : cut.z_at(last);
        return std::max(one, other) > bottom && std::min(one, other) < top;
    });
}

bool Section::lets_pass(const Footing& from, const Footing& to) const {
    // With a step higher than the agent, the lower limit would pass the upper.
    const double higher = std::max(from.z, to.z);
    const double bottom = std::max(std::min(from.z, to.z) + std::min(scenery_.step, scenery_.headroom / 2), higher);
    return is_clear(from.along, to.along, bottom + 2 * height_noise, higher + scenery_.headroom - 2 * height_noise);
}

} // namespace navcheck::generate
