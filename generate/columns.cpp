#include "generate/columns.hpp"
#include "base/refusal.hpp"

namespace navcheck::generate {
namespace {

/// Keeps one tile's memory under about 2 GB.
constexpr std::size_t most_hits = 20'000'000;

/// How many lines are sampled before a coordinate.
std::uint32_t lines_before(const Window& window, Axis axis, double coordinate) {
    const std::span<const double> lines = window.lines(axis);
    const double place = coordinate - part(sampling_offset, axis);
    if (place <= lines.front() || place > lines.back()) {
        return place <= lines.front() ? 0 : window.size(axis);
    }
    // But for rounding, the lines are evenly spaced.
    auto count =
        static_cast<std::uint32_t>((place - lines.front()) / (lines.back() - lines.front()) * (window.size(axis) - 1));
    while (lines[count] < place) {
        ++count;
    }
    while (lines[count - 1] >= place) {
        --count;
    }
    return count;
}

} // namespace

std::optional<Cut> cut_face(const Scenery& scenery, FaceId face, Axis along, double line) {
    const Axis across = other_axis(along);
    const double plane = line + part(sampling_offset, across);
    return cut_triangle(scenery.triangle(face), face, [&](const Vertex& corner) {
        return Vec{part(from_above(corner), along), part(from_above(corner), across) - plane};
    });
}

Columns::Columns(const Scenery& scenery, const Window& window, std::span<const FaceId> faces)
    : scenery_(scenery), window_(window) {
    has_seam_.fill(std::vector<bool>(window.column_count()));
    Found found;
    found.hits.reserve(window.column_count());
    for (const FaceId face : faces) {
        const bool meets_a_row = scan(face, x_axis, found);
        if (!scan(face, y_axis, found) && !meets_a_row) {
            const Vec at = from_above(scenery.triangle(face)[0]);
            const std::uint32_t x = lines_before(window, x_axis, at.x);
            const std::uint32_t y = lines_before(window, y_axis, at.y);
            if (x > 0 && y > 0 && x < window.size(x_axis) && y < window.size(y_axis)) {
                unseen_.emplace_back(x - 1 + (y - 1) * window.stride(y_axis), face);
            }
        }
        if (found.hits.size() + found.ends[x_axis].size() + found.ends[y_axis].size() > most_hits) {
            const Vec at = window.at(0);
            refuse(FailureKind::limit,
                   "near ({}, {}), the faces of one tile cover more than the limit of {} cells in all; "
                   "leave some out with --object, or try a larger --cell-size",
                   at.x, at.y, most_hits);
        }
    }
    hits_ = {window.column_count(), found.hits};
    for (const Axis axis : {x_axis, y_axis}) {
        ends_[axis] = {window.column_count(), found.ends[axis]};
    }
}

bool Columns::scan(FaceId face, Axis axis, Found& found) {
    const Axis across = other_axis(axis);
    const auto [a, b, c] = scenery_.triangle(face);
    const auto [low, high] =
        std::minmax({part(from_above(a), across), part(from_above(b), across), part(from_above(c), across)});
    const std::uint32_t first_line = lines_before(window_, across, low);
    const std::uint32_t end_line = lines_before(window_, across, high);
    for (std::uint32_t line = first_line; line < end_line; ++line) {
        const Cut cut = cut_face(scenery_, face, axis, window_.lines(across)[line]).value_or(Cut{});
        const Column origin = line * window_.stride(across);
        const std::uint32_t first = lines_before(window_, axis, cut.from);
        const std::uint32_t end = lines_before(window_, axis, cut.to);
        for (const std::uint32_t after : {first, end == first ? 0 : end}) {
            if (after > 0 && after < window_.size(axis)) {
                const Column before = origin + (after - 1) * window_.stride(axis);
                found.ends[axis].emplace_back(before, face);
                has_seam_[axis][before] = has_seam_[axis][before] || !scenery_.facts(face).is_seamless;
            }
        }
        // The rows meet every column, so the other lines need not.
        for (std::uint32_t index = first; axis == x_axis && index < end; ++index) {
            found.hits.push_back({origin + index, {cut.z_at(window_.lines(axis)[index] + sampling_offset.x), face}});
        }
    }
    return first_line < end_line;
}

void Columns::cut_through(Column first, Column last, Axis axis, std::vector<Cut>& cuts) const {
    cuts.clear();
    const auto add = [&](FaceId face) { cuts.push_back({.face = face}); };
    // A face that is on none of these columns ends between two of them.
    std::ranges::for_each(hits(first), add, &Hit::face);
    for (Column column = first; column < last; column += window_.stride(axis)) {
        std::ranges::for_each(ending(column, axis), add);
    }
    std::ranges::stable_sort(cuts, {}, &Cut::face);
    cuts.erase(std::ranges::unique(cuts, {}, &Cut::face).begin(), cuts.end());
    const double line = window_.at(first, other_axis(axis));
    std::ranges::for_each(cuts, [&](Cut& cut) { cut = cut_face(scenery_, cut.face, axis, line).value_or(Cut{}); });
    std::erase_if(cuts, [](const Cut& cut) { return !cut.face; });
}

} // namespace navcheck::generate
