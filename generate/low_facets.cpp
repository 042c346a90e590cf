// A face's own height says little: a cliff may be made of small faces, and a tall rock may be sunk in the ground up to
// its tip. So the level is cut along the face's line of fall, and its surface is followed up and down that cut to the
// next floor on each side. What counts is how far apart the highest and the lowest point of that way are.

#include "generate/low_facets.hpp"
#include "base/disjoint_sets.hpp"
#include "base/refusal.hpp"
#include "base/work_limit.hpp"
#include "generate/columns.hpp"
#include "generate/lattice.hpp"

namespace navcheck::generate {
namespace {

constexpr double nudge = 0.01;
/// For each face of the level, how often one may be looked at.
constexpr std::uint32_t most_looks = 10'000;
/// Heights are floats, and corners have been rounded.
constexpr double rounding_noise = 0.5;

enum class Verdict : std::uint8_t {
    none, ///< the face is buried there, or the way ends at a wall or a drop
    riser,
    low,
    too_high,
};

class FallLine {
public:
    FallLine(const Scenery& scenery, const BoxTree& faces)
        : scenery_(scenery), faces_(faces), looks_(most_looks, scenery.mesh.face_count()),
          reach_(std::min(scenery.step / std::max(scenery.steepest, 0.25), 16 * scenery.cell) + scenery.cell) {}

    /// `uphill` is of length 1.
    Verdict judge(FaceId face, const Vec& through, const Vec& uphill) {
        origin_ = through;
        uphill_ = uphill;
        const std::optional<Cut> own = cut_of(face);
        if (!own || own->to - own->from < 4 * nudge) {
            return Verdict::none;
        }
        gather(*own);
        // The upper end is the one that shows, if any of the face does.
        const double start = own->to - nudge;
        const double top = own->z_at(start);
        const auto covers = [&](const Cut& cut) {
            const double above = cut.from <= start && start < cut.to ? cut.z_at(start) - top : 0;
            return above > rounding_noise && above < scenery_.headroom;
        };
        if (std::ranges::any_of(cuts_, covers)) {
            return Verdict::none;
        }
        low_ = high_ = top;
        const std::optional<Hit> below = follow(start, top, -1);
        const std::optional<Hit> above = is_too_high() ? std::nullopt : follow(start, top, 1);
        if (is_too_high() || !below || !above) {
            return is_too_high() ? Verdict::too_high : Verdict::none;
        }
        const auto is_level_floor = [&](const Hit& hit) {
            return scenery_.facts(hit.face).is_walkable && norm(scenery_.facts(hit.face).gradient) < 0.02;
        };
        const double run = (high_ - low_) * (own->to - own->from) / (own->to_z - own->from_z);
        return is_level_floor(*below) && is_level_floor(*above) && above->z - below->z >= high_ - low_ - 1 &&
                       run < (longest_bridge - 2) * scenery_.cell / std::numbers::sqrt2
                   ? Verdict::riser
                   : Verdict::low;
    }

private:
    void spend(std::size_t looks) {
        if (!looks_.spend(looks)) {
            refuse(FailureKind::limit,
                   "near ({:.0f}, {:.0f}), too many steep faces lie close together; leave some out with --skip-object",
                   origin_.x, origin_.y);
        }
    }

    [[nodiscard]] bool is_too_high() const { return high_ - low_ > scenery_.step + rounding_noise; }

    [[nodiscard]] std::optional<Cut> cut_of(FaceId face) const {
        return cut_triangle(scenery_.triangle(face), face, [&](const Vertex& corner) {
            return Vec{along(from_above(corner) - origin_, uphill_), leftward(uphill_, from_above(corner) - origin_)};
        });
    }

    void gather(const Cut& own) {
        first_ = own.to - 2 * reach_;
        last_ = own.to + 2 * reach_;
        const Vec from = origin_ + uphill_ * first_;
        const Vec to = origin_ + uphill_ * last_;
        const Point start{from.x, from.y, own.to_z - 2 * scenery_.step};
        const Point end{to.x, to.y, own.to_z + std::max(2 * scenery_.step, scenery_.headroom)};
        const Box box = box_of(start, end);
        cuts_.clear();
        faces_.search(
            [&](const BoxTree::Node& node, std::uint32_t) {
                return node.box.touches(box) && reaches_right_of(node.box, start, end, 0) &&
                       reaches_right_of(node.box, end, start, 0);
            },
            [&](std::uint32_t index) {
                // Making a cut takes longer than looking at one.
                spend(8);
                if (const std::optional<Cut> cut = cut_of(FaceId{index})) {
                    cuts_.push_back(*cut);
                }
                return false;
            });
    }

    /// The highest face that is within a step of a height. Nothing if that is an underside.
    [[nodiscard]] std::optional<Hit> surface_at(double place, double near) const {
        std::optional<Hit> highest;
        const auto rank = [&](const Hit& hit) { return hit.z + (scenery_.facts(hit.face).points_up ? nudge : 0); };
        for (const Cut& cut : cuts_) {
            if (cut.from <= place && place < cut.to) {
                const Hit hit{cut.z_at(place), cut.face};
                if (std::abs(hit.z - near) <= scenery_.step + rounding_noise &&
                    (!highest || rank(hit) > rank(*highest))) {
                    highest = hit;
                }
            }
        }
        return highest && scenery_.facts(highest->face).points_up ? highest : std::nullopt;
    }

    /// Just before or after the next end of a face, and never so far that the slope alone could rise by much.
    [[nodiscard]] double next_stop(double place, double sense, double stride) const {
        for (const Cut& cut : cuts_) {
            for (const double end : {cut.from, cut.to}) {
                if (const double ahead = (end - place) * sense; ahead > 0) {
                    stride = std::min(stride, ahead > 2 * nudge ? ahead - nudge : ahead + nudge);
                }
            }
        }
        return place + sense * stride;
    }

