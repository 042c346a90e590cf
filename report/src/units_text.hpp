#pragma once

#include <navcheck/outcome.hpp>

namespace navcheck {

std::string position_text(const ShownUnits& shown, const Point& at);
std::string area_text(const ShownUnits& shown, double area);

/// One of the library's own sentences, with each position and area in it spelt in other units.
std::string in_units(const ShownUnits& shown, std::string_view text);
/// The same for all sentences of an outcome, in its own `units`.
Outcome in_units(Outcome outcome);

} // namespace navcheck
