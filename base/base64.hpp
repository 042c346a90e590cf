#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace navcheck {

/// Nothing if the text has a character that does not belong.
std::optional<std::string> decode_base64(std::string_view text);

} // namespace navcheck
