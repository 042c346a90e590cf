#include "compare.hpp"

#include <fmt/format.h>

#include <chrono>
#include <limits>
#include <vector>

namespace navcheck::bench {
namespace {

/// The best of several rounds, in which the works take turns so that noise hits them alike.
std::vector<double> best_seconds(const std::vector<Work>& works) {
    std::vector best(works.size(), std::numeric_limits<double>::infinity());
    for (int round = 0; round < 5; ++round) {
        for (std::size_t index = 0; index < works.size(); ++index) {
            const auto start = std::chrono::steady_clock::now();
            works[index]();
            best[index] =
                std::min(best[index], std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
        }
    }
    return best;
}

} // namespace

void compare(std::string_view what, const Work& ours, std::string_view peer, const Work& theirs, std::size_t queries,
             std::optional<double> target) {
    const std::vector<double> seconds = best_seconds({ours, theirs});
    const auto each = [&](double total) {
        return queries == 1 ? fmt::format("{:.0f} ms", total * 1e3)
                            : fmt::format("{:.2f} µs", total * 1e6 / static_cast<double>(queries));
    };
    const double ratio = seconds[0] / seconds[1];
    fmt::print("| {} | {} | {}: {} | {:.2f}{} |\n", what, each(seconds[0]), peer, each(seconds[1]), ratio,
               target ? fmt::format(" ({}: {})", ratio <= *target ? "met" : "MISSED", *target) : "");
}

} // namespace navcheck::bench
