#pragma once

#include <navcheck/settings.hpp>

namespace navcheck {

/// A note for each option that was set, and can do nothing in this run.
std::vector<Message> idle_option_notes(const RunSettings& settings, const Document& document);

} // namespace navcheck
