// Checking a Unity asset beside the same polygons as Detour's tiles. Given a folder, a kind of level and a size, it
// writes a Unity project there instead, for growth.py.

#include "compare.hpp"
#include "formats/detour/detour.hpp"
#include "geometry/vectors.hpp"
#include "levels.hpp"
#include "tests/support/unity_files.hpp"

#include <navcheck/load.hpp>
#include <navcheck/run.hpp>

#include <fmt/format.h>

#include <fstream>

namespace {

using namespace navcheck;
using test::UnityScene;

void beside_detour(const HalfEdgeMesh& mesh, std::int32_t tile_size) {
    const std::string set = write_detour(mesh, {}, {.tile_size = tile_size})->bytes;
    const test::UnityBake bake = test::bake_of_tiles(set);
    const Source asset = Source::from_string(bake.binary());
    const Source tiles = Source::from_string(set);
    for (const bool is_whole : {false, true}) {
        const RunSettings settings{.validation = {.rules = is_whole ? RuleSet{} : RuleSet::errors()}};
        const auto check = [&](const Source& file) {
            if (run(file, settings).exit_code != ExitCode::success) {
                throw std::runtime_error{"the mesh has errors"};
            }
        };
        bench::compare(
            fmt::format("a Unity asset of {} tiles, {}", bake.tiles.size(), is_whole ? "default rules" : "errors only"),
            [&] { check(asset); }, "Detour's tiles", [&] { check(tiles); }, 1, 1.5);
    }
}

/// A square floor with a `count` of something: "tiles", plain "objects", prefab "instances" that each have an agent, a
/// link and an obstacle, or linked "surfaces". Edited.unity has one more obstacle.
void write_project(const std::filesystem::path& folder, std::string_view kind, int count) {
    const auto write = [&](const std::string& name, const std::string& content) {
        create_directories((folder / name).parent_path());
        std::ofstream{folder / name, std::ios::binary} << content;
    };
    const auto side = static_cast<std::size_t>(std::ceil(std::sqrt(count)));
    const std::size_t squares = kind == "tiles" || kind == "instances" ? 4 * side : 3;
    write("ProjectSettings/ProjectVersion.txt", "");
    write("Assets/NavMesh.asset", test::floor_of(std::vector(squares, std::string(squares, '.'))).binary());
    write("Assets/NavMesh.asset.meta", test::meta_of(1));
    UnityScene prefab;
    const UnityScene::Id root = prefab.object("Part", {});
    if (kind == "surfaces") {
        prefab.surface(root, 1);
        prefab.link(root, {1, 0, 1}, {1, 0, -3});
        prefab.link(root, {1, 0, 1}, {-3, 0, 1});
    } else {
        prefab.link(root, {1, 0, 1}, {7, 0, 7});
        prefab.obstacle(
            prefab.object("Crate", {.at = {4, 0, 4}, .turn = test::turn_about({0, 1, 0}, 31.7), .parent = root}),
            {1, 1, 1});
    }
    prefab.agent(prefab.object("Guard", {.at = {1, 0, 1}, .parent = root}));
    write("Assets/Part.prefab", prefab.text);
    write("Assets/Part.prefab.meta", test::meta_of(2));
    UnityScene scene = UnityScene::with_bake(kind == "surfaces" ? 0 : 1);
    Point at;
    for (std::size_t index = 0; index < side * side; ++index) {
        const std::size_t row = index / side;
        at = {8.0 * static_cast<double>(index % side), 0, 8.0 * static_cast<double>(row)};
        if (kind == "objects") {
            scene.object(fmt::format("Rock {}", index), {at});
        } else if (kind != "tiles") {
            scene.instance(2, 0,
                           {{root + 1, "m_LocalPosition.x", fmt::to_string(at.x)},
                            {root + 1, "m_LocalPosition.z", fmt::to_string(at.z)}});
        }
    }
    scene.object("Start", {{1, 0, 1}});
    scene.object("Goal", {(kind == "objects" ? Point{} : at) + Point{1, 0, 5}});
    write("Assets/Level.unity", scene.text);
    scene.obstacle(scene.object("Barrel", {{4, 0, 1}}), {0.5, 1, 0.5}, false);
    write("Assets/Edited.unity", scene.text);
}

} // namespace

int main(int count, char** arguments) {
    if (count == 4) {
        write_project(arguments[1], arguments[2], std::stoi(arguments[3]));
        return 0;
    }
    fmt::print("| work | navcheck | compared with | ratio (target) |\n|---|---|---|---|\n");
    for (const auto& [faces, tile_size] : {std::pair{150'000U, 400}, std::pair{400'000U, 1600}}) {
        const Loaded level = load({bench::make_level(faces, 1)});
        beside_detour(level.mesh(), tile_size);
    }
}
