#pragma once

#include <string_view>

namespace navcheck {

/// Refuses text that nests too deep or has too many vertices or faces, before a tree is built for it.
/// It judges nothing else: where the markup is not sound it stops, and leaves the error to the parser.
void refuse_past_limits(std::string_view text);

/// Refuses at the start tag that was left open, which is often far from where a parser notices.
void refuse_unclosed_element(std::string_view text);

} // namespace navcheck
