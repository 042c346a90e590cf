#include "formats/patching/store_edits.hpp"

namespace navcheck::patching {

StoreEdits::StoreEdits(const Editor& editor, const Store& edited, std::span<const PolygonId> new_pieces)
    : store(&edited) {
    const PolygonMesh& mesh = editor.mesh;
    std::ranges::copy_if(mesh.polygons_of(store->groups.front()), std::back_inserter(order),
                         [&](PolygonId id) { return editor.is_live(id); });
    order.insert(order.end(), new_pieces.begin(), new_pieces.end());
    std::vector<bool> is_used(store->vertex_count);
    const auto use = [&](std::uint32_t vertex) {
        if (editor.added_vertex(vertex) != nullptr) {
            vertex_numbers_[vertex] = 0;
        } else {
            is_used[vertex - store->first_vertex] = true;
        }
    };
    for (const PolygonId id : order) {
        if (const auto changed = editor.changed().find(id); changed != editor.changed().end()) {
            std::ranges::for_each(changed->second.ring, use, &Corner::vertex);
            continue;
        }
        for (std::uint32_t k = 0; k < mesh.size(id); ++k) {
            // What is not walked on may have any corners.
            if (const std::uint32_t vertex = mesh.corners[mesh.edge(id, k).index()]; vertex < mesh.vertices.size()) {
                use(vertex);
            }
        }
    }
    std::uint32_t count = store->vertex_count;
    for (auto& [vertex, number] : vertex_numbers_) {
        const auto& [stored, replaces] = *editor.added_vertex(vertex);
        if (replaces && !is_used[*replaces - store->first_vertex]) {
            number = *replaces - store->first_vertex;
            is_used[number] = true;
        } else {
            number = count++;
        }
        vertices[number] = stored;
    }
}

std::optional<std::uint32_t> StoreEdits::number_of(PolygonId piece) const {
    // Up to the first polygon that is gone, each has its old number.
    if (const std::size_t old = order.empty() ? 0 : piece.index() - order.front().index();
        old < order.size() && order[old] == piece) {
        return static_cast<std::uint32_t>(old);
    }
    const auto found = std::ranges::lower_bound(order, piece);
    return found != order.end() && *found == piece ? std::optional{static_cast<std::uint32_t>(found - order.begin())}
                                                   : std::nullopt;
}

std::uint32_t StoreEdits::number_of(const Corner& corner) const {
    const auto added = vertex_numbers_.find(corner.vertex);
    return added != vertex_numbers_.end() ? added->second : corner.vertex - store->first_vertex;
}

std::vector<StoreEdits> gather_edits(const Editor& editor, std::span<const BadNeighbour> rejoined) {
    // The stores lie in one array, so this keeps their order.
    std::map<const Store*, std::vector<PolygonId>> new_pieces;
    for (const auto& [id, piece] : editor.changed()) {
        std::vector<PolygonId>& of_store = new_pieces[editor.store_of(piece.source)];
        if (id.index() >= editor.mesh.states.size() && piece.size() != 0) {
            of_store.push_back(id);
        }
    }
    std::map<const Store*, std::vector<PolygonId>> misjoined;
    for (const BadNeighbour& bad : rejoined) {
        const PolygonId polygon = editor.mesh.owner(bad.edge);
        new_pieces.try_emplace(editor.store_of(polygon));
        misjoined[editor.store_of(polygon)].push_back(polygon);
    }
    // A link that has lost its far end is kept with its start.
    for (const Link& link : editor.mesh.links) {
        if (editor.storage.holds_links && editor.is_dropped(link.to_polygon)) {
            new_pieces.try_emplace(editor.store_of(link.from_polygon));
        }
    }
    std::vector<StoreEdits> edits;
    edits.reserve(new_pieces.size());
    for (const auto& [store, pieces] : new_pieces) {
        edits.emplace_back(editor, *store, pieces).rejoined = std::move(misjoined[store]);
    }
    return edits;
}

} // namespace navcheck::patching
