#pragma once

// An encoder of Unity's files, from the facts of the format. All numbers are Unity's own.

#include "formats/detour/tile_data.hpp"

#include <navcheck/geometry.hpp>

namespace navcheck::test {

using Quaternion = std::array<double, 4>;
inline constexpr Quaternion no_turn{0, 0, 0, 1};
Quaternion turn_about(const Point& axis, double degrees);

struct UnityBake {
    struct Jump {
        Point from;
        Point to;
    };

    std::vector<TileData> tiles;
    double tile_side = 8;
    double radius = 0.5;
    double height = 2;
    double climb = 0.75;
    double cell = 0.125;
    int agent_type = 0;
    Point position{};
    Quaternion rotation = no_turn;
    std::vector<Jump> jumps{};

    /// In any format from 14 to 22. Before 17 it has the fields of Unity 5.0.
    [[nodiscard]] std::string binary(unsigned format = 22) const;
    [[nodiscard]] std::string text(bool is_old = false) const;
};

/// A square polygon for each character that is not a blank, in tiles of four by four. A digit is its area. The first
/// row has the least z, and the first square starts at the origin.
UnityBake floor_of(const std::vector<std::string>& rows, double square = 2);
/// The polygons of a Detour tile set in the demo's layout, moved so that its grid starts at the origin.
UnityBake bake_of_tiles(const std::string& set);

inline constexpr std::string_view unity_heading = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n";

/// A guid that is all digits but for an e, and so looks like a number.
std::string guid_of(int number);
std::string meta_of(int number);
/// Areas 0 to 3 are Walkable, Not Walkable, Jump and Water. Agent type 0 is Humanoid, and -7 is Ogre.
std::string project_areas();

/// The text of a scene or a prefab. An object's transform has its id plus 1.
class UnityScene {
public:
    using Id = std::int64_t;
    struct Placing {
        Point at{};
        Quaternion turn = no_turn;
        Point scale{1, 1, 1};
        /// The id of a game object, or of a stub less 1.
        Id parent = 0;
        bool is_active = true;
    };
    struct Change {
        Id target;
        std::string path;
        std::string value;
        std::string reference = "{fileID: 0}";
    };

    /// With the scene's own settings, whose bake is that of a guid's number, or none for 0.
    static UnityScene with_bake(int asset);

    Id object(const std::string& name, const Placing& placing);
    // Each of these returns the id of the component.
    Id surface(Id owner, int asset, int agent_type = 0);
    Id link(Id owner, const Point& from, const Point& to, const std::string& more = "", int agent_type = 0);
    Id off_mesh_link(Id owner, Id start, Id end, bool both_ways);
    Id obstacle(Id owner, const Point& half_size, bool is_box = true, bool carves = true);
    Id agent(Id owner, int agent_type = 0, double base_offset = 0, std::uint32_t areas = UINT32_MAX);
    /// `more` is added to its modification.
    Id instance(int prefab, Id parent, const std::vector<Change>& changes, const std::string& more = "");
    /// For a game object of an instance, with its transform.
    Id stub(Id instance, Id game_object, Id transform);

    std::string text{unity_heading};

private:
    Id add(int kind, const std::string& name, const std::string& fields, const std::string& ending = "");
    Id component(int kind, const std::string& name, Id owner, const std::string& fields);

    Id next_ = 100;
};

} // namespace navcheck::test
