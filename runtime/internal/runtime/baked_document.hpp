#pragma once

#include <navcheck/document.hpp>
#include <navcheck/half_edge_mesh.hpp>

namespace navcheck {

bool starts_like_baked_file(std::string_view head);
/// `mesh` is the view of the document's own mesh.
std::string bake_document(const Document& document, const HalfEdgeMesh& mesh);
Document read_baked_document(const std::string& file);

} // namespace navcheck
