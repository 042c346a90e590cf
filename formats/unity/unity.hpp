#pragma once

#include <navcheck/profile.hpp>

namespace navcheck::unity {

inline constexpr std::int32_t area_count = 32;

const EngineProfile& profile();

} // namespace navcheck::unity
