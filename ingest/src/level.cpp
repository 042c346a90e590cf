#include "ingest/src/level.hpp"

#include "io/src/source_reader.hpp"
#include "navmesh/src/refusal.hpp"
#include "navmesh/src/text.hpp"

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

std::string read_companion(const Source& source, std::string_view name) {
    namespace fs = std::filesystem;
    if (!source.is_file()) {
        refuse(FailureKind::io, "cannot read {}: the input is not a file, and so has no folder", in_quotes(name));
    }
    std::string portable{name};
    std::ranges::replace(portable, '\\', '/');
    std::error_code error;
    const fs::path folder = fs::canonical(fs::absolute(source.path(), error).parent_path(), error);
    const fs::path path = fs::weakly_canonical(folder / path_from_text(portable), error);
    if (error || name.find('\0') != std::string_view::npos || std::ranges::mismatch(folder, path).in1 != folder.end()) {
        refuse(FailureKind::io, "{} is not below the file's own folder, and is not read", in_quotes(name));
    }
    if (!fs::is_regular_file(path, error)) {
        refuse(FailureKind::io, "cannot read {}: there is no such file beside this one", in_quotes(name));
    }
    return SourceReader{value_or_refuse(Source::from_file(path, std::max(default_max_size, source.size())))}.all();
}

} // namespace navcheck
