#pragma once

// What a scene says of navigation, in the world. Only what is active is here, but every object is a place.

#include "formats/unity/prefabs.hpp"

namespace navcheck::unity {

struct Component {
    /// Of its object. It is empty for the scene's own bake.
    std::string path;
    /// As in Object.
    std::uint64_t offset = 0;
    std::string prefab{};
    std::int32_t agent_type = 0;
};

struct Surface : Component {
    /// Of the file that has its mesh. Empty if that is in the scene, as when a script of the editor has baked it.
    std::string guid{};
    /// 0 if it has not been baked.
    FileId mesh = 0;
    Pose pose{};
    /// False if `--object` or `--skip-object` leaves it out.
    bool is_chosen = true;
};

struct SceneLink : Component {
    /// Nothing for an end that is not set.
    std::array<std::optional<Point>, 2> ends{};
    double width = 0;
    bool both_ways = false;
    std::int32_t area = 0;
};

/// One that carves.
struct SceneObstacle : Component {
    /// Its origin is the middle of the shape.
    Pose pose{};
    /// For a capsule: the radius, half the height, and the radius.
    Point half_size{};
    bool is_box = false;
};

struct SceneAgent : Component {
    Point position{};
    /// How far that is above its feet.
    double lift = 0;
    std::uint32_t areas = UINT32_MAX;
    /// The number of its marker.
    std::size_t marker = 0;
};

struct Scene {
    std::vector<Surface> surfaces;
    std::vector<SceneLink> links;
    std::vector<SceneObstacle> obstacles;
    std::vector<SceneAgent> agents;
    /// They are in the world, and not yet in mesh units.
    std::vector<Marker> markers;
    /// Those whose place is not known, since an object above them has not been read or is not finite.
    std::vector<Component> unplaced;
    std::vector<UnreadPrefab> unread;
    std::vector<Message> notes;
    /// It is a scene, and no prefab.
    bool has_settings = false;
};

inline constexpr std::size_t deepest_object = 1000;

/// The file must be text.
Scene read_scene(const File& input, Project& project, const ImportOptions& options);

} // namespace navcheck::unity
