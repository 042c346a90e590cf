#pragma once

#include <functional>
#include <optional>
#include <string_view>

namespace navcheck::bench {

using Work = std::function<void()>;

/// Times both, and prints a row of a table. Each does so many queries.
void compare(std::string_view what, const Work& ours, std::string_view peer, const Work& theirs, std::size_t queries,
             std::optional<double> target);

} // namespace navcheck::bench
