#include "report/digest.hpp"
#include "base/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace navcheck {

Digest::Tier Digest::tier_of(const Outcome& outcome) {
    return outcome.exit_code != ExitCode::success         ? Tier::failing
           : outcome.report.count(Severity::warning) != 0 ? Tier::warned
                                                          : Tier::passing;
}

bool Digest::has_room(Tier tier) const {
    constexpr std::array<std::size_t, 3> most_lines{40, 20, 25};
    return lines_[static_cast<std::size_t>(tier)] < most_lines[static_cast<std::size_t>(tier)];
}

bool Digest::take_note(const std::string& note, const std::string& path, bool has_room) {
    const auto [entry, is_new] = notes_.try_emplace(note);
    HeldBack& held = entry->second;
    if (is_new && has_room) {
        held.was_printed = true;
        return true;
    }
    held.first_path = held.files++ == 0 ? path : held.first_path;
    return false;
}

std::vector<std::string> Digest::held_back_notes() const {
    constexpr std::size_t most_lines = 8;
    std::vector<std::pair<std::string_view, const HeldBack*>> held;
    for (const auto& [note, entry] : notes_) {
        if (entry.files != 0) {
            held.emplace_back(note, &entry);
        }
    }
    std::ranges::stable_sort(held, std::ranges::greater{}, [](const auto& entry) { return entry.second->files; });
    std::vector<std::string> lines(std::min(held.size(), most_lines));
    for (std::size_t index = 0; index < lines.size(); ++index) {
        const auto& [note, entry] = held[index];
        lines[index] =
            fmt::format("{}for {}{}: {}", entry->was_printed ? "also " : "", entry->first_path,
                        entry->files == 1 ? "" : fmt::format(" and {}", count_text(entry->files - 1, "other")), note);
    }
    if (held.size() > lines.size()) {
        lines.push_back(
            fmt::format("{} not shown", count_text(held.size() - lines.size(), "other note is", "other notes are")));
    }
    return lines;
}

} // namespace navcheck
