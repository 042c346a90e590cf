#include <navcheck/baseline.hpp>

#include "api/configuration.hpp"
#include "base/file_identity.hpp"

namespace navcheck {
namespace {

std::filesystem::path find_config_above(std::filesystem::path folder) {
    for (std::error_code error;; folder = folder.parent_path()) {
        if (std::filesystem::exists(folder / "navcheck.toml", error)) {
            return folder / "navcheck.toml";
        }
        if (!folder.has_relative_path()) {
            return {};
        }
    }
}

/// A pattern that names a folder covers all that is in it.
bool covers(const Layer& layer, const std::string& path) {
    return layer.paths.empty() || std::ranges::any_of(layer.paths, [&](const std::string& pattern) {
               return path_matches(pattern, path) || path_matches(pattern + "/**", path);
           });
}

} // namespace

std::optional<std::filesystem::path> apply_layers(std::span<const Layer* const> layers, RunSettings& settings) {
    std::optional<std::filesystem::path> baseline;
    for (const Layer* const layer : layers) {
        apply_all(layer->assignments, settings);
        if (layer->route) {
            settings.routes.push_back(*layer->route);
        }
        baseline = layer->baseline ? layer->baseline : baseline;
    }
    return baseline;
}

std::vector<const Layer*> Configurations::layers_for(const std::filesystem::path& mesh) {
    std::error_code error;
    const auto [found, is_new] =
        file_of_folder_.try_emplace(std::filesystem::absolute(mesh, error).lexically_normal().parent_path());
    if (is_new) {
        found->second = named_ ? *named_ : find_config_above(found->first);
    }
    const std::filesystem::path& file = found->second;
    if (file.empty()) {
        return {};
    }
    if (!layers_of_file_.contains(file)) {
        layers_of_file_.emplace(file, read_config(file));
    }
    std::vector<const Layer*> layers;
    for (const Layer& layer : layers_of_file_.at(file)) {
        if (mesh.empty() || covers(layer, path_from_folder_of(file, mesh))) {
            layers.push_back(&layer);
        }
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
