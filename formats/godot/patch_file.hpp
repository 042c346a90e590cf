#pragma once

#include "formats/patching/store_edits.hpp"

#include <string>

namespace navcheck::godot {

struct EditedResource {
    /// Its number in the file.
    std::uint32_t number;
    const patching::StoreEdits* edits;
};

/// The bytes of a text or binary file with other `vertices` and `polygons` in some of its resources, and nothing else
/// changed.
std::string patched_file(const std::string& bytes, std::span<const EditedResource> resources,
                         const patching::Editor& editor);

} // namespace navcheck::godot
