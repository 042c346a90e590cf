#include "level.hpp"

#include "base/text.hpp"
#include "navmesh/refusal.hpp"

#include <algorithm>

namespace navcheck {

void require_within_limit(std::size_t count, std::string_view plural) {
    if (count > max_mesh_elements) {
        refuse(FailureKind::limit, "the source has more than the limit of {} {}", max_mesh_elements, plural);
    }
}

std::uint32_t Level::add_position(const Point& position) {
    require_within_limit(positions.size() + 1, "vertices");
    positions.push_back(position);
    return static_cast<std::uint32_t>(positions.size() - 1);
}

void Level::end_polygon(std::size_t corners, std::int32_t material) {
    sizes.push_back(static_cast<std::uint32_t>(corners));
    materials.push_back(material);
    require_within_limit(indices.size() - 2 * sizes.size(), "faces");
}

bool ObjectFilter::matches(std::string_view name) {
    constexpr std::size_t most_listed = 40;
    if (takes_all() || name.empty()) {
        return false;
    }
    if (std::ranges::find(seen_, name) == seen_.end()) {
        saw_more_ = seen_.size() == most_listed;
        if (!saw_more_) {
            seen_.emplace_back(name);
        }
    }
    bool wanted = false;
    for (std::size_t index = 0; index < wanted_.size(); ++index) {
        if (wanted_[index] == name) {
            found_[index] = wanted = true;
        }
    }
    return wanted;
}

void ObjectFilter::require_all_found() const {
    const auto missing = std::ranges::find(found_, false);
    if (missing == found_.end()) {
        return;
    }
    std::string names;
    for (const std::string& name : seen_) {
        names += (names.empty() ? "" : ", ") + in_quotes(name);
    }
    refuse(FailureKind::structure, "--object {} matches nothing; the file has {}{}",
           in_quotes(wanted_[static_cast<std::size_t>(missing - found_.begin())]),
           names.empty() ? "no named objects" : names, saw_more_ ? " and more" : "");
}

} // namespace navcheck
