#include "comparing/tile_scraps.hpp"

#include <navcheck/polygon_mesh.hpp>

#include "comparing/patch_remarks.hpp"
#include "geometry/vectors.hpp"
#include "navmesh/islands.hpp"

namespace navcheck {

double drop_tile_scraps(const Document& as_read, const compare::Version& version,
                        std::vector<compare::Patch>& patches) {
    const double least_kept = as_read.polygons && as_read.polygons->bake ? as_read.polygons->bake->scrap_area : 0;
    if (patches.empty() || !version.can_be_walked || least_kept == 0) {
        return 0;
    }
    const Islands islands = find_islands(version.mesh, version.links);
    std::vector<double> areas(islands.count);
    for (const FaceId face : version.mesh.face_ids()) {
        areas[islands.of_face[face.index()]] += area_from_above(version.mesh.triangle(face));
    }

    for (const Link& link : version.connections) {
        areas[islands.of_face[link.from.face.index()]] = least_kept;
        areas[islands.of_face[link.to.face.index()]] = least_kept;
    }
    double dropped = 0;
    std::erase_if(patches, [&](const compare::Patch& patch) {
        const bool is_scrap = patch.area < least_kept && areas[islands.of_face[patch.face.index()]] < least_kept;
        dropped += is_scrap ? patch.area : 0;
        return is_scrap;
    });
    return dropped;
}

} // namespace navcheck
