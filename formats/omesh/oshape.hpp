#pragma once

#include "formats/omesh/solid.hpp"

#include <string_view>

namespace navcheck {

/// The solid regions of an .oshape file, in order. A refusal's offset counts in this text.
std::vector<Region2D> read_oshape(std::string_view text);

} // namespace navcheck
