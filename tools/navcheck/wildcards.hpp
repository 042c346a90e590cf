#pragma once

#include <string>
#include <vector>

namespace navcheck::tool {

/// Does what a shell does elsewhere and Windows leaves to each program: a path with `*` or `?` in any of its parts
/// becomes the paths that match, in order. One that matches nothing stays, to be reported as missing.
std::vector<std::string> with_wildcards_expanded(const std::vector<std::string>& paths);

} // namespace navcheck::tool
