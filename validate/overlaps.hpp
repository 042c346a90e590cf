#pragma once

#include "validate/overlap_geometry.hpp"

#include <navcheck/geometry.hpp>

#include <functional>
#include <vector>

namespace navcheck {

namespace detail {
class Analysis;
} // namespace detail

/// Two sound faces that cover common area and are level somewhere in it.
struct Overlap {
    FaceId face;
    FaceId earlier;
    CommonArea common;
};

/// What the rule `overlap` reports.
struct Overlaps {
    std::vector<Overlap> found;
    bool complete = true;
};

enum class OverlapPartners : std::uint8_t { one, all };

/// Visits each face with one, or each, of the earlier faces that it overlaps. False if it stopped at the limit of work.
bool find_overlaps(const detail::Analysis& analysis, OverlapPartners partners,
                   const std::function<void(const Overlap&)>& visit);

} // namespace navcheck
