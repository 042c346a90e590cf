#pragma once

#include <navcheck/source.hpp>

namespace navcheck {

/// Refuses, by name and with what to do, what no reader here can take: an empty or compressed file, a Git LFS pointer,
/// or a format of another program.
void refuse_foreign_formats(const Source& source);

/// That format has no magic number: 80 free bytes, a count, and 50 bytes for each triangle.
bool has_size_of_binary_stl(std::string_view head, std::uint64_t size);

} // namespace navcheck
