#pragma once

#include <navcheck/run.hpp>

namespace navcheck {

/// Says what has changed from one mesh to the next, as `navcheck diff` does: ground, surfaces, and routes for an agent
/// of `settings.radius`. Either may be of any format, and have errors.
///
/// The outcome is about the newer mesh. Its findings are of those `diff_rules` that are on, and each has an `area` and
/// its `ground`. It succeeds only if there is none. No baseline applies, and neither does `settings.task`.
Outcome diff(const Outcome& older, const Outcome& newer, const RunSettings& settings = {});
/// The same for two files, which may be missing.
Outcome diff_files(const std::filesystem::path& older, const std::filesystem::path& newer,
                   const RunSettings& settings = {});

} // namespace navcheck
