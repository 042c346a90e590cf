// A level's mesh. The functions without "geometry" in their names give nothing unless it is valid.

#include "api/c/handles.hpp"
#include "geometry/vectors.hpp"
#include "navmesh/grounded_positions.hpp"
#include "navmesh/level.hpp"

#include <navcheck/source_layout.hpp>

#include <algorithm>

using namespace navcheck;
using namespace navcheck::c;

namespace {

HalfEdgeMesh valid_mesh_of(const navcheck_level* level) {
    return level != nullptr ? level->outcome.mesh() : HalfEdgeMesh{};
}

const navcheck_level* only_if_valid(const navcheck_level* level) {
    return valid_mesh_of(level).face_count() != 0 ? level : nullptr;
}

/// Empty when there is nothing to read, or nowhere to write.
const GroundMesh& mesh_to_copy(const navcheck_level* level, const void* target) {
    static const GroundMesh empty;
    return target != nullptr && navcheck_level_geometry(level) != nullptr ? level->outcome.document()->mesh : empty;
}

} // namespace

size_t navcheck_vertex_count(const navcheck_level* level) {
    return valid_mesh_of(level).vertex_count();
}

size_t navcheck_face_count(const navcheck_level* level) {
    return valid_mesh_of(level).face_count();
}

const navcheck_vertex* navcheck_vertices(const navcheck_level* level) {
    return reinterpret_cast<const navcheck_vertex*>(valid_mesh_of(level).arrays().vertices.data());
}

const uint32_t* navcheck_corners(const navcheck_level* level) {
    return as_indices(valid_mesh_of(level).arrays().corners);
}

const uint32_t* navcheck_twins(const navcheck_level* level) {
    return as_indices(valid_mesh_of(level).arrays().twins);
}

const uint32_t* navcheck_source_faces(const navcheck_level* level) {
    return level != nullptr ? as_indices<FaceId>(level->outcome.source_faces) : nullptr;
}

int navcheck_copy_source_polygons(const navcheck_level* level, uint32_t* polygons) {
    return navcheck_copy_geometry_sources(only_if_valid(level), polygons, nullptr);
}

int navcheck_copy_source_vertices(const navcheck_level* level, uint32_t* vertices) {
    return navcheck_copy_geometry_sources(only_if_valid(level), nullptr, vertices);
}

void navcheck_copy_corner_heights(const navcheck_level* level, float* heights) {
    navcheck_copy_geometry_heights(only_if_valid(level), heights);
}

void navcheck_copy_attribute(const navcheck_level* level, navcheck_attribute attribute, int32_t absent,
                             int32_t* values) {
    navcheck_copy_geometry_attribute(only_if_valid(level), attribute, absent, values);
}

const navcheck_geometry* navcheck_level_geometry(const navcheck_level* level) {
    return level != nullptr && level->geometry ? &*level->geometry : nullptr;
}

void navcheck_copy_geometry_positions(const navcheck_level* level, double* positions) {
    for (const Vertex& vertex : mesh_to_copy(level, positions).vertices()) {
        const Point at = to_point(vertex);
        positions = std::ranges::copy(std::array{at.x, at.y, at.z}, positions).out;
    }
}

void navcheck_copy_geometry_heights(const navcheck_level* level, float* heights) {
    const GroundMesh& mesh = mesh_to_copy(level, heights);
    std::ranges::transform(mesh.half_edge_ids(), heights, [&](HalfEdgeId edge) {
        return mesh.contains(mesh.start(edge)) ? mesh.corner(edge).z : std::numeric_limits<float>::quiet_NaN();
    });
}

void navcheck_copy_geometry_attribute(const navcheck_level* level, navcheck_attribute attribute, int32_t absent,
                                      int32_t* values) {
    if (const GroundMesh& mesh = mesh_to_copy(level, values);
        static_cast<std::size_t>(attribute) < face_attributes.size()) {
        std::ranges::transform(mesh.face_ids(), values, [&](FaceId face) {
            return mesh.attribute(face, face_attributes[attribute]).value_or(absent);
        });
    }
}

int navcheck_copy_geometry_sources(const navcheck_level* level, uint32_t* polygons, uint32_t* vertices) try {
    if (navcheck_level_geometry(level) != nullptr) {
        const SourceNumbers numbers = source_numbers(*level->outcome.document());
        std::copy_n(numbers.polygons.begin(), polygons != nullptr ? numbers.polygons.size() : 0, polygons);
        std::copy_n(numbers.vertices.begin(), vertices != nullptr ? numbers.vertices.size() : 0, vertices);
    }
    return 1;
} catch (...) {
    return 0;
}

size_t navcheck_copy_links(const navcheck_level* level, navcheck_link* links, size_t capacity) try {
    if (navcheck_level_geometry(level) == nullptr) {
        return 0;
    }
    const Document& document = level->outcome.level->ground();
    const Links& twins = level->outcome.level->twins();
    if (links != nullptr && capacity != 0) {
        const std::vector<Link> found = ground_links(document, twins, find_islands(document.mesh, twins));
        std::ranges::transform(std::span{found}.first(std::min(capacity, found.size())), links,
                               [](const Link& link) { return segment_of(link.from.at, link.to.at); });
    }
    return count_links(document);
} catch (...) {
    return 0;
}
