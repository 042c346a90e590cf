#include "unity_files.hpp"
#include "base/bytes.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

namespace navcheck::test {
namespace {

void put_word(std::string& bytes, std::uint64_t value, std::size_t size = 4) {
    append_little_endian(bytes, value, size);
}

void put_floats(std::string& bytes, std::span<const float> values) {
    for (const float value : values) {
        put_word(bytes, std::bit_cast<std::uint32_t>(value));
    }
}

void pad_to(std::string& bytes, std::size_t multiple) {
    bytes.resize((bytes.size() + multiple - 1) / multiple * multiple);
}

std::string unity_tile(const TileData& tile, const UnityBake& bake) {
    std::string bytes = "VAND";
    const std::size_t polygons = tile.details.size();
    for (const int word : {16, tile.x, tile.y, bake.agent_type}) {
        put_word(bytes, static_cast<std::uint32_t>(word));
    }
    for (const std::size_t count : {polygons, tile.vertices.size(), polygons, tile.detail_vertices.size(),
                                    tile.detail_triangles.size(), 2 * polygons}) {
        put_word(bytes, count);
    }
    put_floats(bytes, tile.low);
    put_floats(bytes, tile.high);
    put_floats(bytes, std::array{static_cast<float>(1 / bake.cell)});
    std::ranges::for_each(tile.vertices, [&](const Float3& at) { put_floats(bytes, at); });
    for (TilePolygon polygon : std::span{tile.polygons}.first(polygons)) {
        for (TilePolygon::Slots* const slots : {&polygon.corners, &polygon.neighbours}) {
            slots->resize(6);
            std::ranges::for_each(*slots, [&](std::uint16_t slot) { put_word(bytes, slot, 2); });
        }
        put_word(bytes, 1U << (polygon.area_and_type % 32U));
        put_word(bytes, polygon.size, 1);
        put_word(bytes, polygon.area_and_type % 32U, 3);
    }
    for (const TileDetailRange& range : tile.details) {
        put_word(bytes, range.first_vertex);
        put_word(bytes, range.first_triangle);
        put_word(bytes, range.vertex_count, 2);
        put_word(bytes, range.triangle_count, 2);
    }
    std::ranges::for_each(tile.detail_vertices, [&](const Float3& at) { put_floats(bytes, at); });
    for (const TileDetailTriangle& triple : tile.detail_triangles) {
        std::ranges::for_each(triple, [&](std::uint8_t index) { put_word(bytes, index, 2); });
    }
    return bytes + std::string(32 * polygons, '\0');
}

/// A value in both of its spellings, with its type tree.
struct Encoding {
    struct Node {
        std::string type;
        std::string name;
        int size;
        int depth = 0;
        bool is_array = false;
        bool is_padded = false;
    };
    std::vector<Node> tree;
    std::string bytes;
    /// In YAML's flow style.
    std::string text;
};

Encoding real_field(const std::string& name, double value) {
    Encoding made{{{"float", name, 4}}, {}, fmt::format("{}", static_cast<float>(value))};
    put_floats(made.bytes, std::array{static_cast<float>(value)});
    return made;
}

Encoding whole_field(const std::string& name, int value, int size = 4) {
    Encoding made{{{"int", name, size}}, {}, std::to_string(value)};
    put_word(made.bytes, static_cast<std::uint32_t>(value), static_cast<std::size_t>(size));
    return made;
}

void nest(const Encoding& part, int depth, Encoding& whole) {
    for (Encoding::Node node : part.tree) {
        node.depth += depth;
        whole.tree.push_back(node);
    }
}

Encoding record_field(const std::string& name, const std::vector<Encoding>& parts, bool is_block = false) {
    Encoding made{{{"Record", name, -1}}, {}, {}};
    for (const Encoding& part : parts) {
        nest(part, 1, made);
        made.bytes += part.bytes;
        made.text += fmt::format("{}{}: {}",
                                 is_block            ? "\n  "
                                 : made.text.empty() ? ""
                                                     : ", ",
                                 part.tree.front().name, part.text);
    }
    made.text = is_block ? made.text : "{" + made.text + "}";
    return made;
}

/// `model` gives the type of the items, of which there may be none.
Encoding list_field(const std::string& name, const Encoding& model, const std::vector<Encoding>& items) {
    Encoding made{{{"vector", name, -1}, {"Array", "Array", -1, 1, true, true}, {"int", "size", 4, 2}},
                  {},
                  items.empty() ? "[]" : ""};
    nest(model, 2, made);
    put_word(made.bytes, items.size());
    for (const Encoding& item : items) {
        made.bytes += item.bytes;
        made.text += "\n  - " + item.text;
    }
    return made;
}

Encoding bytes_field(const std::string& name, const std::string& bytes) {
    Encoding made = list_field(name, whole_field("data", 0, 1), {});
    made.bytes.clear();
    put_word(made.bytes, bytes.size());
    pad_to(made.bytes += bytes, 4);
    made.text = fmt::format("{:02x}", fmt::join(std::vector<unsigned char>{bytes.begin(), bytes.end()}, ""));
    return made;
}

Encoding point_field(const std::string& name, const Point& at) {
    return record_field(name, {real_field("x", at.x), real_field("y", at.y), real_field("z", at.z)});
}

Encoding encoded_bake(const UnityBake& bake, bool is_old) {
    const auto tile = [](const std::string& bytes) { return record_field("data", {bytes_field("m_MeshData", bytes)}); };
    const auto jump = [&](const UnityBake::Jump& one) {
        return record_field("data", {point_field("m_Start", one.from), point_field("m_End", one.to),
                                     real_field("m_Radius", bake.radius), whole_field("m_LinkType", 2, 2),
                                     whole_field("m_Area", 2, 1), whole_field("m_LinkDirection", 0, 1)});
    };
    std::vector<Encoding> tiles(bake.tiles.size());
    std::ranges::transform(bake.tiles, tiles.begin(), [&](const TileData& one) { return tile(unity_tile(one, bake)); });
    std::vector<Encoding> jumps(bake.jumps.size());
    std::ranges::transform(bake.jumps, jumps.begin(), jump);
    const Encoding settings =
        is_old ? record_field("m_NavMeshParams",
                              {real_field("tileSize", bake.tile_side), real_field("walkableHeight", bake.height),
                               real_field("walkableRadius", bake.radius), real_field("walkableClimb", bake.climb),
                               real_field("cellSize", bake.cell)})
               : record_field("m_NavMeshBuildSettings",
                              {whole_field("agentTypeID", bake.agent_type), real_field("agentRadius", bake.radius),
                               real_field("agentHeight", bake.height), real_field("agentSlope", 45),
                               real_field("agentClimb", bake.climb), real_field("minRegionArea", 2),
                               real_field("cellSize", bake.cell),
                               whole_field("tileSize", static_cast<int>(std::lround(bake.tile_side / bake.cell)))});
    // The name's odd length needs padding.
    std::vector fields{bytes_field("m_Name", "NavMesh"), list_field("m_NavMeshTiles", tile(""), tiles), settings,
                       list_field("m_HeightMeshes", point_field("data", {}), {point_field("data", {1, 2, 3})}),
                       list_field("m_OffMeshLinks", jump({}), jumps)};
    if (!is_old) {
        const auto [x, y, z, w] = bake.rotation;
        fields.push_back(record_field(
            "m_Rotation", {real_field("x", x), real_field("y", y), real_field("z", z), real_field("w", w)}));
        fields.push_back(point_field("m_Position", bake.position));
    }
    return record_field("Base", fields, true);
}

std::string type_table(const Encoding& value, unsigned format) {
    std::string bytes;
    put_word(bytes, 1);
    put_word(bytes, 238);
    bytes += std::string((format >= 16 ? 1U : 0U) + (format >= 17 ? 2U : 0U) + 16, '\0');
    std::string pool;
    std::string nodes;
    const auto put_name = [&](const std::string& name) {
        put_word(nodes, name == "float" ? 0x80000000U + 161 : pool.size());
        pool += name + '\0';
    };
    for (const Encoding::Node& node : value.tree) {
        put_word(nodes, 1, 2);
        put_word(nodes, static_cast<std::uint32_t>(node.depth), 1);
        put_word(nodes, node.is_array ? 1 : 0, 1);
        put_name(node.type);
        put_name(node.name);
        put_word(nodes, static_cast<std::uint32_t>(node.size));
        put_word(nodes, 0);
        put_word(nodes, node.is_padded ? 0x4000 : 0);
        nodes += std::string(format >= 19 ? 8 : 0, '\0');
    }
    put_word(bytes, value.tree.size());
    put_word(bytes, pool.size());
    return bytes + nodes + pool + std::string(format >= 21 ? 4 : 0, '\0');
}

std::string vector_text(const Point& at) {
    return fmt::format("{{x: {}, y: {}, z: {}}}", at.x, at.y, at.z);
}

std::string asset_reference(int asset) {
    return asset == 0 ? "{fileID: 0}" : fmt::format("{{fileID: 23800000, guid: {},\n    type: 2}}", guid_of(asset));
}

} // namespace

Quaternion turn_about(const Point& axis, double degrees) {
    const double half = degrees * std::numbers::pi / 360;
    return {axis.x * std::sin(half), axis.y * std::sin(half), axis.z * std::sin(half), std::cos(half)};
}

std::string UnityBake::binary(unsigned format) const {
    const Encoding value = encoded_bake(*this, format < 17);
    const std::size_t header_size = format >= 22 ? 48 : 20;
    std::string file = std::string(header_size, '\0') + "2022.3.1f1" + '\0';
    put_word(file, 19);
    put_word(file, 1, 1);
    file += type_table(value, format);
    put_word(file, 1);
    pad_to(file, 4);
    put_word(file, 23'800'000, 8);
    put_word(file, 0, format >= 22 ? 8 : 4);
    put_word(file, value.bytes.size());
    put_word(file, format >= 16 ? 0 : 238);
    file += std::string(16, '\0');
    pad_to(file, 16);
    std::string header;
    const std::size_t size = file.size() + value.bytes.size();
    for (const std::size_t word : {file.size() - header_size, size, std::size_t{format}, file.size(), std::size_t{0}}) {
        append_number(header, format >= 22 && header.size() != 8 ? 0 : word, 4, true);
    }
    if (format >= 22) {
        append_number(header, file.size() - header_size, 4, true);
        append_number(header, size, 8, true);
        append_number(header, file.size(), 8, true);
    }
    return file.replace(0, header.size(), header) + value.bytes;
}

std::string UnityBake::text(bool is_old) const {
    return fmt::format("{}--- !u!238 &23800000\nNavMeshData:{}\n", unity_heading, encoded_bake(*this, is_old).text);
}

using FloorSquare = std::pair<int, int>;

static std::map<FloorSquare, std::map<FloorSquare, std::uint16_t>>
squares_by_tile(const std::vector<std::string>& rows) {
    std::map<FloorSquare, std::map<FloorSquare, std::uint16_t>> tiles;
    for (int z = 0; const std::string& row : rows) {
        for (int x = 0; const char mark : row) {
            if (mark != ' ') {
                tiles[{x / 4, z / 4}][{x, z}] = 0;
            }
            ++x;
        }
        ++z;
    }
    return tiles;
}

UnityBake floor_of(const std::vector<std::string>& rows, double square) {
    const auto mark_at = [&](int x, int z) {
        return x >= 0 && z >= 0 && z < std::ssize(rows) && x < std::ssize(rows[static_cast<std::size_t>(z)])
                   ? rows[static_cast<std::size_t>(z)][static_cast<std::size_t>(x)]
                   : ' ';
    };
    std::map<FloorSquare, std::map<FloorSquare, std::uint16_t>> tiles = squares_by_tile(rows);
    const auto at = [&](int x, int z) {
        return Float3{static_cast<float>(x * square), 0, static_cast<float>(z * square)};
    };
    UnityBake bake{.tiles = {}, .tile_side = 4 * square};
    for (auto& [cell, squares] : tiles) {
        TileData& tile = bake.tiles.emplace_back(TileData{.x = cell.first,
                                                          .y = cell.second,
                                                          .low = at(4 * cell.first, 4 * cell.second),
                                                          .high = at(4 * cell.first + 4, 4 * cell.second + 4)});
        for (int corner = 0; corner < 25; ++corner) {
            tile.vertices.push_back(at(4 * tile.x + corner % 5, 4 * tile.y + corner / 5));
        }
        for (std::uint16_t number = 0; auto& entry : squares) {
            entry.second = ++number;
        }
        const auto number_of = [&own = squares](const FloorSquare& other) {
            return own.contains(other) ? own.at(other) : 0;
        };
        for (const auto& [place, number] : squares) {
            const auto [x, z] = place;
            TilePolygon& polygon = tile.polygons.emplace_back(TilePolygon{
                .size = 4, .area_and_type = static_cast<std::uint8_t>(mark_at(x, z) == '.' ? 0 : mark_at(x, z) - '0')});
            // Each row is a corner's step from the first, the way across its edge, and that edge as a portal.
            for (const auto& [step, across_x, across_z, side] :
                 {std::array{0, -1, 0, 4}, {5, 0, 1, 2}, {6, 1, 0, 0}, {1, 0, -1, 6}}) {
                const FloorSquare other{x + across_x, z + across_z};
                const bool is_border = (other.first + 4) / 4 != tile.x + 1 || (other.second + 4) / 4 != tile.y + 1;
                polygon.corners.push_back(static_cast<std::uint16_t>(z % 4 * 5 + x % 4 + step));
                polygon.neighbours.push_back(
                    static_cast<std::uint16_t>(is_border ? portal_bit + side : number_of(other)));
            }
            tile.add_detail({}, std::array<TileDetailTriangle, 2>{{{0, 1, 2, 5}, {0, 2, 3, 20}}});
        }
    }
    return bake;
}

UnityBake bake_of_tiles(const std::string& set) {
    const ByteView bytes{set};
    UnityBake bake{.tiles = {}, .tile_side = bytes.f32(24)};
    for (std::size_t at = 40; at < set.size(); at += 8 + bytes.u32(at + 4)) {
        TileData& tile = bake.tiles.emplace_back(decode_tile(bytes.bytes.substr(at + 8, bytes.u32(at + 4)), 6));
        const auto move = [&](Float3& point) {
            point = {point[0] - bytes.f32(12), point[1], point[2] - bytes.f32(20)};
        };
        std::ranges::for_each(tile.vertices, move);
        std::ranges::for_each(tile.detail_vertices, move);
        move(tile.low);
        move(tile.high);
    }
    bake.climb = bake.tiles.front().climb;
    bake.cell = bake.tile_side / 64;
    return bake;
}

std::string guid_of(int number) {
    return fmt::format("1e{:030}", number);
}

std::string meta_of(int number) {
    return fmt::format("fileFormatVersion: 2\nguid: {}\nNativeFormatImporter:\n  mainObjectFileID: 0\n",
                       guid_of(number));
}

std::string project_areas() {
    return std::string{unity_heading} +
           "--- !u!126 &1\nNavMeshProjectSettings:\n  areas:\n  - name: Walkable\n    cost: 1\n  - name: Not "
           "Walkable\n    cost: 1\n"
           "  - name: Jump\n    cost: 2\n  - name: Water\n    cost: 5\n  - name: \n    cost: 1\n"
           "  m_Settings:\n  - agentTypeID: 0\n  - agentTypeID: -7\n  m_SettingNames:\n  - Humanoid\n  - Ogre\n";
}

UnityScene UnityScene::with_bake(int asset) {
    UnityScene scene;
    scene.add(196, "NavMeshSettings", "  m_NavMeshData: " + asset_reference(asset) + "\n");
    return scene;
}

UnityScene::Id UnityScene::add(int kind, const std::string& name, const std::string& fields,
                               const std::string& ending) {
    text += fmt::format("--- !u!{} &{}{}\n{}:\n  m_ObjectHideFlags: 0\n{}", kind, next_, ending, name, fields);
    return next_++;
}

UnityScene::Id UnityScene::component(int kind, const std::string& name, Id owner, const std::string& fields) {
    return add(kind, name, fmt::format("  m_GameObject: {{fileID: {}}}\n  m_Enabled: 1\n{}", owner, fields));
}

UnityScene::Id UnityScene::object(const std::string& name, const Placing& placing) {
    const Id id =
        add(1, "GameObject",
            fmt::format("  m_Name: {}\n  m_TagString: Untagged\n  m_IsActive: {:d}\n", name, placing.is_active));
    const auto [x, y, z, w] = placing.turn;
    add(4, "Transform",
        fmt::format("  m_GameObject: {{fileID: {}}}\n  m_LocalRotation: {{x: {}, y: {}, z: {}, w: {}}}\n  "
                    "m_LocalPosition: {}\n  m_LocalScale: {}\n  m_Father: {{fileID: {}}}\n",
                    id, x, y, z, w, vector_text(placing.at), vector_text(placing.scale),
                    placing.parent == 0 ? 0 : placing.parent + 1));
    return id;
}

UnityScene::Id UnityScene::surface(Id owner, int asset, int agent_type) {
    return component(
        114, "MonoBehaviour", owner,
        fmt::format("  m_Name: \n  m_AgentTypeID: {}\n  m_NavMeshData: {}\n", agent_type, asset_reference(asset)));
}

UnityScene::Id UnityScene::link(Id owner, const Point& from, const Point& to, const std::string& more, int agent_type) {
    return component(114, "MonoBehaviour", owner,
                     fmt::format("  m_AgentTypeID: {}\n  m_StartPoint: {}\n  m_EndPoint: {}\n{}", agent_type,
                                 vector_text(from), vector_text(to), more));
}

UnityScene::Id UnityScene::off_mesh_link(Id owner, Id start, Id end, bool both_ways) {
    return component(191, "OffMeshLink", owner,
                     fmt::format("  m_AreaIndex: 2\n  m_Start: {{fileID: {}}}\n  m_End: {{fileID: {}}}\n  "
                                 "m_BiDirectional: {:d}\n  m_Activated: 1\n",
                                 start + 1, end == 0 ? 0 : end + 1, both_ways));
}

UnityScene::Id UnityScene::obstacle(Id owner, const Point& half_size, bool is_box, bool carves) {
    return component(
        208, "NavMeshObstacle", owner,
        fmt::format("  m_Shape: {:d}\n  m_Extents: {}\n  m_Carve: {:d}\n  m_Center: {{x: 0, y: 0, z: 0}}\n", is_box,
                    vector_text(half_size), carves));
}

UnityScene::Id UnityScene::agent(Id owner, int agent_type, double base_offset, std::uint32_t areas) {
    return component(
        195, "NavMeshAgent", owner,
        fmt::format("  m_AgentTypeID: {}\n  m_BaseOffset: {}\n  m_WalkableMask: {}\n", agent_type, base_offset, areas));
}

UnityScene::Id UnityScene::instance(int prefab, Id parent, const std::vector<Change>& changes,
                                    const std::string& more) {
    std::string list = changes.empty() ? " []\n" : "\n";
    for (const Change& change : changes) {
        list += fmt::format("    - target: {{fileID: {}, guid: {},\n        type: 3}}\n      propertyPath: {}\n      "
                            "value: {}\n      objectReference: {}\n",
                            change.target, guid_of(prefab), change.path, change.value, change.reference);
    }
    // An inner object's id is made of this and its own, so the two must differ in many bits.
    next_ += 1000;
    return add(1001, "PrefabInstance",
               fmt::format("  m_Modification:\n    m_TransformParent: {{fileID: {}}}\n    m_Modifications:{}{}  "
                           "m_SourcePrefab: {{fileID: 100100000, guid: {}, type: 3}}\n",
                           parent == 0 ? 0 : parent + 1, list, more, guid_of(prefab)));
}

UnityScene::Id UnityScene::stub(Id instance, Id game_object, Id transform) {
    const auto fields = [&](Id original) {
        return fmt::format(
            "  m_CorrespondingSourceObject: {{fileID: {}, guid: 0, type: 3}}\n  m_PrefabInstance: {{fileID: {}}}\n",
            original, instance);
    };
    const Id id = add(1, "GameObject", fields(game_object), " stripped");
    add(4, "Transform", fields(transform), " stripped");
    return id;
}

} // namespace navcheck::test
