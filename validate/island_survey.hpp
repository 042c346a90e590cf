#pragma once

#include "base/say.hpp"
#include "navmesh/grounded_positions.hpp"
#include "query/barriers.hpp"
#include "query/wall_gaps.hpp"
#include "validate/analysis.hpp"

namespace navcheck {

struct IslandFacts {
    FaceId first_face;
    std::size_t faces = 0;
    double area = 0;
    /// By x, then y, then height. It does not depend on the numbering.
    std::optional<Vertex> lowest;
};

enum class Following : std::uint8_t { forwards, backwards };

/// The islands of any mesh, and the one-way links between them.
class IslandSurvey {
public:
    /// A link that lacks a face at either end leads nowhere.
    IslandSurvey(const detail::Analysis& analysis, Islands islands, std::span<const Link> links);

    [[nodiscard]] std::span<const IslandFacts> facts() const { return facts_; }
    [[nodiscard]] std::uint32_t island_of(FaceId face) const { return islands_.of_face[face.index()]; }
    /// The islands at the start and the end of each link.
    [[nodiscard]] std::span<const std::pair<std::size_t, std::size_t>> links() const { return links_; }
    /// By area. There must be an island.
    [[nodiscard]] std::uint32_t largest() const;
    [[nodiscard]] bool is_larger(std::uint32_t island, std::uint32_t other) const;
    /// The island over or under a point that is nearest in height, if there is one. It passes over barred ground.
    [[nodiscard]] std::optional<std::uint32_t> island_at(const Point& point, const Barriers* barriers = nullptr) const;

    /// For each island, whether links lead to it from this one or, backwards, from it to this one.
    [[nodiscard]] std::vector<bool> reached_from(std::uint32_t island, Following following) const {
        return reached_from(std::array{island}, following);
    }
    /// The same for any of several.
    [[nodiscard]] std::vector<bool> reached_from(std::span<const std::uint32_t> islands, Following following) const;
    std::span<const Wall> walls_of(std::uint32_t island);
    std::vector<Wall> walls_of(const std::vector<bool>& islands);

private:
    const detail::Analysis& analysis_;
    Islands islands_;
    std::vector<IslandFacts> facts_;
    std::vector<std::pair<std::size_t, std::size_t>> links_;
    /// For each island. They are gathered on first use.
    std::vector<std::vector<Wall>> walls_;
};

/// Such as "140 away and 30 higher".
Message gap_text(const Gap& gap);

} // namespace navcheck
