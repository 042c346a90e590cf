#include "navmesh/object_filter.hpp"
#include "base/glob.hpp"
#include "base/refusal.hpp"
#include "base/text.hpp"

#include <fmt/ranges.h>

#include <algorithm>

namespace navcheck {

ObjectFilter::ObjectFilter(const ImportOptions& options) : wants_all_(options.objects.empty()) {
    for (const bool skips : {false, true}) {
        for (const std::string& text : skips ? options.skipped_objects : options.objects) {
            patterns_.push_back({text, skips, text.find_first_of("*?[") != std::string::npos});
        }
    }
}

ObjectChoice ObjectFilter::named(std::string_view name) {
    return matching(name, false);
}

ObjectChoice ObjectFilter::named(std::string_view name, std::string_view path) {
    return matching(path, true) | (name == path ? unnamed() : matching(name, false));
}

ObjectChoice ObjectFilter::matching(std::string_view name, bool is_path) {
    constexpr std::size_t most_kept = 100'000;
    constexpr std::size_t longest_kept = 200;
    ObjectChoice choice = unnamed();
    if (is_idle() || name.empty()) {
        return choice;
    }
    if (seen_.size() < most_kept) {
        seen_.emplace(name.substr(0, longest_kept));
    }
    for (Pattern& pattern : patterns_) {
        pattern.is_a_name = pattern.is_a_name || pattern.text == name;
        pattern.is_a_path = pattern.is_a_path || (is_path && pattern.text == name);
        if ((is_path || pattern.takes_names) &&
            (pattern.text == name || (pattern.is_glob && name_matches(pattern.text, name)))) {
            pattern.took_a_name = pattern.took_a_name || !is_path;
            pattern.is_found = true;
            (pattern.skips ? choice.is_skipped : choice.is_wanted) = true;
        }
    }
    return choice;
}

bool ObjectFilter::start_again() {
    bool is_changed = false;
    for (Pattern& pattern : patterns_) {
        is_changed = is_changed || (pattern.is_glob && pattern.is_a_name) ||
                     (pattern.is_a_path && std::exchange(pattern.took_a_name, false));
        pattern.takes_names = !pattern.is_a_path;
        pattern.is_glob = pattern.is_glob && !pattern.is_a_name;
    }
    return is_changed;
}

std::string ObjectFilter::nearest_text(std::string_view wanted) const {
    constexpr std::size_t most_named = 8;
    if (seen_.empty()) {
        return "the file has no named objects";
    }
    // A part of a name is a likelier slip than a short name that is spelt much like it.
    std::string part = to_lower(wanted);
    std::erase(part, '*');
    std::vector<std::string_view> names{seen_.begin(), seen_.end()};
    const auto others = std::ranges::stable_partition(
        names, [&](std::string_view name) { return to_lower(name).find(part) != std::string::npos; });
    std::vector<std::string> nearest;
    for (const std::span<const std::string_view> group :
         {std::span{names.begin(), others.begin()}, std::span{others.begin(), names.end()}}) {
        std::ranges::transform(nearest_names(wanted, group, most_named - nearest.size()), std::back_inserter(nearest),
                               in_quotes);
    }
    return fmt::format("{} {}", names.size() > most_named ? "the nearest names are" : "the file has",
                       fmt::join(nearest, ", "));
}

std::vector<Message> ObjectFilter::require_all_found() const {
    std::vector<Message> notes;
    for (const Pattern& pattern : patterns_) {
        if (pattern.is_found) {
            continue;
        }
        notes.push_back(say("--{}object {} matches nothing; {}", pattern.skips ? "skip-" : "", in_quotes(pattern.text),
                            nearest_text(pattern.text)));
        if (!pattern.skips) {
            refuse(FailureKind::structure, "{}", notes.back());
        }
    }
    return notes;
}

} // namespace navcheck
