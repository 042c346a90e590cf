#include "formats/godot/key_mesh.hpp"
#include "geometry/vectors.hpp"
#include "navmesh/edge_groups.hpp"
#include "navmesh/topology.hpp"
#include "repair/repair_level.hpp"

namespace navcheck::godot {
namespace {

double width_of(const Triangle& corners) {
    return -static_cast<double>(cross(corners)) / longest_side(corners);
}

} // namespace

KeyMesh::KeyMesh(const GroundMesh& mesh, const Target& target)
    : given_(mesh), target_(target), views_(target.own_space() == Transform{} ? 1 : 2),
      places_(mesh.vertices().begin(), mesh.vertices().end()), keys_(places_.size()), faces_at_(places_.size()) {
    std::ranges::for_each(mesh.vertex_ids(), [&](VertexId vertex) { file(vertex); });
    for (const FaceId face : mesh.face_ids()) {
        const auto [a, b, c] = half_edges(face);
        for (const VertexId vertex : faces_.emplace_back(Corners{mesh.start(a), mesh.start(b), mesh.start(c)})) {
            faces_at_[vertex.index()].push_back(face);
        }
    }
}

void KeyMesh::file(VertexId vertex) {
    keys_[vertex.index()] = target_.keys(at(vertex));
    for (std::size_t view = 0; view < views_; ++view) {
        cells_[view].emplace(keys_[vertex.index()][view], vertex);
    }
}

void KeyMesh::unfile(VertexId vertex) {
    for (std::size_t view = 0; view < views_; ++view) {
        const auto [first, last] = cells_[view].equal_range(keys_[vertex.index()][view]);
        work_.spend(static_cast<std::size_t>(std::distance(first, last)));
        cells_[view].erase(std::find_if(first, last, [&](const auto& entry) { return entry.second == vertex; }));
    }
}

std::vector<VertexId> KeyMesh::neighbours(VertexId vertex) const {
    std::vector<VertexId> around;
    for (const FaceId face : faces_at(vertex)) {
        std::ranges::remove_copy(faces_[face.index()], std::back_inserter(around), vertex);
    }
    std::ranges::sort(around);
    around.erase(std::unique(around.begin(), around.end()), around.end());
    return around;
}

bool KeyMesh::shares_cell(VertexId a, VertexId b) const {
    return keys_[a.index()][0] == keys_[b.index()][0] || keys_[a.index()][1] == keys_[b.index()][1];
}

bool KeyMesh::is_crowded(VertexId vertex) const {
    for (std::size_t view = 0; view < views_; ++view) {
        if (const auto [first, last] = cells_[view].equal_range(keys_[vertex.index()][view]);
            first != last && std::next(first) != last) {
            return true;
        }
    }
    return false;
}

std::size_t KeyMesh::faces_on(VertexId a, VertexId b) const {
    return static_cast<std::size_t>(std::ranges::count_if(
        faces_at(a), [&](FaceId face) { return std::ranges::count(faces_[face.index()], b) != 0; }));
}

bool KeyMesh::is_on_outline(VertexId vertex) const {
    return neighbours(vertex).size() > faces_at(vertex).size();
}

bool KeyMesh::clashes_in(std::size_t view, VertexId vertex, std::span<const VertexId> around) const {
    std::vector<std::pair<PointKey, VertexId>> far_ends;
    for (const VertexId other : around) {
        far_ends.emplace_back(keys_[other.index()][view], other);
    }
    std::ranges::sort(far_ends);
    if (std::ranges::adjacent_find(far_ends, {}, [](const auto& end) { return end.first; }) != far_ends.end()) {
        return true;
    }
    const PointKey key = keys_[vertex.index()][view];
    for (auto [rival, last] = cells_[view].equal_range(key); rival != last; ++rival) {
        for (const VertexId far : rival->second == vertex ? std::vector<VertexId>{} : neighbours(rival->second)) {
            // An edge inside one cell is met again from its other end.
            if (far != vertex && std::ranges::binary_search(far_ends, keys_[far.index()][view], {},
                                                            [](const auto& end) { return end.first; })) {
                return true;
            }
        }
    }
    const std::set<EdgeKey>& taken = target_.origin().taken_keys;
    return view == 0 && !taken.empty() && std::ranges::any_of(far_ends, [&](const auto& end) {
               return taken.contains(std::minmax({key, end.first})) && faces_on(vertex, end.second) == 1;
           });
}

bool KeyMesh::clashes(VertexId vertex) const {
    const std::vector<VertexId> around = neighbours(vertex);
    return !around.empty() && (clashes_in(0, vertex, around) || (views_ == 2 && clashes_in(1, vertex, around)));
}

bool KeyMesh::stays_clockwise(VertexId vertex, const Vertex& to, VertexId spared) const {
    return std::ranges::all_of(faces_at(vertex), [&](FaceId face) {
        const auto [a, b, c] = faces_[face.index()];
        const auto place = [&](VertexId corner) { return corner == vertex ? to : at(corner); };
        const Triangle moved{place(a), place(b), place(c)};
        // Floats could not tell a much thinner face from a line.
        return a == spared || b == spared || c == spared ||
               (cross(moved) < 0 && width_of(moved) >= std::min(0.1, width_of({at(a), at(b), at(c)})));
    });
}

bool KeyMesh::try_move(VertexId vertex, const Vertex& to, Aim aim) {
    if (!in_range(to, largest_max_coord) || target_.keys(to) == keys_[vertex.index()] ||
        !stays_clockwise(vertex, to, {})) {
        return false;
    }
    const auto put = [&](const Vertex& place) {
        unfile(vertex);
        places_[vertex.index()] = place;
        file(vertex);
    };
    const Vertex from = at(vertex);
    put(to);
    if (aim == Aim::no_clash ? clashes(vertex) : is_crowded(vertex)) {
        put(from);
        return false;
    }
    return true;
}

// The link condition, from T. Dey, H. Edelsbrunner, S. Guha and D. Nekhayev, "Topology Preserving Edge Contraction"
// (1999).
bool KeyMesh::try_merge(VertexId vertex, VertexId into) {
    std::vector<VertexId> common;
    std::ranges::set_intersection(neighbours(vertex), neighbours(into), std::back_inserter(common));
    const std::size_t shared = faces_on(vertex, into);
    const bool strands_a_corner =
        std::ranges::any_of(common, [&](VertexId apex) { return faces_at(apex).size() == 1; });
    if (common.size() != shared || (shared == 2 && is_on_outline(vertex)) || strands_a_corner ||
        !stays_clockwise(vertex, at(into), into)) {
        return false;
    }
    unfile(vertex);
    for (const FaceId face : std::exchange(faces_at_[vertex.index()], {})) {
        Corners& corners = faces_[face.index()];
        if (std::ranges::count(corners, into) == 0) {
            std::ranges::replace(corners, vertex, into);
            faces_at_[into.index()].push_back(face);
        } else {
            std::ranges::for_each(corners, [&](VertexId corner) { std::erase(faces_at_[corner.index()], face); });
            corners = {};
        }
    }
    return true;
}

Reshaped KeyMesh::result() const {
    GroundMesh mesh;
    std::vector<FaceId> sources;
    std::ranges::for_each(places_, [&](const Vertex& place) { mesh.add_vertex(place); });
    for (const FaceId face : given_.face_ids()) {
        if (faces_[face.index()][0]) {
            const FaceId kept = mesh.add_face(faces_[face.index()]);
            sources.push_back(face);
            copy_attributes(given_, face, mesh, kept);
        }
    }
    std::vector<HalfEdgeId> twins(mesh.corners().size());
    for_each_edge_group(mesh, [&](std::span<const HalfEdgeId> group) {
        if (group.size() == 2) {
            twins[group[0].index()] = group[1];
            twins[group[1].index()] = group[0];
        }
    });
    Reshaped reshaped = cure_ground(std::move(mesh), twins);
    std::ranges::for_each(reshaped.source_faces, [&](FaceId& face) { face = sources[face.index()]; });
    return reshaped;
}

} // namespace navcheck::godot
