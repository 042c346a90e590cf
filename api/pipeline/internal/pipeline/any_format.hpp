#pragma once

// Reading and writing with every format that this build has.

#include <navcheck/encoded.hpp>
#include <navcheck/import_options.hpp>
#include <navcheck/load.hpp>

namespace navcheck {

Result<Document> read_any_format(const Source& source, std::optional<Format> format, const ImportOptions& options);
/// `known_valid` is the view of the document's mesh, if there is one already.
Result<Encoded> encode_any_format(const Document& document, Format format, const ImportOptions& options,
                                  const HalfEdgeMesh& known_valid = {});
/// Why this build cannot write a format, if it cannot.
std::optional<Failure> why_unwritable(Format format);
Result<Document> import_any_polygons(Polygons&& polygons, const ImportOptions& options);
/// The other files that reading a file may open. None for a pipe, which could not be read again.
std::vector<std::filesystem::path> companions_of(const std::filesystem::path& path, std::optional<Format> format,
                                                 std::uint64_t max_size);

} // namespace navcheck
