#pragma once

// The files of Detour, Godot, Polyanya and Unity. <navcheck/detour.hpp> writes Detour's.

#include <navcheck/document.hpp>
#include <navcheck/result.hpp>
#include <navcheck/source.hpp>

namespace navcheck {

/// A document with the file's own `polygons`, and a ground mesh that is connected where the engine connects them. For
/// the engine's verdict, validate it with `RuleSet{*document.polygons->engine}`. Of the options, `placement` applies
/// and, for Godot, `objects` and `engine`. Other files are read only from a Godot project's folder or, without one, the
/// source's.
Result<Document> import_engine_file(const Source& source, Format format, const ImportOptions& options = {});

/// The same for Detour files that together are one map, such as the `.mmtile` files of a continent.
Result<Document> import_detour_tiles(std::span<const Source> sources, const ImportOptions& options = {});

/// A `.tres` of a valid mesh, on which Godot reports no edge error. For a document from Godot it keeps the bake
/// settings and, if one region was read, that region's own space.
Result<Encoded> write_godot(const Document& document, const ImportOptions& options = {});

/// Version 2 of Polyanya's format, from a valid mesh. It has no heights, so floors over one another are refused.
Result<Encoded> write_polyanya(const Document& document, const PlacementOptions& placement = {});

} // namespace navcheck
