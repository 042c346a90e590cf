#pragma once

#include "compare/patch.hpp"
#include "navmesh/level.hpp"
#include "query/wall_gaps.hpp"

namespace navcheck {

/// `sentence` has a `{}` for the area.
Remark remark_on(compare::Patch patch, std::string_view sentence, FaceId face);

/// Gives a line in the file to places at which its mesh has no ground.
class NearestWalls {
public:
    explicit NearestWalls(const Level& level) : level_(level) {}

    /// None if the mesh has no wall.
    FaceId face_near(const Point& point);

private:
    const Level& level_;
    std::optional<WallTree> walls_;
};

/// The spacing of the samples from which a mesh was baked or generated, in mesh units; 0 if it was not.
double cell_size_of(const Document& document);

} // namespace navcheck
