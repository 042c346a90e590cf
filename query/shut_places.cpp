// Rooms that are joined by doors wide enough for the agent form regions. From those that it reaches, a tree grows
// through the widest doors first, as in Prim's algorithm, so each region is entered where it is easiest to open.

#include "query/shut_places.hpp"
#include "base/disjoint_sets.hpp"

namespace navcheck {
namespace {

/// A region goes by the number of its first room.
using Region = std::uint32_t;

/// A way from one region to another: a door that is too narrow, or else a link.
struct Crossing {
    Region from = 0;
    Region to = 0;
    DoorId door{};
    const PlacedLink* link = nullptr;
    bool is_usable = false;
};

class ShutSurvey {
public:
    ShutSurvey(const detail::RouteData& data, RoomFinder& finder, const LinkTable& usable, double radius)
        : data_(data), joined_(data.rooms.count()), facts_(data.rooms.count()) {

        for (const DoorId id : IdRange<DoorId>{data.rooms.doors().size()}) {
            const auto [one, other] = data.rooms.sides(data.plan, id);
            // The wide doors come first, so the regions are complete before the first narrow one.
            if (!data.bars(id, {radius})) {
                joined_.unite(one.index(), other.index());
                facts_[joined_.find(one.index())].has_room = true;
            } else {
                crossings_.push_back({joined_.find(one.index()), joined_.find(other.index()), id});
                crossings_.push_back({crossings_.back().to, crossings_.back().from, id});
            }
        }
        for (const LinkTable* const table : {&usable, &data.links}) {
            for (const PlacedLink& link : table->links()) {
                crossings_.push_back(
                    {region_of(link.from.spot.face), region_of(link.to.spot.face), {}, &link, table == &usable});
            }
        }
        std::ranges::stable_sort(crossings_, {}, &Crossing::from);
        for (const PlanFace face : data.plan.face_ids()) {
            Facts& region = facts_[region_of(face)];
            const auto [a, b, c] = edges_of(face);
            region.area += leftward(data.plan.direction(b), data.plan.direction(a)) / 2;
            region.has_room = region.has_room || finder.fit_in(face, radius);
        }
    }

    Region region_of(PlanFace face) { return joined_.find(data_.rooms.room_of(face).index()); }

    /// One with room, if there is any.
    [[nodiscard]] Region largest_on_island_of(Region member) const {
        const auto island_of = [&](Region region) { return data_.rooms.island_of(RoomId{region}); };
        const RoomId island = island_of(member);
        for (Region region = 0; region < facts_.size(); ++region) {
            if (std::pair{facts_[region].has_room, facts_[region].area} >
                    std::pair{facts_[member].has_room, facts_[member].area} &&
                island_of(region) == island) {
                member = region;
            }
        }
        return member;
    }

    ShutPlaces survey_from(Region home) {
        grow_tree(home);
        ShutPlaces found;
        std::for_each(order_.rbegin(), order_.rend(), [&](Region region) {
            const Facts& facts = facts_[region];
            found.fits_anywhere = found.fits_anywhere || facts.has_room;
            if (facts.has_room && facts.obstacle != nullptr) {
                found.places.push_back(place_behind(*facts.obstacle, facts.area));
            }
            if (region != home) {
                facts_[facts.parent].area += facts.area;
            }
        });
        std::ranges::reverse(found.places);
        return found;
    }

private:
    struct Facts {
        double area = 0;
        bool has_room = false;
        bool is_entered = false;
        Region parent = 0;
        /// The worst crossing since the last region with room, if the agent cannot make one of them.
        const Crossing* obstacle = nullptr;
    };
    struct Waiting {
        std::uint32_t cost;
        const Crossing* crossing;
    };

    static std::uint32_t difficulty(const Crossing* crossing) {
        if (crossing == nullptr || crossing->is_usable) {
            return 0;
        }
        return crossing->door ? crossing->door.index() + 2 : 1;
    }

    /// Of the two doors of a corridor, the one at the far end is named.
    [[nodiscard]] const Crossing* worse_of(const Crossing* earlier, const Crossing* later) const {
        const bool are_alike = earlier != nullptr && earlier->door && later->door &&
                               data_.rooms.door(later->door).width <= data_.rooms.door(earlier->door).width + 1e-3;
        return are_alike || difficulty(later) > difficulty(earlier) ? later : earlier;
    }

    void grow_tree(Region home) {
        CheapestFirst<Waiting> waiting;
        const auto enter = [&](Region region) {
            facts_[region].is_entered = true;
            order_.push_back(region);
            for (const Crossing& crossing : std::ranges::equal_range(crossings_, region, {}, &Crossing::from)) {
                waiting.push({difficulty(&crossing), &crossing});
            }
        };
        for (enter(home); !waiting.empty();) {
            const Crossing* const crossing = waiting.pop().crossing;
            if (Facts& beyond = facts_[crossing->to]; !beyond.is_entered) {
                const Facts& before = facts_[crossing->from];
                beyond.parent = crossing->from;
                beyond.obstacle = worse_of(before.has_room ? nullptr : before.obstacle, crossing);
                enter(crossing->to);
            }
        }
    }

    [[nodiscard]] ShutPlace place_behind(const Crossing& obstacle, double area) const {
        if (!obstacle.door) {
            return {std::nullopt, obstacle.link->from.ground, area};
        }
        const Passage passage = data_.passage_of(obstacle.door);
        const auto& [one, other] = passage.walls;
        const Point middle{(one.at.x + other.at.x) / 2, (one.at.y + other.at.y) / 2};
        return {passage, cast_ray(data_.mesh, one, middle).point, area};
    }

    const detail::RouteData& data_;
    DisjointSets joined_;
    std::vector<Facts> facts_;
    std::vector<Crossing> crossings_;
    /// The regions that a point reaches, each after its parent.
    std::vector<Region> order_;
};

} // namespace

ShutPlaces find_shut_places(const detail::RouteData& data, RoomFinder& finder, const LinkTable& usable, double radius,
                            PlanFace face, Home home) {
    ShutSurvey survey{data, finder, usable, radius};
    const Region region = survey.region_of(face);
    return survey.survey_from(home == Home::at_the_face ? region : survey.largest_on_island_of(region));
}

} // namespace navcheck
