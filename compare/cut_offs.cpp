// Each zone has an heir: the zone of the other mesh that covers most of it, and that part of it is its rest. Whatever
// another zone covers has been cut off from the rest. If no zone is split, and each link between two zones is matched
// by a way between their heirs, then every route is kept.

#include "compare/convex.hpp"
#include "compare/one_way.hpp"
#include "compare/seams.hpp"
#include "compare/work.hpp"
#include "compare/zoned_ground.hpp"

#include <queue>
#include <set>

namespace navcheck::compare {
namespace {

/// Where a way passes onto a piece.
struct Crossing {
    /// Along the way from the rest; infinite if there is none.
    double distance = std::numeric_limits<double>::infinity();
    GroundPoint point{};
    bool is_by_link = false;
};

enum class Heading : std::uint8_t { from_the_rest, to_the_rest };

// Dijkstra's algorithm over the pieces, from all of their outline that is neither a wall nor too narrow a door: the
// rest of the zone lies behind that.

struct Step {
    /// None for the rest.
    PieceId from;
    PieceId to;
    Point at;
    bool is_by_link = false;
};

void add_link_steps(const ZonedGround& ground, std::span<const Piece> pieces, Heading heading,
                    std::vector<Step>& steps) {
    std::multimap<FaceId, PieceId> of_face;
    for (std::size_t index = 0; index < pieces.size() && !ground.links().empty(); ++index) {
        of_face.emplace(pieces[index].face, PieceId{index});
    }
    const auto piece_at = [&](const GroundPoint& point) {
        for (auto [entry, last] = of_face.equal_range(point.face); entry != last; ++entry) {
            if (length_from_above(nearest_in(pieces[entry->second.index()].corners, point.at) - point.at) <
                10 * hairline) {
                return entry->second;
            }
        }
        return PieceId{};
    };
    for (const ZoneLink& link : ground.links()) {
        const GroundPoint& near = heading == Heading::from_the_rest ? link.ends.from : link.ends.to;
        const GroundPoint& far = heading == Heading::from_the_rest ? link.ends.to : link.ends.from;
        if (const PieceId reached = piece_at(far); reached && link.from == link.to) {
            steps.push_back({piece_at(near), reached, far.at, true});
        }
    }
}

/// The pieces are all that some zones have besides their rest. For each, this finds the shortest way between it and
/// the rest, roughly, and where that way meets it.
std::vector<Crossing> find_crossings(const ZonedGround& ground, std::span<const Piece> pieces, Heading heading,
                                     double max_step, Work& work) {
    std::vector<Step> steps;
    for_each_seam(pieces, max_step, work, [&](const Seam& seam) {
        if (!ground.is_barred(pieces[seam.piece.index()].face, seam.ends)) {
            steps.push_back({seam.beyond, seam.piece, mean_of(seam.ends)});
        }
    });
    add_link_steps(ground, pieces, heading, steps);
    std::ranges::stable_sort(steps, {}, &Step::from);

    std::vector<Crossing> crossings(pieces.size());
    using Waiting = std::pair<double, PieceId>;
    std::priority_queue<Waiting, std::vector<Waiting>, std::greater<>> waiting;
    for (waiting.emplace(0, PieceId{}); !waiting.empty();) {
        const auto [distance, piece] = waiting.top();
        waiting.pop();
        if (piece && distance > crossings[piece.index()].distance) {
            continue;
        }
        for (const Step& step : std::ranges::equal_range(steps, piece, {}, &Step::from)) {
            const double further =
                piece ? distance + hairline + length(step.at - crossings[piece.index()].point.at) : 0;
            if (Crossing& known = crossings[step.to.index()]; further < known.distance) {
                known = {further, {pieces[step.to.index()].face, step.at}, step.is_by_link};
                waiting.emplace(further, step.to);
            }
        }
    }
    return crossings;
}

class CutOffFinder {
public:
    CutOffFinder(const OneWay& sides, const ZoneCover& cover)
        : sides_(sides), cover_(cover), patcher_(sides.options.max_step, sides.work), zones_(sides.own.zone_count()),
          // The agent's disc may bulge through a door, and so lie partly in another zone.
          least_width_(std::max(sides.options.tolerance, 1.8 * sides.options.agent.radius_or_default())) {
        for (const auto& [pair, area] : cover.areas) {
            if (Zone& zone = zones_[pair.first.index()];
                area > std::numbers::pi * least_width_ * least_width_ / 4 + hairline) {
                zone.is_split = static_cast<bool>(zone.heir);
                zone.heir = area > zone.area ? pair.second : zone.heir;
                zone.area = std::max(zone.area, area);
            }
        }
    }

