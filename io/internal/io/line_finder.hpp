#pragma once

#include <navcheck/finding.hpp>
#include <navcheck/source.hpp>

#include <vector>

namespace navcheck {

/// Adds line, column and excerpt to each place that has an offset, in one pass over UTF-8 text.
/// If the file has changed or gone since it was read, places keep only their offsets.
void find_lines(const Source& text, std::vector<Place*> places);

} // namespace navcheck
