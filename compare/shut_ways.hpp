#pragma once

#include "compare/one_way.hpp"

namespace navcheck::compare {

/// Two places of the newer mesh that the older may have had a short way between.
struct ShutWay {
    std::array<GroundPoint, 2> ends;
    /// Ways over one stretch of lost ground have the same number, and its area.
    std::optional<std::uint32_t> stretch{};
    double lost_area = 0;
};

/// The ways over lost ground, and through edges that are no longer connected. The arguments are those of
/// `find_detours`.
std::vector<ShutWay> find_shut_ways(const OneWay& sides, std::span<const PlateId> new_equals,
                                    std::span<const Piece> lost);

} // namespace navcheck::compare
