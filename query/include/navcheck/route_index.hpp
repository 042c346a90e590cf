#pragma once

#include <navcheck/ground_index.hpp>
#include <navcheck/sections.hpp>

namespace navcheck {

namespace detail {
struct RouteData;
} // namespace detail

/// A one-way off-mesh connection. It costs its length from above, and takes an agent of any width.
struct GroundLink {
    GroundPoint from;
    GroundPoint to;
};

/// Stands both ends of each link on the ground, as markers do. Nothing if one of them is off the mesh.
std::optional<std::vector<GroundLink>> place_links(const GroundIndex& ground, std::span<const OffMeshLink> links);

/// What a Pathfinder needs to know of a mesh, for agents of every size. It never changes, so threads may share it.
/// The mesh must outlive it. Copies share their data.
class RouteIndex {
public:
    explicit RouteIndex(const HalfEdgeMesh& mesh, std::span<const GroundLink> links = {});

    [[nodiscard]] const HalfEdgeMesh& mesh() const;

private:
    friend class Pathfinder;
    std::shared_ptr<const detail::RouteData> data_;
};

} // namespace navcheck