    std::vector<CutOff> find() && {
        find_split_zones();
        find_lost_links();
        return std::move(found_);
    }

private:
    struct Zone {
        ZoneId heir;
        /// Of its rest.
        double area = 0;
        bool is_split = false;
    };

    /// Carves plates, and gives each part the other's zone that covers it: the heir if that does, or else any, or none.
    template <class Take>
    void carve_by_zone(std::span<const PlateId> plates, Take take) {
        const Overlay overlay = sides_.overlay(plates);
        Carver by_heir{sides_.work.spender()};
        Carver by_others{sides_.work.spender()};
        std::vector<Cutter> of_heir;
        std::vector<Cutter> of_others;
        for (std::size_t index = 0; index < plates.size(); ++index) {
            const PlateId plate = plates[index];
            const ZoneId heir = zones_[sides_.own.zone(plate).index()].heir;
            of_heir.clear();
            of_others.clear();
            for (const PlateId other : overlay.near(index)) {
                (sides_.other.zone(other) == heir ? of_heir : of_others).push_back(sides_.same_as(other));
            }
            const Carver::TakePart take_part = [&](Corners part, const Cutter* cover) {
                const PlateId other = cover == nullptr ? PlateId{} : PlateId{cover->tag};
                take(piece_of(part, sides_.own.plates().face(plate),
                              other ? sides_.other.plates().face(other) : FaceId{}),
                     sides_.own.zone(plate), other ? sides_.other.zone(other) : ZoneId{});
            };
            by_heir.carve(sides_.own.plates().corners(plate), of_heir, [&](Corners part, const Cutter* cover) {
                if (cover != nullptr) {
                    take_part(part, cover);
                } else {
                    by_others.carve(part, of_others, take_part);
                }
            });
        }
    }

    template <class Wanted>
    [[nodiscard]] std::vector<PlateId> plates_where(Wanted wanted) const {
        std::vector<PlateId> plates = sides_.own.plates().all();
        std::erase_if(plates,
                      [&](PlateId plate) { return !sides_.own.zone(plate) || !wanted(plate, sides_.own.zone(plate)); });
        return plates;
    }

    /// Nothing if the pieces are only strips, or have no room for the agent.
    std::optional<Patch> without_strips(std::vector<Piece> pieces) {
        if (least_width_ > sides_.options.tolerance && !patcher_.holds_disc(least_width_, pieces)) {
            return std::nullopt;
        }
        std::vector<Piece> kept = patcher_.take_broad(sides_.options.tolerance, pieces);
        for (Patch& patch : sides_.patches_of(std::move(pieces))) {
            std::ranges::move(patch.pieces, std::back_inserter(kept));
        }
        return kept.empty() ? std::nullopt : std::optional{measured(std::move(kept))};
    }

