#include <navcheck/baseline.hpp>

#include "api/configuration.hpp"
#include "base/file_identity.hpp"
#include "base/platform.hpp"
#include "base/text.hpp"

namespace navcheck {
namespace {

namespace fs = std::filesystem;

/// A pattern that names a folder covers all that is in it.
bool covers(const std::string& pattern, const std::string& path) {
    return path_matches(pattern, path) || path_matches(pattern + "/**", path);
}

bool covers(const Layer& layer, const std::string& path) {
    return layer.paths.empty() ||
           std::ranges::any_of(layer.paths, [&](const std::string& pattern) { return covers(pattern, path); });
}

bool is_plain(const std::string& pattern) {
    return pattern.find_first_of("*?[") == std::string::npos;
}

bool matches_a_file(const std::string& pattern, const fs::path& config) {
    // Only the folder that the pattern names before its first wildcard is searched.
    const std::string plain = pattern.substr(0, pattern.find_first_of("*?["));
    const fs::path home = config.has_parent_path() ? config.parent_path() : ".";
    std::error_code error;
    if (plain == pattern && fs::is_regular_file(home / path_from_text(plain), error) &&
        covers(pattern, path_from_folder_of(config, home / path_from_text(plain)))) {
        return true;
    }
    const fs::path folder = home / path_from_text(plain.substr(0, plain.rfind('/') + 1));
    for (fs::recursive_directory_iterator entry{folder, fs::directory_options::skip_permission_denied, error};
         !error && entry != fs::end(entry); entry.increment(error)) {
        if (std::error_code ignored; entry->path().filename() == ".git") {
            entry.disable_recursion_pending();
        } else if (covers(pattern, path_from_folder_of(config, entry->path())) &&
                   (!entry->is_directory(ignored) || entry->is_symlink(ignored))) {
            return true;
        }
    }
    return false;
}

/// A level that is renamed would lose its routes in silence. Of several patterns, one with a wildcard may be for files
/// that are yet to come.
void require_files_for(const Layer& layer, const fs::path& config, const fs::path& mesh) {
    const auto matches = [&](const std::string& pattern) {
        return (!mesh.empty() && covers(pattern, path_from_folder_of(config, mesh))) || matches_a_file(pattern, config);
    };

    auto unmatched = std::ranges::find_if(
        layer.paths, [&](const std::string& pattern) { return is_plain(pattern) && !matches(pattern); });
    if (std::ranges::none_of(layer.paths, is_plain) && std::ranges::none_of(layer.paths, matches)) {
        unmatched = layer.paths.begin();
    }
    if (unmatched != layer.paths.end()) {
        const std::string origin = layer.route.value_or(RequiredRoute{}).origin;
        refuse(
            FailureKind::bad_value,
            "{}{}: the route's path {} matches no file under that folder; if its level was renamed, give the new name",
            path_text(config), origin.substr(origin.rfind(':')), in_quotes(*unmatched));
    }
}

/// A file means the same whatever a run prints in, so its numbers count in its own `units`.
Counting counting_of(std::span<const Layer* const> layers) {
    const Layer& top = *layers.front();
    if (top.version != 2) {
        return {Units::mesh, top.version ? "" : path_text(top.file)};
    }
    RunSettings own{.units = Units::source};
    for (const Layer* const layer : layers) {
        for (const Assignment& assignment : layer->assignments) {
            if (assignment.option->name == "units") {
                assignment.option->apply(own, assignment.value);
            }
        }
    }
    return {own.units};
}

/// Has those of the lengths that `is_own` count as their file does.
template <class IsOwn>
void count_lengths(std::vector<WrittenLength>& lengths, const Layer& top, const Counting& counting, IsOwn is_own) {
    // Version 1 says that a bare number is in mesh units, which leaves nothing to work out or to doubt.
    std::erase_if(lengths, [&](const WrittenLength& length) {
        return top.version == 1 && length.unit == LengthUnit::unnamed && is_own(length);
    });
    for (WrittenLength& length : lengths) {
        length.counting = is_own(length) ? counting : length.counting;
    }
}

} // namespace

std::optional<std::filesystem::path> apply_layers(std::span<const Layer* const> layers, RunSettings& settings) {
    std::optional<std::filesystem::path> baseline;
    const Counting counting = layers.empty() ? Counting{} : counting_of(layers);
    for (const Layer* const layer : layers) {
        apply_all(layer->assignments, settings);
        const auto assigns = [&](std::string_view name) {
            return std::ranges::any_of(layer->assignments,
                                       [&](const Assignment& one) { return one.option->name == name; });
        };
        count_lengths(settings.written_lengths, *layers.front(), counting,
                      [&](const WrittenLength& length) { return assigns(length.option); });
        if (settings.start && assigns("start")) {
            settings.start->counting = counting;
        }
        // A route that is inherited already counts as its own file does.
        if (RequiredRoute* const route = layer->route ? &settings.routes.emplace_back(*layer->route) : nullptr;
            route != nullptr && !route->start.counting.units) {
            route->start.counting = route->goal.counting = counting;
            count_lengths(route->written_lengths, *layers.front(), counting, [](const WrittenLength&) { return true; });
        }
        baseline = layer->baseline ? layer->baseline : baseline;
    }
    return baseline;
}

const std::vector<Layer>& Configurations::read(const fs::path& file) {
    if (!layers_of_file_.contains(file)) {
        layers_of_file_.emplace(file, read_config(file));
    }
    return layers_of_file_.at(file);
}

const std::vector<Layer>& Configurations::layers_of(const fs::path& file, const fs::path& mesh) {
    const std::vector<Layer>& layers = read(file);
    if (proven_.insert(file).second) {
        for (const Layer& layer : layers) {
            if (layer.route) {
                require_files_for(layer, file, mesh);
            }
        }
    }
    return layers;
}

const Layer* Configurations::top_for(const fs::path& folder) {
    if (named_) {
        return &read(*named_).front();
    }
    std::error_code error;
    for (fs::path above = (fs::absolute(folder, error) / "a").lexically_normal(); above.has_relative_path();) {
        above = above.parent_path();
        if (fs::exists(above / "navcheck.toml", error)) {
            return &read(above / "navcheck.toml").front();
        }
    }
    return nullptr;
}

std::vector<fs::path> Configurations::files_above(fs::path folder, const fs::path& mesh) {
    std::vector<fs::path> files;
    bool has_left_repository = false;
    for (std::error_code error;; folder = folder.parent_path()) {
        if (const fs::path file = folder / "navcheck.toml";
            fs::exists(file, error) && layers_of(files.emplace_back(file), mesh).front().is_root) {
            return files;
        }
        // The nearest file holds wherever it is.
        has_left_repository = has_left_repository || fs::exists(folder / ".git", error);
        if (!folder.has_relative_path() || (has_left_repository && !files.empty())) {
            return files;
        }
    }
}

std::vector<const Layer*> Configurations::own_layers(const fs::path& file, const fs::path& mesh) {
    std::vector<const Layer*> layers;
    for (const Layer& layer : layers_of(file, mesh)) {
        if (mesh.empty() || covers(layer, path_from_folder_of(file, mesh))) {
            layers.push_back(&layer);
        }
    }
    return layers;
}

/// A route keeps the agent that its own file gives it, since the options of that file are not inherited.
const std::vector<Layer>& Configurations::inherited_routes(const fs::path& file, const fs::path& nearest,
                                                           const fs::path& mesh) {
    const auto [found, is_new] = inherited_.try_emplace({nearest, own_layers(file, mesh)});
    if (is_new) {
        RunSettings settings;
        apply_layers(found->first.second, settings);
        for (RequiredRoute route : settings.routes) {
            take_agent(settings, route);
            route.origin = path_from_folder_of(nearest, file.parent_path()) + "/" + route.origin;
            found->second.push_back({{}, {}, std::move(route)});
        }
    }
    return found->second;
}

const std::vector<fs::path>& Configurations::files_for(const fs::path& mesh) {
    std::error_code error;
    const fs::path folder = fs::absolute(mesh, error).lexically_normal().parent_path();
    if (!files_of_folder_.contains(folder)) {
        files_of_folder_.emplace(folder, named_ ? std::vector{*named_} : files_above(folder, mesh));
    }
    return files_of_folder_.at(folder);
}

Configurations::Naming Configurations::naming_of(const fs::path& mesh) {
    Naming naming = Naming::none;
    for (const fs::path& file : files_for(mesh)) {
        const std::string path = path_from_folder_of(file, mesh);
        for (const Layer& layer : layers_of(file, mesh)) {
            for (const std::string& pattern : layer.route ? std::span{layer.paths} : std::span<const std::string>{}) {
                if (pattern.find_first_not_of('*', pattern.rfind('/') + 1) != std::string::npos &&
                    path_matches(pattern, path)) {
                    naming = std::max(naming, is_plain(pattern) ? Naming::plainly : Naming::by_glob);
                }
            }
        }
    }
    return naming;
}

std::vector<const Layer*> Configurations::layers_for(const fs::path& mesh) {
    const std::vector<fs::path>& files = files_for(mesh);
    if (files.empty()) {
        return {};
    }
    std::vector<const Layer*> layers = own_layers(files.front(), mesh);
    for (const fs::path& above : std::span{files}.subspan(1)) {
        std::ranges::for_each(inherited_routes(above, files.front(), mesh),
                              [&](const Layer& layer) { layers.push_back(&layer); });
    }
    return layers;
}

std::vector<std::filesystem::path> Configurations::files() const {
    std::vector<std::filesystem::path> read;
    read.reserve(layers_of_file_.size());
    for (const auto& [file, layers] : layers_of_file_) {
        read.push_back(file);
    }
    return read;
}

Result<RunSettings> configured_settings(const std::filesystem::path& mesh,
                                        const std::optional<std::filesystem::path>& config) {
    return guarded([&] {
        Configurations configurations{config};
        RunSettings settings;
        if (const std::optional<std::filesystem::path> path = apply_layers(configurations.layers_for(mesh), settings)) {
            settings.baseline = std::make_shared<Baseline>(value_or_refuse(Baseline::read(*path)));
        }
        return settings;
    });
}

} // namespace navcheck
