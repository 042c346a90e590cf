#pragma once

#include <navcheck/source.hpp>

namespace navcheck {

/// Refuses, by name and with what to do, what no reader here can take: an empty or compressed file, a Git LFS pointer,
/// or a format of another program.
void refuse_foreign_formats(const Source& source);

} // namespace navcheck
