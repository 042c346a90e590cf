#include "geometry/vectors.hpp"
#include "invariants.hpp"
#include "route_promises.hpp"

#include <navcheck/repair.hpp>

#include <algorithm>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace navcheck;
    const fuzz::Pick pick = fuzz::picking_from({data, size});
    std::optional<Document> document;
    if (const int kind = pick(0, 5); kind <= static_cast<int>(fuzz::FloorKind::newel)) {
        document = Document{fuzz::make_floor(pick, static_cast<fuzz::FloorKind>(kind), 4 * pick(2, 40))};
    } else {
        document = repair({fuzz::mesh_from(std::span{data, size}.last(size == 0 ? 0 : size - 1))}).document;
    }
    if (!document) {
        return 0;
    }
    const Loaded loaded = load(std::move(*document));
    fuzz::require(bool{loaded}, "the floor is valid");
    const HalfEdgeMesh mesh = loaded.mesh();
    const GroundPoint from = fuzz::pick_point(pick, mesh);
    const GroundPoint to = fuzz::pick_point(pick, mesh);
    std::vector<Link> links(static_cast<std::size_t>(pick(0, 3)));
    for (Link& link : links) {
        link = {fuzz::pick_point(pick, mesh), fuzz::pick_point(pick, mesh)};
    }
    const Agent agent{pick(1, 80) / 2.0, 10.0 * pick(0, 10)};
    // Brute force has tolerances that slivers of a million units would slip through.
    if (std::ranges::any_of(mesh.arrays().vertices, [](const Vertex& at) { return !in_range(at, 10'000); })) {
        Pathfinder finder{RouteIndex{mesh, links}};
        const bool reaches = finder.reaches(from, to);
        fuzz::require(reaches == (finder.find_path(from, to).status == RouteStatus::open),
                      "a way that exists is found");
        fuzz::require(reaches == (finder.find_route(from, to, agent).status != RouteStatus::blocked),
                      "so is one that is narrow");
        return 0;
    }
    for (const std::string& broken :
         {fuzz::broken_path_promise(mesh, links, from, to), fuzz::broken_ray_promise(mesh, from, to.at),
          fuzz::broken_radius_promise(mesh, from, to, agent)}) {
        fuzz::require(broken.empty(), broken.c_str());
    }
    return 0;
}
