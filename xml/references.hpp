#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace navcheck {

/// Replaces character references and XML's five entities, and refuses any other use of `&`.
/// pugixml would end the value at `&#0;` and pass an unknown entity through.
std::string expand_references(std::string_view text, std::uint64_t offset);

} // namespace navcheck
