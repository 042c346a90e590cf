#pragma once

#include <navcheck/outcome.hpp>

#include <array>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace navcheck {

/// What a brief report on many files has said so far, so that it says each thing once and stays short.
class Digest {
public:
    /// Files are shown in this order, and each tier has about a page for details.
    enum class Tier : std::uint8_t { failing, warned, passing };
    static Tier tier_of(const Outcome& outcome);
    [[nodiscard]] bool has_room(Tier tier) const;
    void count_line(Tier tier) { ++lines_[static_cast<std::size_t>(tier)]; }

    /// True the first time for each text.
    bool is_first(std::string_view text) { return said_.emplace(text).second; }

    /// True if the note is to be printed now. Otherwise it is counted for the end.
    bool take_note(const std::string& note, const std::string& path, bool has_room);
    /// A line for each of the few that most files have, and one for the rest.
    [[nodiscard]] std::vector<std::string> held_back_notes() const;

private:
    struct HeldBack {
        std::string first_path;
        std::size_t files = 0;
        bool was_printed = false;
    };

    std::array<std::size_t, 3> lines_{};
    std::set<std::string, std::less<>> said_;
    std::map<std::string, HeldBack> notes_;
};

} // namespace navcheck
