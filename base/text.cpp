#include "base/text.hpp"
#include "base/utf8.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>
#include <vector>

namespace navcheck {
namespace {

constexpr std::size_t longest_name = 64;

std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), std::size_t{0});
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t replaced = diagonal + (to_lower(letter) == to_lower(b[j - 1]) ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

} // namespace

std::string_view trim(std::string_view text) {
    while (!text.empty() && is_blank(text.front())) {
        text.remove_prefix(1);
    }
    while (!text.empty() && is_blank(text.back())) {
        text.remove_suffix(1);
    }
    return text;
}

std::string to_lower(std::string_view text) {
    std::string lower{text};
    std::ranges::transform(lower, lower.begin(), [](char c) { return to_lower(c); });
    return lower;
}

bool equal_ignoring_case(std::string_view a, std::string_view b) {
    return std::ranges::equal(a, b, [](char p, char q) { return to_lower(p) == to_lower(q); });
}

std::string_view nearest_name(std::string_view name, std::span<const std::string_view> candidates) {
    std::string_view best;
    std::size_t best_distance = longest_name;
    for (const std::string_view candidate : candidates) {
        const std::size_t distance = edit_distance(name.substr(0, longest_name), candidate);
        if (distance < best_distance && 2 * distance <= candidate.size()) {
            best = candidate;
            best_distance = distance;
        }
    }
    return best;
}

std::vector<std::string_view> nearest_names(std::string_view name, std::span<const std::string_view> candidates,
                                            std::size_t most) {
    std::set<std::pair<std::size_t, std::string_view>> ranked;
    for (const std::string_view candidate : candidates) {
        ranked.emplace(edit_distance(name.substr(0, longest_name), candidate.substr(0, longest_name)), candidate);
        if (ranked.size() > most) {
            ranked.erase(std::prev(ranked.end()));
        }
    }
    std::vector<std::string_view> nearest;
    std::ranges::transform(ranked, std::back_inserter(nearest), [](const auto& entry) { return entry.second; });
    return nearest;
}

std::string shorten(std::string_view text) {
    constexpr std::size_t longest = 60;
    if (text.size() <= longest) {
        return printable(text);
    }
    return printable(text.substr(0, character_start(text, longest))) + "...";
}

std::string in_quotes(std::string_view text) {
    return '"' + shorten(text) + '"';
}

std::string number_text(double value) {
    if (!(std::abs(value) < 1e15)) {
        return fmt::format("{:g}", value);
    }
    return fmt::format("{}", std::round(value * 100) / 100 + 0.0);
}

std::string count_text(std::size_t count, std::string_view one, std::string_view many) {
    if (count == 1) {
        return fmt::format("1 {}", one);
    }
    return many.empty() ? fmt::format("{} {}s", count, one) : fmt::format("{} {}", count, many);
}

} // namespace navcheck
