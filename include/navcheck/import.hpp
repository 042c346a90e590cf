#pragma once

#include <navcheck/document.hpp>
#include <navcheck/result.hpp>
#include <navcheck/source.hpp>

namespace navcheck {

/// Makes a ground mesh, valid or not, from the caller's arrays. Pass it to `load`, `validate` or `repair`.
Result<Document> import_polygons(Polygons polygons, const ImportOptions& options = {});

/// The same from a level export: OBJ, glTF, FBX, Collada, STL, a Lua mesh, a face list, MilkShape or .omesh. A glTF
/// buffer or a shape file is one of the source's companions, or is read from below its folder. FBX, Collada and STL run
/// the program navcheck-assimp.
Result<Document> import_level(const Source& source, Format format, const ImportOptions& options = {});

} // namespace navcheck