    void find_split_zones() {
        if (std::ranges::none_of(zones_, &Zone::is_split)) {
            return;
        }
        std::vector<Piece> pieces;
        std::map<std::pair<ZoneId, ZoneId>, std::vector<PieceId>> parts;
        carve_by_zone(plates_where([&](PlateId plate, ZoneId zone) {
                          return zones_[zone.index()].is_split &&
                                 cover_.sole_zones[plate.index()] != zones_[zone.index()].heir;
                      }),
                      [&](Piece piece, ZoneId own, ZoneId other) {
                          if (other != zones_[own.index()].heir) {
                              parts[{own, other}].emplace_back(pieces.size());
                              pieces.push_back(std::move(piece));
                          }
                      });
        std::map<Heading, std::vector<Crossing>> crossings;
        for (const auto& [pair, members] : parts) {
            std::vector<Piece> own(pair.second ? members.size() : 0);
            std::ranges::transform(std::span{members}.first(own.size()), own.begin(),
                                   [&](PieceId piece) { return pieces[piece.index()]; });
            std::optional<Patch> patch = without_strips(std::move(own));
            if (!patch) {
                continue;
            }
            const Severed severed = severed_from(zones_[pair.first.index()].heir, pair.second);
            const Heading heading = severed == Severed::way_out ? Heading::to_the_rest : Heading::from_the_rest;
            if (!crossings.contains(heading)) {
                crossings[heading] = find_crossings(sides_.own, pieces, heading, sides_.options.max_step, sides_.work);
            }
            const std::vector<Crossing>& ways = crossings[heading];
            const Crossing& first = ways[std::ranges::min(members, {}, [&](PieceId piece) {
                                             return ways[piece.index()].distance;
                                         }).index()];
            const GroundPoint place = first.point.face ? first.point : GroundPoint{patch->face, patch->middle};
            found_.push_back({std::move(*patch), severed, place, first.is_by_link});
        }
    }

    [[nodiscard]] Severed severed_from(ZoneId rest, ZoneId piece) const {
        if (sides_.other.leads(rest, piece, sides_.work)) {
            return Severed::way_out;
        }
        return sides_.other.leads(piece, rest, sides_.work) ? Severed::way_in : Severed::both_ways;
    }

    /// Calls `visit` with the last link of a way to each zone that has an heir, through zones that have none.
    template <class Visit>
    void follow(const ZoneLink& first, Visit visit) const {
        std::set<ZoneId> seen;
        for (std::vector<const ZoneLink*> waiting{&first}; !waiting.empty();) {
            sides_.work.spend();
            const ZoneLink& link = *waiting.back();
            waiting.pop_back();
            if (zones_[link.to.index()].heir) {
                visit(link);
            } else if (seen.insert(link.to).second) {
                std::ranges::for_each(sides_.own.exits_of(link.to),
                                      [&](const ZoneLink& further) { waiting.push_back(&further); });
            }
        }
    }

    void find_lost_links() {
        // One for each zone, which is the smaller of the two.
        std::map<ZoneId, CutOff> lost;
        for (const ZoneLink& first : sides_.own.links()) {
            const Zone& from = zones_[first.from.index()];
            if (first.from == first.to || !from.heir) {
                continue;
            }
            follow(first, [&](const ZoneLink& last) {
                const Zone& to = zones_[last.to.index()];
                if (sides_.other.leads(from.heir, to.heir, sides_.work)) {
                    return;
                }
                if (to.area <= from.area) {
                    lost.try_emplace(last.to, CutOff{{}, Severed::way_in, last.ends.to, true});
                } else {
                    lost.try_emplace(first.from, CutOff{{}, Severed::way_out, first.ends.from, true});
                }
            });
        }
        if (lost.empty()) {
            return;
        }
        carve_by_zone(plates_where([&](PlateId /*plate*/, ZoneId zone) { return lost.contains(zone); }),
                      [&](Piece piece, ZoneId own, ZoneId other) {
                          if (other == zones_[own.index()].heir) {
                              lost[own].patch.pieces.push_back(std::move(piece));
                          }
                      });
        for (auto& [zone, cut_off] : lost) {
            if (std::optional<Patch> patch = without_strips(std::move(cut_off.patch.pieces))) {
                found_.push_back({std::move(*patch), cut_off.severed, cut_off.crossing, true});
            }
        }
    }

    const OneWay& sides_;
    const ZoneCover& cover_;
    Patcher patcher_;
    std::vector<Zone> zones_;
    double least_width_;
    std::vector<CutOff> found_;
};

} // namespace

std::vector<CutOff> find_cut_offs(const OneWay& sides, const ZoneCover& cover) {
    return CutOffFinder{sides, cover}.find();
}

} // namespace navcheck::compare
