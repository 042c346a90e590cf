#pragma once

#include "inputs.hpp"

#include <functional>

namespace navcheck::tool {

/// Runs `produce` on up to `jobs` threads, and `consume` on this one in the order of the inputs. Only a few results
/// wait at a time, and large files do not run side by side. A long run shows its progress if `show_progress`.
void for_each_in_order(std::span<const Input> inputs, unsigned jobs, bool show_progress,
                       const std::function<Outcome(std::size_t)>& produce,
                       const std::function<void(const Outcome&)>& consume);

} // namespace navcheck::tool
