#pragma once

#include "compare/zoned_ground.hpp"

namespace navcheck::compare {

/// The search for what one mesh has and the other lacks. A diff is two of these.
struct OneWay {
    const ZonedGround& own;
    const ZonedGround& other;
    /// For each plate of its own, the other's with the very same corners, if any.
    std::span<const PlateId> equals;
    const DiffOptions& options;
    Work& work;
    Progress progress;

    [[nodiscard]] Overlay overlay(std::span<const PlateId> chosen) const {
        return {own.plates(), chosen, other.plates(), {options.max_step, options.max_step}, work};
    }
    /// The patches of some of its own ground, without the strips that the tolerance excuses.
    [[nodiscard]] std::vector<Patch> patches_of(std::vector<Piece> pieces) const {
        return Patcher{options.max_step, work}.without_margins(
            options.tolerance, std::move(pieces),
            [&](FaceId face, const Border& line) { return own.is_wall(face, line); });
    }
    /// The ground that is the same as a plate of the other's. Its tag is that plate's number.
    [[nodiscard]] Cutter same_as(PlateId plate) const {
        return slab_round(other.plates().corners(plate), options.max_step, options.max_step, plate.index());
    }
};

/// How the zones of one mesh lie on those of the other.
struct ZoneCover {
    /// The area that a zone of its own has in common with one of the other's.
    std::map<std::pair<ZoneId, ZoneId>, double> areas;
    /// For each plate, the other's zone if that alone covers it all.
    std::vector<ZoneId> sole_zones;
};

/// What a mesh has and the other lacks, but for routes.
struct GroundSurplus {
    std::vector<Piece> uncovered;
    std::vector<Piece> resurfaced;
    ZoneCover cover;
};

GroundSurplus find_ground_surplus(const OneWay& sides);
std::vector<CutOff> find_cut_offs(const OneWay& sides, const ZoneCover& cover);
/// `sides` has the older mesh as its own, and `lost` is what only that covers. `new_equals` are the newer's `equals`.
std::vector<Detour> find_detours(const OneWay& sides, std::span<const PlateId> new_equals, std::span<const Piece> lost);

} // namespace navcheck::compare
