#pragma once

#include <navcheck/document.hpp>

namespace navcheck {

/// Places each part of a ground mesh at its polygon, and leaves the lines to the document's present map.
/// `polygons` has the polygon of each face.
std::shared_ptr<const SourceMap> make_polygon_source_map(const Document& document, const GroundMesh& ground,
                                                         std::vector<std::uint32_t> polygons);

} // namespace navcheck
