#pragma once

#include <navcheck/document.hpp>
#include <navcheck/polygon_mesh.hpp>

namespace navcheck {

enum class Units : std::uint8_t {
    mesh,
    /// The file's own numbers and axes; for FBX and Collada, metres with y up.
    source,
    /// The same with z up, as Blender shows them after its own import.
    blender,
};

/// How one file's positions and areas are printed. Lengths and the numbers in JSON stay in mesh units.
struct ShownUnits {
    Units units = Units::mesh;
    /// From the file's coordinates to mesh units.
    Placement placement{};

    /// Both take mesh units.
    [[nodiscard]] Point position(const Point& at) const;
    [[nodiscard]] double area(double in_mesh_units) const;
};

/// For a document that was read with a placement.
ShownUnits shown_units(Units units, const Document& document, const PlacementOptions& placement);

} // namespace navcheck
