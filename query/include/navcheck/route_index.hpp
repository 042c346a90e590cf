#pragma once

#include <navcheck/ground_index.hpp>
#include <navcheck/sections.hpp>

namespace navcheck {

namespace detail {
struct RouteData;
} // namespace detail

/// Stands both ends of each link on the ground, as markers do. Nothing if one of them is off the mesh.
std::optional<std::vector<Link>> place_links(const GroundIndex& ground, std::span<const Link> links);

/// What a Pathfinder needs to know of a mesh, for agents of every size. It never changes, so threads may share it.
/// The mesh must outlive it. Copies share their data.
class RouteIndex {
public:
    /// An end of a link that has no face is placed as by `place_links`. If it is off the mesh, the link leads nowhere.
    explicit RouteIndex(const HalfEdgeMesh& mesh, std::span<const Link> links = {});

    [[nodiscard]] const HalfEdgeMesh& mesh() const;

private:
    friend class Pathfinder;
    std::shared_ptr<const detail::RouteData> data_;
};

} // namespace navcheck
