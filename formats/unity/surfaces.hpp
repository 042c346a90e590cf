#pragma once

#include "formats/unity/asset.hpp"
#include "formats/unity/scene.hpp"
#include "geometry/box_tree.hpp"

namespace navcheck::unity {

/// A surface with its mesh.
struct LoadedSurface {
    Surface surface;
    /// Null if it has not been baked.
    std::shared_ptr<Asset> asset{};
    /// The asset's path from the project's folder, and as it was opened. They are empty if it is the input.
    std::string name{};
    std::string path{};
};

/// Reads each asset once. Refuses a surface whose asset is missing or damaged, unless it has not been chosen.
std::vector<LoadedSurface> load_surfaces(const Scene& scene, const File& input, Project& project,
                                         const Placement& placement);

/// A level that has its polygons, and not yet its links.
struct LaidSurfaces {
    /// A generated link, in the coordinates of the polygons.
    struct BakedLink {
        Link link;
        const LoadedSurface* owner;
        std::uint32_t map;
        std::uint64_t offset;
    };
    /// Ground that is in the scene, and is not checked.
    struct Aside {
        Pose pose;
        Box box;
        std::int32_t agent_type;
    };

    PolygonFile file;
    std::vector<BakedLink> links{};
    std::vector<Aside> aside{};
};

/// Puts the surfaces of the types that are read into one mesh, with a map for each type. The surfaces must outlive the
/// result. `space` is where the coordinates of its polygons lie in the world; by default the surfaces decide.
LaidSurfaces lay_surfaces(std::span<LoadedSurface> surfaces, std::vector<AgentType> types, const Placement& placement,
                          std::optional<Pose> space = {});

/// A finding on a component, with its object and its line.
Finding finding_on(const Component& component, std::string rule, Message message, Message detail = {});

} // namespace navcheck::unity
