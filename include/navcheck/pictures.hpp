#pragma once

#include <navcheck/outcome.hpp>

// Each draws an outcome's mesh, valid or not, with its findings. It fails for an outcome that has no mesh.
namespace navcheck {

/// A still picture from above.
Result<std::string> draw_svg(const Outcome& outcome);
/// One page, which needs no other file, on which to pan, zoom and pick faces.
Result<std::string> draw_html(const Outcome& outcome);
/// A GLB, or glTF as text, to lay over the level in an editor: a named marker for each finding, the faces that they are
/// about, and the routes. It is in the source's own space. It needs a build with NAVCHECK_WITH_IMPORTERS.
Result<std::string> draw_gltf(const Outcome& outcome, bool as_text = false);

} // namespace navcheck
