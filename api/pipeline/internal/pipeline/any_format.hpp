#pragma once

// Reading and writing with every format that this build has. It serves the command and the C interface.

#include "pipeline/mesh_options.hpp"

namespace navcheck {

Result<Document> read_any_format(const Source& source, std::optional<Format> format, const ImportOptions& options);
/// The other files that reading a source may open.
std::vector<std::filesystem::path> companions_of(const Source& source, std::optional<Format> format);
Result<Encoded> encode_any_format(const Document& document, Format format, const ImportOptions& options);
Result<Document> import_any_polygons(Polygons&& polygons, const ImportOptions& options);

} // namespace navcheck
