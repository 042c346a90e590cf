#pragma once

#include <navcheck/run.hpp>

namespace navcheck {

// Nothing is handed over before it has been read back and judged. These functions add what they find to the outcome,
// and give nothing if it then no longer passes. They refuse what cannot be written at all.

/// `extension` is the output's, or empty if that has no name.
std::optional<Encoded> encode_and_judge(Outcome& outcome, Format format, const std::filesystem::path& extension,
                                        const RunSettings& settings, bool force);

/// As `save_outcome`. A dry run does all but write.
std::optional<Encoded> save_and_judge(Outcome& outcome, const std::filesystem::path& path, const RunSettings& settings,
                                      const SaveOptions& options, bool is_dry_run = false);

/// Whether the outcome is that of a repair of an engine's own file, which may have needed no change.
bool is_patched(const Outcome& outcome);

} // namespace navcheck
