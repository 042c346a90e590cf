// A face that the other mesh has too is settled at once. Any other is carved by the faces of that mesh that lie within
// a step of it: first by those of its own surface type, so that floors which overlap make no change of surface.

#include "compare/convex.hpp"
#include "compare/one_way.hpp"

namespace navcheck::compare {
namespace {

class SurplusFinder {
public:
    explicit SurplusFinder(const OneWay& sides)
        : sides_(sides), by_alike_(sides.work.spender()), by_unlike_(sides.work.spender()) {
        found_.cover.sole_zones.resize(sides.own.plates().size());
    }

    GroundSurplus find() && {
        std::vector<PlateId> changed;
        for (const PlateId plate : sides_.own.plates().all()) {
            const PlateId equal = sides_.equals[plate.index()];
            if (equal && sides_.own.surface(plate) == sides_.other.surface(equal)) {
                add_area(plate, sides_.other.zone(equal), polygon_area(sides_.own.plates().corners(plate)));
                found_.cover.sole_zones[plate.index()] = sides_.other.zone(equal);
            } else {
                changed.push_back(plate);
            }
        }
        const Overlay overlay = sides_.overlay(changed);
        const Progress progress = sides_.progress.part(0.1, 0.5);
        for (std::size_t index = 0; index < changed.size(); ++index) {
            progress.count(index, changed.size());
            compare(changed[index], overlay.near(index));
        }
        return std::move(found_);
    }

private:
    void add_area(PlateId plate, ZoneId other, double area) {
        const std::pair zones{sides_.own.zone(plate), other};
        if (!zones.first || !zones.second) {
            return;
        }
        // Plates mostly come zone by zone.
        if (last_sum_ == nullptr || zones != last_zones_) {
            last_zones_ = zones;
            last_sum_ = &found_.cover.areas[zones];
        }
        *last_sum_ += area;
    }

    void compare(PlateId plate, std::span<const PlateId> near) {
        const Facet corners = sides_.own.plates().corners(plate);
        const FaceId face = sides_.own.plates().face(plate);
        alike_.clear();
        unlike_.clear();
        for (const PlateId other : near) {
            (sides_.own.surface(plate) == sides_.other.surface(other) ? alike_ : unlike_)
                .push_back(sides_.same_as(other));
        }
        double uncovered = 0;
        const Carver::TakePart take_rest = [&](Corners part, const Cutter* cover) {
            if (cover != nullptr) {
                found_.resurfaced.push_back(piece_of(part, face, sides_.other.plates().face(PlateId{cover->tag})));
            } else {
                found_.uncovered.push_back(piece_of(part, face));
                uncovered += polygon_area(part);
            }
        };
        by_alike_.carve(corners, alike_, [this, &take_rest](Corners part, const Cutter* cover) {
            if (cover == nullptr) {
                by_unlike_.carve(part, unlike_, take_rest);
            }
        });
        if (near.empty()) {
            return;
        }
        const ZoneId first = sides_.other.zone(near.front());
        if (std::ranges::all_of(near, [&](PlateId other) { return sides_.other.zone(other) == first; })) {
            add_area(plate, first, polygon_area(corners) - uncovered);
            found_.cover.sole_zones[plate.index()] = uncovered == 0 ? first : ZoneId{};
            return;
        }
        // Where zones overlap, each gets the area, and the one nearest in height a little more.
        for (const PlateId other : near) {
            if (const Polygon common = common_part(corners, sides_.same_as(other)); !common.empty()) {
                const double apart = std::abs(under(sides_.other.plates().corners(other), 0).excess(common[0]));
                add_area(plate, sides_.other.zone(other),
                         polygon_area(corners_of(common)) * (1 - 1e-6 * apart / (1 + apart)));
            }
        }
    }

    const OneWay& sides_;
    Carver by_alike_;
    Carver by_unlike_;
    std::vector<Cutter> alike_;
    std::vector<Cutter> unlike_;
    GroundSurplus found_;
    std::pair<ZoneId, ZoneId> last_zones_;
    double* last_sum_ = nullptr;
};

} // namespace

GroundSurplus find_ground_surplus(const OneWay& sides) {
    return SurplusFinder{sides}.find();
}

} // namespace navcheck::compare
