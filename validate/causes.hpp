#pragma once

#include "query/barriers.hpp"
#include "query/wall_gaps.hpp"
#include "validate/analysis.hpp"
#include "validate/filters.hpp"
#include "validate/solids.hpp"

#include <set>

namespace navcheck {

/// Tells why two pieces of ground are apart. All that it is given must outlive it.
class CauseFinder {
public:
    /// The walls that it will be given are those of the analysis's mesh, whose faces `source_of` traces to those of the
    /// document. Without it, they are the same.
    CauseFinder(const Document& document, const detail::Analysis& analysis, const SolidsOnDemand& solids,
                std::function<FaceId(FaceId)> source_of = {});

    /// Of the causes along the walls, the one that is nearest to being allowed. Nothing if none can be told, or the
    /// work has run out.
    std::optional<Cause> between(std::span<const Wall> walls, const WallTree& others,
                                 const WallTree::Choice& takes = {});

private:
    /// A straight line from a wall to one of other ground.
    struct Crossing {
        HalfEdgeId from_wall;
        HalfEdgeId to_wall;
        Point from;
        Point to;
        /// The cosine of the angle between the two walls, where 1 is face to face.
        double facing = 0;
    };
    /// A cause before it is put into words.
    struct Suspect {
        Cause::Kind kind;
        double measure;
        double limit;
        Point at;
        /// What a bake did is cured by another bake, and the rest by joining.
        enum class Cure : std::uint8_t { join, bake, margin, one_region } cure = Cure::bake;

        [[nodiscard]] double excess() const;
        /// The island that it parts from.
        std::uint32_t island = 0;
        /// How far it is from the nearer end of its wall.
        double from_corner = 0;
    };

    /// All that has been seen from the walls of one piece of ground.
    struct Survey {
        std::vector<Suspect> suspects;
        /// The islands that a bake has left apart where no step is between them.
        std::set<std::uint32_t> walled_off;
    };

    void look_from(const Wall& wall, double share, const WallTree& others, const WallTree::Choice& takes,
                   Survey& survey);
    [[nodiscard]] std::optional<Suspect> judge_by_ground(const Crossing& crossing) const;
    std::optional<Suspect> judge_by_level(const Point& from, const Point& to);
    double width_of_passage(const Point& from, const Point& to, const Point& aside);
    [[nodiscard]] const PolygonGroup* region_at(HalfEdgeId wall) const;
    [[nodiscard]] Cause in_words(const Suspect& suspect) const;

    const Document& document_;
    const detail::Analysis& analysis_;
    const SolidsOnDemand& solids_;
    std::function<FaceId(FaceId)> source_of_;
    std::optional<Bake> bake_;
    WorkLimit work_;
};

/// For a step or a slope that the agent's filter bars. Nothing for any other barrier.
std::optional<Cause> cause_of(const Barriers& barriers, const Barrier& barrier, const Point& at);

} // namespace navcheck
