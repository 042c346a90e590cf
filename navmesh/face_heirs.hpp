#pragma once

#include <navcheck/mesh.hpp>

#include <optional>

namespace navcheck {

/// Finds a point again on a valid mesh whose faces each came from a numbered source, such as a polygon.
class FaceHeirs {
public:
    /// `sources` has a number below `source_count` for each face. The mesh and its links must outlive this.
    FaceHeirs(const GroundMesh& mesh, const Links& links, std::span<const std::uint32_t> sources,
              std::size_t source_count);

    [[nodiscard]] std::span<const FaceId> of(std::uint32_t source) const {
        return std::span{faces_}.subspan(firsts_[source], firsts_[source + 1] - firsts_[source]);
    }
    /// The nearest point from above that is just inside one of the faces, or a neighbour of theirs. There must be one.
    [[nodiscard]] std::pair<FaceId, Point> nearest(std::span<const FaceId> faces, const Point& point) const;

private:
    const GroundMesh& mesh_;
    const Links& links_;
    std::vector<FaceId> faces_;
    std::vector<std::uint32_t> firsts_;
};

} // namespace navcheck
