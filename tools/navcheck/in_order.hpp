#pragma once

#include "tools/navcheck/inputs.hpp"

#include <atomic>
#include <functional>

namespace navcheck::tool {

/// Runs `produce` on up to `jobs` threads, and `consume` on this one in the order of the inputs. Only a few results
/// wait at a time, and large files do not run side by side. A long run shows its progress if `show_progress`,
/// with the entry of `percents` for the input that it waits for, unless that is 0.
void for_each_in_order(std::span<const Input> inputs, unsigned jobs, bool show_progress,
                       std::span<const std::atomic<unsigned>> percents,
                       const std::function<Outcome(std::size_t)>& produce,
                       const std::function<void(const Outcome&)>& consume);

} // namespace navcheck::tool
