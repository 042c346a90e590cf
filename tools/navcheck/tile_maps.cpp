#include "tools/navcheck/tile_maps.hpp"
#include "base/platform.hpp"
#include "base/text.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace navcheck::tool {
namespace {

/// The servers name a tile by its map and then its cell: 0003248, or 0000_32_48. Other names are all of one map.
std::string map_name_of(const std::filesystem::path& path) {
    const std::string stem = path_text(path.stem());
    constexpr std::size_t shortest = 7;
    if (stem.size() < shortest || !std::ranges::all_of(stem, [](char c) { return is_digit(c) || c == '_'; })) {
        return {};
    }
    return stem.substr(0, std::min(stem.find('_'), stem.size() - 4));
}

} // namespace

bool is_tile_file(const std::filesystem::path& path) {
    return to_lower(path_text(path.extension())) == ".mmtile";
}

void gather_tile_maps(std::vector<Input>& files) {
    std::vector<Input> gathered;
    std::map<std::filesystem::path, std::map<std::string, std::size_t>> maps_of_folder;
    for (Input& file : files) {
        if (file.failure || !is_tile_file(file.path)) {
            gathered.push_back(std::move(file));
            continue;
        }
        const std::string name = map_name_of(file.path);
        const auto [map, is_new] = maps_of_folder[file.path.parent_path()].try_emplace(name, gathered.size());
        if (is_new) {
            gathered.push_back({file.path.parent_path() / (name + "*.mmtile"),
                                file.relative.parent_path() / ((name.empty() ? "map" : name) + ".mmtile"), true});
        }
        gathered[map->second].tiles.push_back(std::move(file.path));
    }
    for (Input& map : gathered) {
        if (map.tiles.size() == 1) {
            map.path = std::exchange(map.tiles, {}).front();
        }
    }
    files = std::move(gathered);
}

} // namespace navcheck::tool
