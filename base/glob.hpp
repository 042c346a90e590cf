#pragma once

#include <string_view>

namespace navcheck {

/// Matches a relative path with `/` between its parts. `*`, `?` and `[a-z]` stay within one part, and `**` stands
/// for any number of parts. A pattern with no `/` is matched against the last part alone.
bool glob_matches(std::string_view pattern, std::string_view path);
/// The same wildcards in a name, where `/` is a character like any other.
bool name_matches(std::string_view pattern, std::string_view name);

} // namespace navcheck
