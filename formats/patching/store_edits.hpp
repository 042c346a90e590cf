#pragma once

#include "formats/patching/editor.hpp"

namespace navcheck::patching {

/// A store after its edits, numbered as its file is to have it. Whatever stays keeps its order, and what is new
/// follows.
struct StoreEdits {
    StoreEdits(const Editor& editor, const Store& edited, std::span<const PolygonId> new_pieces);

    const Store* store;
    /// The pieces. One that the editor has not changed is a polygon of the store's first group, as it was read.
    std::vector<PolygonId> order;
    /// The stored positions that have changed, by the numbers of their vertices. Those from `vertex_count` on are new.
    std::map<std::uint32_t, Point> vertices;

    /// The polygons whose stored neighbours were wrong.
    std::vector<PolygonId> rejoined;

    /// Its place in `order`, or nothing if it has gone.
    [[nodiscard]] std::optional<std::uint32_t> number_of(PolygonId piece) const;
    [[nodiscard]] std::uint32_t number_of(const Corner& corner) const;

private:
    std::map<std::uint32_t, std::uint32_t> vertex_numbers_;
};

/// For each store that has an edit, or one of the edges `rejoined`, whose stored neighbours have to change.
std::vector<StoreEdits> gather_edits(const Editor& editor, std::span<const BadNeighbour> rejoined);

} // namespace navcheck::patching
