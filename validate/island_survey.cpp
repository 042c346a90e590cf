#include "validate/island_survey.hpp"
#include "navmesh/face_search.hpp"

#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>

namespace navcheck {

IslandSurvey::IslandSurvey(const detail::Analysis& analysis, Islands islands, std::span<const Link> links)
    : analysis_(analysis), islands_(std::move(islands)), facts_(islands_.count) {
    for (const FaceId face : analysis.mesh.face_ids()) {
        IslandFacts& island = facts_[island_of(face)];
        island.first_face = std::min(island.first_face, face);
        ++island.faces;
        if (analysis.shape(face)) {
            const Triangle corners = analysis.mesh.triangle(face);
            island.area += area_from_above(corners);
            island.lowest = std::ranges::min({island.lowest.value_or(corners[0]), corners[0], corners[1], corners[2]},
                                             {}, place_key);
        }
    }
    for (const Link& link : links) {
        if (link.from.face && link.to.face) {
            links_.emplace_back(island_of(link.from.face), island_of(link.to.face));
        }
    }
}

bool IslandSurvey::is_larger(std::uint32_t island, std::uint32_t other) const {
    const auto rank = [](const IslandFacts& facts) {
        return std::pair{-facts.area, place_key(facts.lowest.value_or(Vertex{}))};
    };
    return rank(facts_[island]) < rank(facts_[other]);
}

std::uint32_t IslandSurvey::largest() const {
    std::uint32_t found = 0;
    for (std::uint32_t island = 1; island < facts_.size(); ++island) {
        found = is_larger(island, found) ? island : found;
    }
    return found;
}

std::optional<std::uint32_t> IslandSurvey::island_at(const Point& point, const Barriers* barriers) const {
    std::pair nearest{std::numeric_limits<double>::infinity(), FaceId{}};
    for_each_face_at(analysis_.mesh, std::span{&point, is_finite(point) ? 1U : 0U},
                     [&](std::size_t, FaceId face, double height) {
                         if (barriers == nullptr || barriers->on(face) == Bar::none) {
                             nearest = std::min(nearest, {std::abs(height - point.z), face});
                         }
                     });
    return nearest.second ? std::optional{island_of(nearest.second)} : std::nullopt;
}

std::vector<bool> IslandSurvey::reached_from(std::span<const std::uint32_t> islands, Following following) const {
    auto edges = links_;
    if (following == Following::backwards) {
        std::ranges::for_each(edges, [](auto& edge) { std::swap(edge.first, edge.second); });
    }
    const boost::compressed_sparse_row_graph<> graph{boost::edges_are_unsorted_multi_pass, edges.begin(), edges.end(),
                                                     facts_.size()};
    std::vector<boost::default_color_type> colours(facts_.size(), boost::white_color);
    boost::queue<std::size_t> queue;
    boost::breadth_first_visit(graph, islands.begin(), islands.end(), queue, boost::default_bfs_visitor{},
                               colours.data());
    std::vector<bool> reached(facts_.size());
    std::transform(colours.begin(), colours.end(), reached.begin(),
                   [](boost::default_color_type colour) { return colour != boost::white_color; });
    return reached;
}

std::span<const Wall> IslandSurvey::walls_of(std::uint32_t island) {
    if (walls_.empty()) {
        walls_.resize(facts_.size());
        const GroundMesh& mesh = analysis_.mesh;
        for (const HalfEdgeId edge : mesh.half_edge_ids()) {
            if (const HalfEdgeId twin = analysis_.links.twin(edge);
                (!twin || island_of(face_of(twin)) != island_of(face_of(edge))) && analysis_.shape(face_of(edge))) {
                walls_[island_of(face_of(edge))].push_back(
                    {edge, to_point(mesh.corner(edge)), to_point(mesh.corner(next(edge))), island_of(face_of(edge))});
            }
        }
    }
    return walls_[island];
}

std::vector<Wall> IslandSurvey::walls_of(const std::vector<bool>& islands) {
    std::vector<Wall> walls;
    for (std::uint32_t island = 0; island < islands.size(); ++island) {
        if (islands[island]) {
            std::ranges::copy(walls_of(island), std::back_inserter(walls));
        }
    }
    return walls;
}

Message gap_text(const Gap& gap) {
    constexpr double unprinted = 0.005;
    const Message rise = say("{} {}", Length{std::abs(gap.rise)}, gap.rise > 0 ? "higher" : "lower");
    const bool is_level = std::abs(gap.rise) < unprinted;
    if (gap.length < unprinted) {
        return is_level ? "touching but not joined" : rise;
    }
    return say("{} away", Length{gap.length}) + (is_level ? "" : " and " + rise);
}

} // namespace navcheck
