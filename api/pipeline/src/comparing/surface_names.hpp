#pragma once

#include <navcheck/document.hpp>

namespace navcheck {

/// An export's materials are numbered in order of first use, so a new order of its faces gives them other types. This
/// gives what the older mesh's types stand for among the newer one's, where that is not themselves.
std::map<std::int32_t, std::int64_t> renumbered_surfaces(const Document& older, const Document& newer);

/// The type of a face, with the name of its material if it has one.
std::string surface_text(const Document& document, FaceId face);

} // namespace navcheck