    /// To where a floor starts that is wide enough to stand on, or as far as the cut goes.
    std::optional<Hit> follow(double place, double z, double sense) {
        std::optional<Hit> here;
        std::optional<Hit> floor;
        double floor_starts = 0;
        for (double stride = 1; place > first_ && place < last_ && !is_too_high();) {
            spend(cuts_.size());
            place = next_stop(place, sense, stride);
            here = surface_at(place, z);
            if (!here) {
                return floor;
            }
            if (scenery_.facts(here->face).is_walkable) {
                floor_starts = floor ? floor_starts : place;
                floor = floor.value_or(*here);
                stride = scenery_.cell / 2 - std::abs(place - floor_starts) + nudge;
            } else {
                floor.reset();
                stride = scenery_.step / 4 / std::max(slope_of(scenery_.triangle(here->face)), 0.25);
            }
            // What a floor does further on is its own affair.
            if (!floor || floor_starts == place) {
                // A step on top of the slope may make it too high on this line alone.
                if (std::abs(here->z - z) > scenery_.step / 2 &&
                    std::max(high_, here->z) - std::min(low_, here->z) > scenery_.step) {
                    return std::nullopt;
                }
                low_ = std::min(low_, here->z);
                high_ = std::max(high_, here->z);
            } else if (stride <= nudge) {
                return floor;
            }
            z = here->z;
        }
        return here;
    }

    const Scenery& scenery_;
    const BoxTree& faces_;
    WorkLimit looks_;
    /// Further than a steep slope can go without rising by a step.
    double reach_;
    Vec origin_;
    Vec uphill_;
    double first_ = 0;
    double last_ = 0;
    std::vector<Cut> cuts_;
    /// Of the way so far.
    double low_ = 0;
    double high_ = 0;
};

Verdict verdict_on(FallLine& line, FaceId face, const Triangle& corners, double cell) {
    const Vec downhill = from_above(normal_of(corners));
    const Vec uphill = downhill * (-1 / norm(downhill));
    std::array<Vec, 3> points{from_above(corners[0]), from_above(corners[1]), from_above(corners[2])};
    std::ranges::stable_sort(points, {}, [&](const Vec& point) { return leftward(uphill, point); });
    const double width = leftward(uphill, points[2] - points[0]);
    // The longest line of fall is that through the middle corner. It is moved in, so that it meets no vertex, and
    // stays on a floor that ends where the face does.
    const Vec centre = (points[0] + points[1] + points[2]) * (1.0 / 3);
    const Vec aside =
        turned_left(uphill) * std::copysign(std::min(2.0713, width / 17), leftward(uphill, centre - points[1]));
    Verdict verdict = line.judge(face, points[1] + aside, uphill);
    const int more = std::min(8, static_cast<int>(width / (4 * cell))) + (verdict == Verdict::none ? 2 : 0);
    for (int index = 0; index < more && verdict != Verdict::too_high; ++index) {
        const Vec through = points[0] + (points[2] - points[0]) * ((index + 0.513) / more);
        verdict = std::max(verdict, line.judge(face, through, uphill));
    }
    return verdict;
}

} // namespace

std::vector<FaceId> low_facets(const Scenery& scenery, std::span<const std::pair<FaceId, FaceId>> neighbours) {
    const GroundMesh& mesh = scenery.mesh;
    // What is steeper still is so narrow that it is crossed as a crack is.
    const double steepest = std::max(6.0, 2.5 * scenery.step / scenery.cell);
    std::vector<FaceId> steep;
    std::ranges::copy_if(mesh.face_ids(), std::back_inserter(steep), [&](FaceId face) {
        const double slope = scenery.facts(face).points_up ? slope_of(scenery.triangle(face)) : 0;
        return !scenery.facts(face).is_walkable && slope > 0 && slope <= steepest;
    });
    if (steep.empty()) {
        return steep;
    }
    std::vector<Box> boxes(mesh.face_count());
    std::ranges::transform(mesh.face_ids(), boxes.begin(), [&](FaceId face) { return box_of(scenery.triangle(face)); });
    const BoxTree faces{boxes};
    FallLine line{scenery, faces};
    std::vector<Verdict> verdicts(mesh.face_count(), Verdict::none);
    for (const FaceId face : steep) {
        verdicts[face.index()] = verdict_on(line, face, scenery.triangle(face), scenery.cell);
    }
    // A riser that turns a corner would leave a hole there, where no line leads from the one floor to the other.
    const auto is_crossed = [&](FaceId face) {
        return verdicts[face.index()] == Verdict::riser || verdicts[face.index()] == Verdict::low;
    };
    const auto direction = [&](FaceId face) { return from_above(normal_of(scenery.triangle(face))); };
    DisjointSets slopes{mesh.face_count()};
    std::vector<FaceId> uneven;
    std::ranges::copy_if(steep, std::back_inserter(uneven),
                         [&](FaceId face) { return verdicts[face.index()] == Verdict::low; });
    for (const auto& [one, other] : neighbours) {
        if (is_crossed(one) && is_crossed(other)) {
            slopes.unite(one.index(), other.index());
            if (angle_between(direction(one), direction(other)) > 0.2) {
                uneven.push_back(one);
            }
        }
    }
    std::vector<bool> is_uneven(mesh.face_count());
    std::ranges::for_each(uneven, [&](FaceId face) { is_uneven[slopes.find(face.index())] = true; });
    std::erase_if(steep, [&](FaceId face) { return !is_uneven[slopes.find(face.index())]; });
    return steep;
}

} // namespace navcheck::generate
