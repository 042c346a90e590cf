#pragma once

#include <navcheck/outcome.hpp>

namespace navcheck {

std::string position_text(const ShownUnits& shown, const Point& at);
std::string area_text(const ShownUnits& shown, double area);

/// A message with its positions and areas spelt in the shown units.
std::string in_units(const ShownUnits& shown, const Message& message);
/// The same for all sentences of an outcome, in its own `units`.
Outcome in_units(Outcome outcome);

} // namespace navcheck
