#include "repair/edit_mesh.hpp"
#include "validate/joins.hpp"

#include <utility>

namespace navcheck {

EditMesh::EditMesh(const GroundMesh& input, std::span<const HalfEdgeId> twins)
    : input_(&input), twins_(twins.begin(), twins.end()) {
    faces_.reserve(input.face_count());
    for (const FaceId face : input.face_ids()) {
        faces_.push_back({face, half_edge(face, 0)});
    }
    corners_.reserve(twins_.size());
    for (const HalfEdgeId edge : input.half_edge_ids()) {
        corners_.push_back({input.start(edge), input.corner(edge).z, input.corner_height(edge).has_value()});
    }
}

double EditMesh::rise(HalfEdgeId edge, HalfEdgeId other) const {
    const auto apart = [&](HalfEdgeId a, HalfEdgeId b) {
        return std::abs(static_cast<double>(corner(a).z) - static_cast<double>(corner(b).z));
    };
    return std::max(apart(edge, next(other)), apart(next(edge), other));
}

std::vector<HalfEdgeId> EditMesh::fan(HalfEdgeId edge, std::size_t most) const {
    std::vector<HalfEdgeId> found{edge};
    HalfEdgeId step = twin(previous(edge));
    for (; step && step != edge && found.size() <= most; step = twin(previous(step))) {
        found.push_back(step);
    }
    if (!step) {
        for (step = twin(edge); step && found.size() <= most; step = twin(next(step))) {
            found.push_back(next(step));
        }
    }
    return found.size() <= most ? found : std::vector<HalfEdgeId>{};
}

std::vector<std::vector<FaceId>> EditMesh::patches_of(std::span<const FaceId> faces) const {
    std::vector<bool> is_waiting(faces_.size());
    std::ranges::for_each(faces, [&](FaceId face) { is_waiting[face.index()] = true; });
    std::vector<std::vector<FaceId>> patches;
    for (const FaceId first : faces) {
        if (!is_waiting[first.index()]) {
            continue;
        }
        is_waiting[first.index()] = false;
        std::vector<FaceId>& patch = patches.emplace_back(1, first);
        for (std::size_t index = 0; index < patch.size(); ++index) {
            for (const HalfEdgeId edge : half_edges(patch[index])) {
                if (twin(edge) && is_waiting[face_of(twin(edge)).index()]) {
                    is_waiting[face_of(twin(edge)).index()] = false;
                    patch.push_back(face_of(twin(edge)));
                }
            }
        }
    }
    return patches;
}

DisjointSets EditMesh::islands() const {
    DisjointSets sets{faces_.size()};
    for (const HalfEdgeId edge : half_edge_ids()) {
        if (twin(edge) < edge) {
            sets.unite(face_of(edge).index(), face_of(twin(edge)).index());
        }
    }
    return sets;
}

std::vector<double> EditMesh::island_areas() const {
    DisjointSets sets = islands();
    std::vector<double> areas(faces_.size());
    for (const FaceId face : face_ids()) {
        areas[sets.find(face.index())] += area_from_above(triangle(face));
    }
    for (const FaceId face : face_ids()) {
        areas[face.index()] = areas[sets.find(face.index())];
    }
    return areas;
}

EditMesh::Corner EditMesh::corner_on(const Segment& edge, VertexId at_vertex) const {
    const double share = std::clamp(share_along(edge, to_point(vertex(at_vertex))), 0.0, 1.0);
    return {at_vertex, static_cast<float>(point_along(edge, share).z)};
}

EditMesh::Corner EditMesh::corner_on(HalfEdgeId edge, HalfEdgeId at_corner) const {
    Corner found = corner_on(segment(edge), start(at_corner));
    // A step that is only rounding would cost a corner height for nothing.
    if (std::abs(double{found.z} - corner(at_corner).z) <= same_height) {
        found.z = corner(at_corner).z;
    }
    return found;
}

void EditMesh::glue(HalfEdgeId a, HalfEdgeId b) {
    for (const HalfEdgeId edge : {a, b}) {
        if (edge && twin(edge)) {
            twins_[twin(edge).index()] = {};
            twins_[edge.index()] = {};
        }
    }
    if (a && b && a != b) {
        twins_[a.index()] = b;
        twins_[b.index()] = a;
    }
}

void EditMesh::sever(HalfEdgeId edge) {
    severed_.push_back(face_of(edge));
    if (twin(edge)) {
        severed_.push_back(face_of(twin(edge)));
    }
    glue(edge, {});
}

void EditMesh::remove(FaceId face) {
    std::ranges::for_each(half_edges(face), [&](HalfEdgeId edge) { sever(edge); });
    faces_[face.index()].is_removed = true;
}

void EditMesh::reverse(FaceId face) {
    const auto [a, b, c] = half_edges(face);
    const HalfEdgeId across_b = twin(b);
    const HalfEdgeId across_c = twin(c);
    std::swap(corner(a), corner(b));
    glue(b, across_c);
    glue(c, across_b);
}

void EditMesh::flip(HalfEdgeId edge, Corner apex) {
    // The edge runs a to b with apex c, and its twin b to a with apex d. They become (d, c, a) and (c, d, b).
    const HalfEdgeId other = twin(edge);
    const std::array before{previous(edge), next(other), previous(other), next(edge)};
    const std::array after{next(edge), previous(edge), next(other), previous(other)};
    const std::array starts{apex, corner(next(other)), corner(previous(other)), corner(other)};
    std::array<HalfEdgeId, 4> across;
    std::array<Seam, 4> seams{};
    for (std::size_t side = 0; side < 4; ++side) {
        across[side] = twin(before[side]);
        seams[side] = corner(before[side]).seam;
        // Two faces that share a second edge still share it afterwards.
        if (const auto inner = std::ranges::find(before, across[side]); inner != before.end()) {
            across[side] = after[static_cast<std::size_t>(inner - before.begin())];
        }
    }
    std::ranges::for_each(before, [&](HalfEdgeId side) { glue(side, {}); });
    for (std::size_t side = 0; side < 4; ++side) {
        corner(after[side]) = starts[side];
        corner(after[side]).seam = seams[side];
        glue(after[side], across[side]);
    }
    corner(edge) = starts[2];
    corner(other) = apex;
    corner(edge).seam = corner(other).seam = Seam::plain;
    faces_[face_of(edge).index()].source = source(face_of(other));
}

HalfEdgeId EditMesh::split(HalfEdgeId edge, Corner middle) {
    const HalfEdgeId across = twin(next(edge));
    const HalfEdgeId rest = half_edge(add_face({middle, corner(next(edge)), corner(previous(edge))}, face_of(edge)), 0);
    corner(next(edge)) = middle;
    glue(next(rest), across);
    glue(previous(rest), next(edge));
    return rest;
}

VertexId EditMesh::add_vertex(const Vertex& place) {
    added_vertices_.push_back(place);
    return VertexId{vertex_count() - 1};
}

FaceId EditMesh::add_face(const std::array<Corner, 3>& corners, FaceId whole) {
    const FaceId face{faces_.size()};
    faces_.push_back({source(whole), half_edge(face, 0)});
    corners_.insert(corners_.end(), corners.begin(), corners.end());
    twins_.resize(corners_.size());
    return face;
}

void EditMesh::mark(HalfEdgeId edge, Seam seam) {
    for (const HalfEdgeId side : {edge, twin(edge)}) {
        if (side) {
            corner(side).seam = std::max(corner(side).seam, seam);
        }
    }
}

void EditMesh::sort_by_place() {
    const auto corner_key = [&](HalfEdgeId edge) { return std::pair{place_key(at(edge)), place_key(at(next(edge)))}; };
    // The first two corners from above decide nearly every comparison, without a look at the mesh.
    std::vector<std::pair<std::array<std::int32_t, 4>, HalfEdgeId>> order;
    order.reserve(faces_.size());
    for (const FaceId face : face_ids()) {
        const HalfEdgeId first = std::ranges::min(half_edges(face), {}, corner_key);
        const auto [from, to] = segment(first);
        order.push_back({{from.x, from.y, to.x, to.y}, first});
    }
    std::ranges::sort(order, [&](const auto& a, const auto& b) {
        return a.first != b.first ? a.first < b.first
                                  : std::pair{key_of(a.second), a.second} < std::pair{key_of(b.second), b.second};
    });
    std::vector<HalfEdgeId> firsts(order.size());
    std::ranges::transform(order, firsts.begin(), [](const auto& entry) { return entry.second; });
    renumber(firsts);
    is_sorted_ = true;
}

void EditMesh::restore_order() {
    if (!std::exchange(is_sorted_, false)) {
        return;
    }
    std::vector<HalfEdgeId> firsts(faces_.size());
    for (const FaceId face : face_ids()) {
        const HalfEdgeId home = faces_[face.index()].home;
        firsts[face_of(home).index()] = half_edge(face, (3 - edge_number(home)) % 3);
    }
    renumber(firsts);
}

void EditMesh::renumber(std::span<const HalfEdgeId> firsts) {
    std::vector<HalfEdgeId> renumbered(corners_.size());
    std::vector<Corner> corners;
    std::vector<HalfEdgeId> twins;
    std::vector<FaceRecord> faces;
    corners.reserve(corners_.size());
    twins.reserve(twins_.size());
    faces.reserve(faces_.size());
    for (const HalfEdgeId first : firsts) {
        FaceRecord& face = faces.emplace_back(faces_[face_of(first).index()]);
        face.home = half_edge(face_of(face.home), (edge_number(face.home) + edge_number(first)) % 3);
        for (const HalfEdgeId edge : {first, next(first), previous(first)}) {
            renumbered[edge.index()] = HalfEdgeId{corners.size()};
            corners.push_back(corner(edge));
            twins.push_back(twin(edge));
        }
    }
    for (HalfEdgeId& across : twins) {
        across = across ? renumbered[across.index()] : across;
    }
    for (FaceId& face : severed_) {
        face = face_of(renumbered[half_edge(face, 0).index()]);
    }
    corners_ = std::move(corners);
    twins_ = std::move(twins);
    faces_ = std::move(faces);
}

} // namespace navcheck
