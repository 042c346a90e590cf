#pragma once

#include "formats/projects.hpp"
#include "tools/navcheck/inputs.hpp"

namespace navcheck::tool {

struct Configured {
    /// For each input. Inputs that get the same share one object.
    std::vector<std::shared_ptr<Settings>> settings;
    /// The configuration files that were read.
    std::vector<std::filesystem::path> files;
    /// Each `baseline_file` of the settings.
    std::vector<std::filesystem::path> baselines;
    /// Those that meshes must fit.
    std::vector<std::filesystem::path> levels;
    /// For all the inputs, so that each project is searched once.
    SharedIndexes indexes = std::make_shared<detail::ProjectIndexes>();
};

/// An input's settings are those of the nearest navcheck.toml above it, then its overrides that match, then the flags.
Configured configure(const Invocation& invocation, std::span<const Input> inputs);

} // namespace navcheck::tool
