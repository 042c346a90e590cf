#pragma once

#include "base/refusal.hpp"

#include <navcheck/navcheck.h>
#include <navcheck/run.hpp>

#include <deque>
#include <limits>

struct navcheck_options {
    navcheck::RunSettings settings{.task = navcheck::Task::load, .readable = navcheck::Readable::data};
    /// For reports, where by default the format decides.
    std::optional<std::size_t> max_findings{};
    bool colour = false;
    bool quiet = false;
    bool force = false;
    std::string error{};
    std::map<std::string, std::string> companions{};
};

struct navcheck_level {
    navcheck::Outcome outcome;
    /// Those that it was made with.
    navcheck::RunSettings settings;
    std::array<std::vector<navcheck_remark>, 5> lists;
    std::deque<std::vector<navcheck_subject>> related;
    std::vector<navcheck_route> routes;
    std::deque<std::vector<navcheck_leg>> legs;
    std::optional<navcheck_geometry> geometry;
};

namespace navcheck::c {

static_assert(sizeof(navcheck_vertex) == sizeof(Vertex) && sizeof(HalfEdgeId) == sizeof(std::uint32_t) &&
              sizeof(Point) == 3 * sizeof(double));

inline constexpr double no_number = std::numeric_limits<double>::quiet_NaN();
inline constexpr Point no_point{no_number, no_number, no_number};

const navcheck_options& or_defaults(const navcheck_options* options);
/// Makes all that points into the level's outcome.
void fill_in(navcheck_level& level);
/// It points into the answer, and into `legs`, which it fills.
navcheck_route route_of(const RouteAnswer& answer, std::vector<navcheck_leg>& legs);
/// The outcome with the mesh that may be handed out, if there is one. A level that was only checked has yet to get it.
Outcome loaded_outcome(const navcheck_level& level, std::optional<Format> to);

inline void require_given(bool given) {
    if (!given) {
        refuse(FailureKind::bad_value, "an argument is NULL, or is larger than its limit");
    }
}

inline navcheck_segment segment_of(const Point& from, const Point& to) {
    return {{from.x, from.y, from.z}, {to.x, to.y, to.z}};
}
inline Point point_at(const double* numbers) {
    return {numbers[0], numbers[1], numbers[2]};
}

template <class IdType>
const std::uint32_t* as_indices(std::span<const IdType> ids) {
    return ids.empty() ? nullptr : reinterpret_cast<const std::uint32_t*>(ids.data());
}

} // namespace navcheck::c
