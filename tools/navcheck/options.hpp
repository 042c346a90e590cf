#pragma once

#include "tools/navcheck/settings.hpp"

#include <span>

namespace navcheck::tool {

using CommandSet = unsigned;

template <class... Commands>
constexpr CommandSet commands(Commands... members) {
    return ((1U << static_cast<unsigned>(members)) | ...);
}

struct Option {
    /// Without the dashes.
    std::string_view name;
    /// Empty for a flag.
    std::string_view value_name;
    OptionGroup group;
    CommandSet used_by;
    std::string help;
    /// Null for an option of a run, which `of_run` then is.
    void (*apply)(Settings&, std::string_view value) = nullptr;
    const MeshOption* of_run = nullptr;
};

/// The options of a run, and then the command's own.
std::span<const Option> option_table();

} // namespace navcheck::tool
