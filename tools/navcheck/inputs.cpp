#include "tools/navcheck/inputs.hpp"
#include "api/verbs.hpp"
#include "base/platform.hpp"
#include "base/text.hpp"
#include "tools/navcheck/folder_walk.hpp"
#include "tools/navcheck/output.hpp"

#include <algorithm>
#include <map>
#include <set>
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

bool is_tile_file(const std::filesystem::path& path) {
    return to_lower(path_text(path.extension())) == ".mmtile";
}

/// Replaces the `.mmtile` files that a folder yielded by one input for each map, in the place of its first tile.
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

namespace fs = std::filesystem;

/// Takes out what a folder yielded and a report is about to replace, unless it may be a mesh.
void leave_out_old_reports(std::vector<Input>& inputs, const Settings& settings) {
    std::set<FileIdentity> reports{output_identity("-")};
    for (const auto& [format, path] : settings.report_files) {
        reports.insert(output_identity(path));
    }
    if (std::ranges::none_of(reports, &FileIdentity::is_stored)) {
        return;
    }
    std::erase_if(inputs, [&](const Input& input) {
        if (!input.found_in_folder || !reports.contains(input.identity())) {
            return false;
        }
        const Result<Document> document = read_input(input, settings);
        std::error_code error;
        return !document && (document.failure().not_a_mesh || fs::is_empty(input.path, error));
    });
}

} // namespace

std::string Input::name() const {
    return path_text(path);
}

Inputs inputs_at(const std::string& argument, const Invocation& invocation) {
    const fs::path path = path_from_text(argument);
    if (std::error_code error; argument == "-" || !fs::is_directory(path, error)) {
        return {{Input{path, path.filename()}}};
    }
    Inputs files = walk_folder(path, invocation.settings);
    gather_tile_maps(files);
    leave_out_old_reports(files, invocation.settings);
    return files;
}

Inputs find_inputs(const Invocation& invocation) {
    if (invocation.arguments.empty()) {
        usage_error("name a file or a folder, or - for standard input");
    }
    if (std::ranges::count(invocation.arguments, "-") > 1) {
        usage_error("standard input can be read only once");
    }
    Inputs inputs;
    for (const std::string& argument : invocation.arguments) {
        Inputs found = inputs_at(argument, invocation);
        inputs.passed_over += found.passed_over;
        inputs.skipped += found.skipped;
        std::ranges::move(found, std::back_inserter(inputs));
    }

    return inputs;
}

Input only_input(const Invocation& invocation) {
    if (invocation.arguments.size() != 1) {
        usage_error("name one file, or - for standard input");
    }
    const fs::path path = path_from_text(invocation.arguments.front());
    if (std::error_code error; path != "-" && fs::is_directory(path, error)) {
        std::vector<Input> maps = walk_folder(path, invocation.settings);
        std::erase_if(maps, [](const Input& input) { return !is_tile_file(input.path); });
        gather_tile_maps(maps);
        if (maps.size() > 1) {
            usage_error("{} has the tiles of {} maps; choose one, as with --include '{}'", path_text(path), maps.size(),
                        path_text(maps.front().path.filename()));
        }
        if (!maps.empty()) {
            return maps.front();
        }
    } else if (!invocation.settings.include.empty() && invocation.command != Command::diff) {
        usage_error("--include chooses among the tiles in a folder, and {} is no folder", path_text(path));
    }
    return {path, path.filename()};
}

Result<std::vector<Source>> open_input(const Input& input, const Settings& settings) {
    if (input.failure) {
        return *input.failure;
    }
    std::vector<Source> sources;
    for (const fs::path& path : input.tiles.empty() ? std::span{&input.path, 1} : input.tiles) {
        const Result<Source> source = input.is_standard_input() ? Source::from_standard_input(settings.max_size)
                                                                : Source::from_file(path, settings.max_size);
        if (!source) {
            return input.tiles.empty()
                       ? source.failure()
                       : Failure{source.failure().kind, path_text(path.filename()) + ": " + source.failure().message};
        }
        sources.push_back(*source);
    }
    return sources;
}

Result<Document> read_input(const Input& input, const Settings& settings) {
    const Result<std::vector<Source>> sources = open_input(input, settings);
    return sources ? read_mesh(*sources, settings) : sources.failure();
}

} // namespace navcheck::tool
