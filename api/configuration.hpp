#pragma once

#include "api/mesh_options.hpp"

#include <set>

namespace navcheck {

struct Layer {
    /// Empty for the top of the file, which holds for every input.
    std::vector<std::string> paths;
    std::vector<Assignment> assignments;
    /// For a `[[route]]`, which is a layer of its own.
    std::optional<RequiredRoute> route{};
    std::optional<std::filesystem::path> baseline{};
    /// For the top of a file: no route is inherited from above it.
    bool is_root = false;
    /// For the top of a file: its path and its `version`, and the globs that choose among the files below it.
    std::filesystem::path file{};
    std::optional<int> version{};
    std::vector<std::string> include{};
    std::vector<std::string> exclude{};
};

/// Applies layers in order, of which the first is the top of a file. It returns the last baseline that one of them
/// names.
std::optional<std::filesystem::path> apply_layers(std::span<const Layer* const> layers, RunSettings& settings);

/// The top of a navcheck.toml, and then its overrides and routes. Refuses with the line of an error.
std::vector<Layer> read_config(const std::filesystem::path& path);

/// The configuration files of one run, each read once.
class Configurations {
public:
    /// With a file, that one holds for every mesh.
    explicit Configurations(std::optional<std::filesystem::path> named) : named_(std::move(named)) {}

    /// What holds for a mesh, in order: the top of the nearest navcheck.toml above it, its other layers that match, and
    /// the routes of the files further up. Refuses a route that is for no file.
    std::vector<const Layer*> layers_for(const std::filesystem::path& mesh);
    /// How the `paths` of any required route name a file itself, and not only a folder that it is in.
    enum class Naming : std::uint8_t { none, by_glob, plainly };
    Naming naming_of(const std::filesystem::path& mesh);
    /// The top of the file that holds for the meshes in a folder. Null if there is none.
    const Layer* top_for(const std::filesystem::path& folder);
    /// Those that have been read.
    [[nodiscard]] std::vector<std::filesystem::path> files() const;

private:
    /// The nearest first.
    const std::vector<std::filesystem::path>& files_for(const std::filesystem::path& mesh);
    std::vector<std::filesystem::path> files_above(std::filesystem::path folder, const std::filesystem::path& mesh);
    const std::vector<Layer>& read(const std::filesystem::path& file);
    const std::vector<Layer>& layers_of(const std::filesystem::path& file, const std::filesystem::path& mesh);
    std::vector<const Layer*> own_layers(const std::filesystem::path& file, const std::filesystem::path& mesh);
    const std::vector<Layer>& inherited_routes(const std::filesystem::path& file, const std::filesystem::path& nearest,
                                               const std::filesystem::path& mesh);

    std::optional<std::filesystem::path> named_;
    std::map<std::filesystem::path, std::vector<std::filesystem::path>> files_of_folder_;
    /// By the nearest file, and the layers of the one above that they were made from.
    std::map<std::pair<std::filesystem::path, std::vector<const Layer*>>, std::vector<Layer>> inherited_;
    std::map<std::filesystem::path, std::vector<Layer>> layers_of_file_;
    /// The files whose routes are known to be for some mesh.
    std::set<std::filesystem::path> proven_;
};

} // namespace navcheck
