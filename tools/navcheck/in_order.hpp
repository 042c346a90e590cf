#pragma once

#include "tools/navcheck/progress_line.hpp"

#include <functional>

namespace navcheck::tool {

/// Runs `produce` on up to `jobs` threads, and `consume` on this one in the order of the inputs. Only a few results
/// wait at a time, and large files do not run side by side. `progress` shows the input that it waits for.
void for_each_in_order(std::span<const Input> inputs, unsigned jobs, ProgressLine& progress,
                       const std::function<Outcome(std::size_t)>& produce,
                       const std::function<void(const Outcome&)>& consume);

} // namespace navcheck::tool
