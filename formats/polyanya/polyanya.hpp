#pragma once

#include "formats/format_row.hpp"

#include <navcheck/profile.hpp>

namespace navcheck {

const EngineProfile& polyanya_profile();

Written write_polyanya_file(const WriteJob& job);

} // namespace navcheck
