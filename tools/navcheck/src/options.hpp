#pragma once

#include "settings.hpp"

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
    std::string_view help;
    std::function<void(Settings&, std::string_view value)> apply;
};

/// Options take effect in this order, wherever they stand on the command line.
std::span<const Option> option_table();

/// Ends the run, naming the option, when a value is wrong.
void apply_all(std::span<const Assignment> assignments, Settings& settings);

} // namespace navcheck::tool
