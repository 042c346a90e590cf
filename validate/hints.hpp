#pragma once

#include "validate/analysis.hpp"

namespace navcheck {

inline constexpr std::string_view wrong_up_axis_hint = "wrong-up-axis";
inline constexpr std::string_view solid_geometry_hint = "solid-geometry";

/// Names each cause that explains the findings of a whole mesh. `analysis` is null if no rule looked at the ground.
void add_hints(const Document& document, const detail::Analysis* analysis, Report& report);

/// Whether a hint's cause brings about the findings of a rule, so that they mean little until it is removed.
bool hint_explains(std::string_view hint, std::string_view rule);

} // namespace navcheck
