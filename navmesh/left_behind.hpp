#pragma once

#include <navcheck/document.hpp>

namespace navcheck {

/// A number that was held as the nearest 32-bit value would be written as another number.
void refuse_oversized_numbers(const Document& document);

/// Notes on the comments and other markup that no writer keeps.
std::vector<Message> markup_left_behind(const Document& document);

/// The same, and on all that a format of faces and surface types has no place for, other than links and markers.
std::vector<Message> all_but_geometry_left_behind(const Document& document, std::string_view format,
                                                  bool keeps_user_data = false);

/// The same for a format that has no surface types either.
std::vector<Message> all_but_shape_left_behind(const Document& document, std::string_view format);

} // namespace navcheck
