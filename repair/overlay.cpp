#include "repair/overlay.hpp"

namespace navcheck {

Overlay::Overlay(std::span<const Triangle> faces, std::span<const Segment> cuts, WorkLimit& work) {
    std::vector<Segment> segments;
    for (const auto& [a, b, c] : faces) {
        segments.insert(segments.end(), {{a, b}, {b, c}, {c, a}});
    }
    segments.insert(segments.end(), cuts.begin(), cuts.end());
    snapped_ = snap_round(segments, work);
    if (work.is_passed()) {
        return;
    }
    cells_ = triangulate_snapped(snapped_, work);
    covers_.resize(cells_.size());
    for (std::uint32_t cell = 0; cell < cells_.size(); ++cell) {
        for (std::size_t k = 0; k < 3; ++k) {
            cell_of_edge_[edge_key(cells_[cell][k], cells_[cell][(k + 1) % 3])] = cell;
        }
    }
    for (std::uint32_t face = 0; face < faces.size(); ++face) {
        fill(face, work);
    }
}

std::optional<std::uint32_t> Overlay::cell_right_of(std::uint32_t from, std::uint32_t to) const {
    const auto found = cell_of_edge_.find(edge_key(from, to));
    return found == cell_of_edge_.end() ? std::nullopt : std::optional{found->second};
}

std::optional<unsigned> Overlay::edge_along(std::uint32_t face, std::uint32_t from, std::uint32_t to) const {
    const auto found = edge_of_link_.find({face, edge_key(from, to)});
    return found == edge_of_link_.end() ? std::nullopt : std::optional{found->second};
}

/// Floods inwards from the face's outline.
void Overlay::fill(std::uint32_t face, WorkLimit& work) {
    std::vector<std::pair<std::uint32_t, std::uint32_t>> entries;
    for (unsigned edge = 0; edge < 3; ++edge) {
        const std::span<const std::uint32_t> along = chain(face, edge);
        for (std::size_t link = 1; link < along.size(); ++link) {
            edge_of_link_[{face, edge_key(along[link - 1], along[link])}] = edge;
            entries.emplace_back(along[link - 1], along[link]);
        }
    }
    while (!entries.empty() && work.spend()) {
        const auto [from, to] = entries.back();
        entries.pop_back();
        // Where the outline runs the other way, the face ends, or has closed up to a line.
        const std::optional<std::uint32_t> cell = edge_along(face, to, from) ? std::nullopt : cell_right_of(from, to);
        if (!cell || (!covers_[*cell].empty() && covers_[*cell].back() == face)) {
            continue;
        }
        covers_[*cell].push_back(face);
        for (std::size_t k = 0; k < 3; ++k) {
            entries.emplace_back(cells_[*cell][(k + 1) % 3], cells_[*cell][k]);
        }
    }
}

} // namespace navcheck
