#include <navcheck/profile.hpp>

#include "api/verbs.hpp"
#include "base/platform.hpp"
#include "base/text.hpp"
#include "formats/engines.hpp"
#include "formats/table.hpp"
#include "tools/navcheck/config.hpp"
#include "tools/navcheck/inputs.hpp"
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

bool any_matches(const std::vector<std::string>& patterns, const Input& input) {
    return std::ranges::any_of(patterns, [&](const std::string& pattern) {
        return path_matches(pattern, path_text(input.relative)) ||
               (folded_name(pattern).find('/') != std::string::npos && path_matches(pattern, path_text(input.path)));
    });
}

bool is_wanted(const Input& input, const Settings& settings) {
    return settings.include.empty() ? format_of_extension(input.path).has_value()
                                    : any_matches(settings.include, input);
}

class FolderWalk {
public:
    FolderWalk(const fs::path& root, const Settings& settings) : settings_(settings), folders_{{root, {}, true}} {}

    std::vector<Input> run() {
        // Links come last, so that a folder is listed under its own name and a loop ends at once.
        while (!folders_.empty() || !links_.empty()) {
            std::vector<Input>& from = folders_.empty() ? links_ : folders_;
            const auto first = folders_.empty() ? std::ranges::min_element(links_, {}, &Input::path) : from.end() - 1;
            Input folder = std::move(*first);
            from.erase(first);
            list(std::move(folder));
        }
        std::ranges::sort(files_, {}, &Input::relative);
        return std::move(files_);
    }

private:
    void list(Input folder) {
        std::error_code error;
        const fs::path real = fs::canonical(folder.path, error);
        if (!error && !seen_.insert(real).second) {
            return;
        }
        for (fs::directory_iterator entry{folder.path, error}; !error && entry != fs::directory_iterator{};
             entry.increment(error)) {
            add(*entry, {entry->path(), folder.relative / entry->path().filename(), true});
        }
        if (error) {
            folder.failure = Failure{FailureKind::io, "cannot list the folder: " + error.message()};
            files_.push_back(std::move(folder));
        }
    }

    void add(const fs::directory_entry& entry, Input input) {
        std::error_code ignored;
        if (any_matches(settings_.exclude, input)) {
            return;
        }
        if (entry.is_directory(ignored)) {
            if (settings_.out_dir && fs::equivalent(input.path, *settings_.out_dir, ignored)) {
                return;
            }
            std::vector<Input>& waiting = entry.is_symlink(ignored) ? links_ : folders_;
            waiting.push_back(std::move(input));
        } else if (is_wanted(input, settings_)) {
            if (entry.is_other(ignored)) {
                input.failure = Failure{.kind = FailureKind::io, .message = "not a regular file", .not_a_mesh = true};
            }
            files_.push_back(std::move(input));
        }
    }

    const Settings& settings_;
    std::vector<Input> folders_;
    std::vector<Input> links_;
    std::vector<Input> files_;
    std::set<fs::path> seen_;
};

bool is_in_godots_cache(const Input& input) {
    return std::ranges::any_of(input.relative,
                               [](const fs::path& part) { return part == ".godot" || part == ".import"; });
}

/// Takes out FBX, Collada, STL and the files of other engines, unless --include or the engine that applies to each asks
/// for it.
std::size_t pass_over_other_engines(std::vector<Input>& files, const Invocation& invocation) {
    std::size_t passed_over = 0;
    const auto is_engine_file = [](const Input& input) {
        const std::optional<Format> format = format_of_extension(input.path);
        return format && row_of(*format).in_folders != InFolders::always;
    };
    std::vector<Input> theirs;
    std::ranges::copy_if(files, std::back_inserter(theirs), is_engine_file);
    if (theirs.empty() || !invocation.settings.include.empty()) {
        return passed_over;
    }
    const Configured configured = configure(invocation, theirs);
    auto settings = configured.settings.begin();
    std::vector<Input> kept;
    for (Input& input : files) {
        if (!is_engine_file(input)) {
            kept.push_back(std::move(input));
            continue;
        }
        const EngineProfile* const engine = (*settings++)->import.engine;
        if (is_in_godots_cache(input)) {
            continue;
        }
        const Format format = *format_of_extension(input.path);
        // These are the files that `fix --in-place` is for.
        const bool is_asked_for = engine != nullptr
                                      ? engine->code != nullptr && engine->code->format == format
                                      : invocation.command == Command::fix && invocation.settings.in_place;
        if (row_of(format).in_folders == InFolders::with_its_engine && is_asked_for) {
            kept.push_back(std::move(input));
        } else {
            ++passed_over;
        }
    }
    files = std::move(kept);
    return passed_over;
}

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
    Inputs files{FolderWalk{path, invocation.settings}.run()};
    files.passed_over = pass_over_other_engines(files, invocation);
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
        std::vector<Input> maps = FolderWalk{path, invocation.settings}.run();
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
