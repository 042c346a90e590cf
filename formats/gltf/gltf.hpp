#pragma once

#include "formats/exports/level_export.hpp"

#include <navcheck/profile.hpp>

namespace navcheck {

LevelExport read_gltf_level(const ReaderInput& input);
/// The buffers that a glTF names, as it spells them.
std::vector<std::string> gltf_buffer_names(std::string_view content);

/// Writes as OBJ is written, but always with y up: a node for each object and a primitive for each material or, for the
/// web loaders, one in all.
Written write_gltf_file(const WriteJob& job);

/// The loaders that take the first primitive of a glTF as it is stored.
const EngineProfile& web_profile();
/// Names what the import absorbed and those loaders do not. Empty if there is nothing.
Message advice_on_web_loaders(const Document& file);

} // namespace navcheck
