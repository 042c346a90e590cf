#pragma once

#include <navcheck/import_options.hpp>
#include <navcheck/source.hpp>
#include <navcheck/validate.hpp>

#include "pipeline/option_values.hpp"

namespace navcheck {

/// How a mesh is read, judged, repaired and written.
struct MeshSettings {
    ValidateOptions validation;
    ImportOptions import;
    std::uint64_t max_size = default_max_size;
    std::optional<Format> from;
    std::optional<Format> to;
    bool join = false;
    bool drop_sections = false;
};

enum class OptionGroup : std::uint8_t { writing, repairing, rules, exports, input, reports, running };

/// An option that the command line, navcheck.toml and the C interface all spell the same way.
struct MeshOption {
    std::string_view name;
    /// Empty for a flag.
    std::string_view value_name;
    OptionGroup group;
    std::string help;
    void (*apply)(MeshSettings&, std::string_view value);
};

std::span<const MeshOption> mesh_options();

} // namespace navcheck
