#pragma once

#include <navcheck/settings.hpp>

namespace navcheck {

/// A note for each option that was set, and can do nothing in this run.
std::vector<Message> idle_option_notes(const RunSettings& settings, const Document& document);

/// Adds those that apply to any other repair, but not to a patch of a file in this format.
void note_idle_in_a_patch(std::vector<Message>& notes, const RunSettings& settings, Format format);

} // namespace navcheck
