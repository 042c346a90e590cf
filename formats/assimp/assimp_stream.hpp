#pragma once

// What navcheck-assimp writes. Numbers are 32 bits and reals 64, in the machine's own order. A text or a list starts
// with its length.
//
//     the greeting, as text
//     why the file was refused, or no text; nothing more follows a reason
//     a list of Assimp's complaints
//     a list of materials, each a name
//     a list of meshes, each a name, a material, 1 if it has bones or morph targets, a list of vertices of three reals,
//         and a list of faces, each a list of vertex numbers
//     a list of nodes, parents first, each a name, its parent, its axes and origin as twelve reals, a list of meshes,
//         and FBX's InheritType, or 3 if it names none.
//         The first is the root, whose transform takes the file's units and axes to metres with y up

#include <string_view>

namespace navcheck {

inline constexpr std::string_view assimp_greeting = "navcheck-assimp 2";

/// Assimp leaves out an object of an FBX that it cannot parse, and only complains.
inline bool tells_of_loss(std::string_view complaint) {
    return complaint.find("FBX-Parser") != std::string_view::npos ||
           complaint.find("FBX-DOM") != std::string_view::npos;
}

} // namespace navcheck
