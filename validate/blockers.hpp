#pragma once

// Which obstacle is to blame.

#include "validate/island_survey.hpp"

namespace navcheck {

struct Blocker {
    const Obstacle* obstacle = nullptr;
    /// Where the way meets it, and a face beside that.
    Point at{};
    FaceId face{};
};

/// Finds the ways between islands that lead through the fewest holes. All that it is given must outlive it.
class Blockers {
public:
    /// The mesh is the document's ground or a part of it, and the survey is of that mesh.
    Blockers(const Document& document, const GroundMesh& mesh, const IslandSurvey& survey);

    void spread_from(std::span<const std::uint32_t> islands);
    /// The obstacle at which the way to an island enters its first hole, and that at which it leaves its last. Nothing
    /// if there is no way, or it needs none.
    [[nodiscard]] std::optional<Blocker> first_before(std::uint32_t island) const;
    [[nodiscard]] std::optional<Blocker> last_before(std::uint32_t island) const;

private:
    /// The nodes are the islands, and then the holes.
    struct Step {
        std::size_t from = 0;
        std::size_t to = 0;
        /// Nothing for a link.
        std::optional<Blocker> blocker{};
    };
    struct Arrival {
        const Step* first = nullptr;
        const Step* last = nullptr;
    };

    std::size_t node_count_ = 0;
    /// In the order of `from`. Empty if there is no hole.
    std::vector<Step> steps_;
    std::vector<std::uint32_t> homes_;
    std::vector<Arrival> arrivals_;
};

/// The obstacle of a map that has cut the ground at a point in mesh units, or right beside it. Null if there is none.
const Obstacle* obstacle_at(const Document& document, const Point& at, bool has_height, std::uint32_t map);

/// Such as `the obstacle "Door", which carves the ground`.
std::string obstacle_text(const Obstacle& obstacle);
/// The end of a sentence that says that a place is off the mesh. Empty if no obstacle is there.
std::string under_obstacle_text(const Document& document, const Point& at, bool has_height, std::uint32_t map = 0);

} // namespace navcheck
