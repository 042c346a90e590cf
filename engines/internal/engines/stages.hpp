#pragma once

// The stages of an import, for the pipeline to take one by one. They report bad input with refuse().

#include <navcheck/engines.hpp>
#include <navcheck/links.hpp>

#include "repair/reshape.hpp"

namespace navcheck {

/// A document that has polygons, and no ground yet.
Document read_polygons(const Source& source, Format format, const ImportOptions& options);
Document read_tile_polygons(std::span<const Source> sources, const ImportOptions& options);

/// The other files that reading a Godot file opens, or would if they were there.
std::vector<std::filesystem::path> godot_companions(const Source& source);

/// Has an engine other than PathEngine judge a document of any format. Where that changes how its polygons are joined,
/// the ground is left to be made again.
void judge_by(Engine engine, Document& document, const ImportOptions& options);

/// Cures what `neighbour-mismatch` and `edge-merge` report, as far as joining can, and leaves the ground to be made
/// again. No two polygons lose their way to each other.
std::vector<Change> mend_joins(Document& document);

[[nodiscard]] inline bool lacks_ground(const Document& document) {
    return document.polygons && document.mesh.face_count() == 0;
}
/// Gives a document a valid ground mesh from its polygons, and its links.
void make_ground(Document& document);

struct GodotFit {
    /// Nothing if the mesh is fit as it is.
    std::optional<Reshaped> reshaped;
    /// Their subjects are faces of the mesh that was given.
    std::vector<Change> changes;
    std::vector<Message> notes;
};

/// Changes a valid mesh as little as it can, so that Godot joins it as it is connected and reports no edge error.
GodotFit fit_for_godot(const Document& document, const Links& links, const ImportOptions& options);

} // namespace navcheck
