#pragma once

#include <navcheck/document.hpp>
#include <navcheck/source.hpp>

namespace navcheck {

/// Refuses a mesh that is not valid.
std::string bake_document(const Document& document);
Document read_baked_document(const Source& source);

} // namespace navcheck
