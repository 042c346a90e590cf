#pragma once

#include "formats/engines.hpp"
#include "formats/godot/origin.hpp"

#include <map>

namespace navcheck::godot {

/// The resource that a document is written as, and the map that will load it.
class Target {
public:
    /// A resource that is made from one region is in that region's own space. A scene is always in the world's.
    enum class Kind : std::uint8_t { resource, scene };

    Target(const Document& document, const ImportOptions& options, Kind kind = Kind::resource);

    [[nodiscard]] const Origin& origin() const { return origin_; }
    [[nodiscard]] const Placement& placement() const { return placement_; }
    [[nodiscard]] const Transform& own_space() const { return own_space_; }
    [[nodiscard]] const Grid& grid() const { return grid_; }
    [[nodiscard]] bool is_2d() const { return origin_.settings.is_2d; }
    [[nodiscard]] bool is_mirrored() const { return placement_.mirror; }
    [[nodiscard]] double scale() const { return placement_.scale; }

    /// As the resource holds it. A vertex that is where the source had one keeps that one's floats, and so its keys.
    [[nodiscard]] Vector stored(const Vertex& vertex) const;
    /// Its key where the region stands, and in the resource by itself.
    [[nodiscard]] std::array<PointKey, 2> keys(const Vertex& vertex) const;

private:
    struct Original {
        Vector stored;
        Point in_mesh;
    };

    void drop_originals_that_fold(const GroundMesh& mesh);

    Placement placement_;
    Origin origin_;
    Transform own_space_;
    Grid grid_;
    std::map<std::tuple<std::int32_t, std::int32_t, float>, Original> originals_;
};

/// As `fit_to_grid`.
EngineFit fit_to_target(const Level& level, const Target& target);

} // namespace navcheck::godot
