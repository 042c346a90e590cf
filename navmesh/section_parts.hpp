#pragma once

#include <navcheck/sections.hpp>

namespace navcheck {

/// The value of an attribute that is a 32-bit integer.
std::optional<std::int32_t> integer_attribute(const Element& element, std::string_view name);

/// The `mappingTo2D` section.
struct Mapping {
    explicit Mapping(const Document& document);

    struct Cell {
        ElementId element;
        std::vector<ElementId> edges;
        /// Empty unless every edge starts at a vertex that exists, and in range.
        std::vector<Vertex> outline;
    };
    std::vector<Cell> cells;
    /// It has `vert` elements of its own, so what its indices mean is not known.
    bool is_opaque = false;

    /// Empty when the cell does not exist or cannot be trusted.
    [[nodiscard]] std::span<const Vertex> outline(CellId cell) const;
};

/// The elements of one `offMeshConnections` section.
struct OffMeshSection {
    std::vector<ElementId> end_points;
    std::vector<ElementId> connections;
};
std::vector<OffMeshSection> off_mesh_sections(const ElementTree& tree);

/// Everything beside the vertices and faces: the sections of `mesh`, and unknown parts of `mesh3D`.
std::vector<ElementId> other_sections(const ElementTree& tree);

} // namespace navcheck
