#pragma once

#include "formats/format_row.hpp"

#include <navcheck/profile.hpp>

namespace navcheck {

const EngineProfile& polyanya_profile();

Encoded write_polyanya_file(const WriteJob& job);

} // namespace navcheck
