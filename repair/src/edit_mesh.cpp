#include "repair/src/edit_mesh.hpp"

#include "validate/src/join_geometry.hpp"

namespace navcheck {

EditMesh::EditMesh(const GroundMesh& input, const Links& links)
    : input_(&input), twins_(links.twins().begin(), links.twins().end()),
      sources_(input.face_ids().begin(), input.face_ids().end()), removed_(input.face_count()) {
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

EditMesh::Corner EditMesh::corner_on(HalfEdgeId edge, HalfEdgeId at_corner) const {
    const Segment along = segment(edge);
    const Vertex place = at(at_corner);
    const double z = point_along(along, std::clamp(share_along(along, to_point(place)), 0.0, 1.0)).z;
    // A step that is only rounding would cost a corner height for nothing.
    constexpr double same_height = 0.01;
    return {start(at_corner),
            std::abs(z - static_cast<double>(place.z)) <= same_height ? place.z : static_cast<float>(z)};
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
    removed_[face.index()] = true;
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
    std::array<bool, 4> risers{};
    for (std::size_t side = 0; side < 4; ++side) {
        across[side] = twin(before[side]);
        risers[side] = corner(before[side]).crosses_riser;
        // Two faces that share a second edge still share it afterwards.
        if (const auto* const inner = std::ranges::find(before, across[side]); inner != before.end()) {
            across[side] = after[static_cast<std::size_t>(inner - before.begin())];
        }
    }
    std::ranges::for_each(before, [&](HalfEdgeId side) { glue(side, {}); });
    for (std::size_t side = 0; side < 4; ++side) {
        corner(after[side]) = starts[side];
        corner(after[side]).crosses_riser = risers[side];
        glue(after[side], across[side]);
    }
    corner(edge) = starts[2];
    corner(other) = apex;
    corner(edge).crosses_riser = corner(other).crosses_riser = false;
    sources_[face_of(edge).index()] = source(face_of(other));
}

HalfEdgeId EditMesh::split(HalfEdgeId edge, Corner middle) {
    const HalfEdgeId rest{corners_.size()};
    const std::array added{middle, corner(next(edge)), corner(previous(edge))};
    const HalfEdgeId across = twin(next(edge));
    corners_.insert(corners_.end(), added.begin(), added.end());
    twins_.resize(corners_.size());
    sources_.push_back(source(face_of(edge)));
    removed_.push_back(false);
    corner(next(edge)) = middle;
    glue(next(rest), across);
    glue(previous(rest), next(edge));
    return rest;
}

} // namespace navcheck
