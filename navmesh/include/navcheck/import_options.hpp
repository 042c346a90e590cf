#pragma once

#include <navcheck/agent.hpp>
#include <navcheck/geometry.hpp>

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace navcheck {

struct EngineProfile;

enum class UpAxis : std::uint8_t { y, z };

/// What a file's coordinates mean. In a plane, z is 0.
enum class Axes : std::uint8_t { space, plane_y_up, plane_y_down };

/// How a source's right-handed coordinates, with counter-clockwise front faces, become mesh units.
struct Placement {
    /// With `y`, (x, y, z) becomes (x, -z, y).
    UpAxis up = UpAxis::y;
    /// Positive. The default takes metres to centimetres.
    double scale = 100;
    /// Added after scaling, in mesh units.
    Point offset{};
    /// Reverses every face.
    bool flip = false;
    /// Negates the source's x, and keeps faces facing the way they did.
    bool mirror = false;
    /// A plane has no up axis to choose, and is placed as it lies.
    Axes axes = Axes::space;
};

/// The parts of a Placement that a user can give. Each is empty unless it was given.
struct PlacementOptions {
    std::optional<UpAxis> up{};
    std::optional<double> scale{};
    std::optional<Point> offset{};
    bool flip = false;
    bool mirror = false;

    /// The placement of a file with these axes.
    [[nodiscard]] Placement or_defaults(Axes axes = Axes::space) const {
        const Placement usual;
        return {up.value_or(usual.up), scale.value_or(usual.scale), offset.value_or(usual.offset), flip, mirror, axes};
    }
};

/// Which faces of a source become the ground.
enum class GroundFrom : std::uint8_t {
    all_faces,
    /// Those that face up within the agent's slope.
    walkable_faces,
    /// None: new ground is made wherever the agent can stand.
    generation,
};

/// Lengths are in mesh units.
struct ImportOptions {
    PlacementOptions placement{};
    /// Merges vertices with the same x and y whose heights differ by at most 0.01.
    bool weld = true;
    /// The objects, groups, nodes or meshes to take; all when empty. Unless one has just that name, each is a glob.
    std::vector<std::string> objects{};
    /// The surface type of a material, by its name. The others are numbered in order of first use.
    std::map<std::string, std::int32_t> surfaces{};
    GroundFrom ground = GroundFrom::all_faces;
    /// Whom ground is generated for, and who is recorded in Detour's tiles. `walkable_faces` heeds its slope. Its
    /// radius is 0 by default, because PathEngine adds the agent's shape itself.
    Agent agent{};
    /// The spacing of the samples for generation. At least 1.
    std::optional<double> cell_size{};
    /// How many threads may work on one mesh; 0 for one for each core. Generation uses them all. Reading, checking and
    /// comparing a large mesh use two. It makes no difference to the result.
    unsigned threads = 0;
    /// If given, it is called on the importing thread with how many tiles are done, and how many there are.
    std::function<void(std::size_t, std::size_t)> progress{};

    /// Whose rules the mesh is for. If null, it is the engine of the file's own format, and PathEngine for an export.
    const EngineProfile* engine = nullptr;
    /// For a mesh that goes to an engine from another format, a folder in the project whose settings apply. If it is
    /// empty,
    /// the engine's defaults do.
    std::filesystem::path project_folder{};
    /// For writing Detour: the side of a tile. By default there is one tile, if that can hold the mesh.
    std::optional<std::int32_t> tile_size{};
    /// As `objects`, but these are left out with all that lies below them, whatever was chosen.
    std::vector<std::string> skipped_objects{};
    /// For writing glTF: JSON with the buffer inside it, in place of GLB. Saving under the extension `.gltf` sets it.
    bool gltf_as_text = false;

    [[nodiscard]] double cell_size_or_default() const { return cell_size.value_or(10); }
};

/// Level geometry in its source's own axes and units.
struct Polygons {
    std::vector<Point> positions{};
    /// The corners of all polygons, one after another.
    std::vector<std::uint32_t> indices{};
    /// The number of corners of each polygon; empty when all are triangles.
    std::vector<std::uint32_t> sizes{};
    /// For each polygon its material, or -1 for none; empty when none has one.
    std::vector<std::int32_t> materials{};
    /// A material without a name here is named by its number.
    std::vector<std::string> material_names{};
};

} // namespace navcheck
