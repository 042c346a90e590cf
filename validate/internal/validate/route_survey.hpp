#pragma once

#include "base/say.hpp"

#include <navcheck/routes.hpp>

#include <map>

namespace navcheck {

/// What walking a mesh found, for the rules to report. Its faces are those of the mesh that the rules judge.
struct RouteSurvey {
    std::vector<RouteAnswer> answers;
    /// A start that has no goal, and is off the mesh.
    std::optional<AnsweredEnd> lost_start;
    /// Why the routes could not be walked at all. Empty if they could, or if there are none.
    Message why_not_walked;

    /// The radius for which shut places were looked for, if they were.
    std::optional<double> radius;
    ShutPlaces shut;
    /// A face of the island from which they were.
    FaceId home;

    /// What comparing the mesh with an older one, or with its level, found. By rule, and each with an area.
    using Compared = std::map<std::string_view, std::vector<Remark>>;
    Compared compared;
};

bool is_route_rule(std::string_view rule);

/// `from "Spawn" to (10, 20, 0)`, with the radius if there is one.
Message route_name(const RouteAnswer& answer);
/// What became of it, as the rest of a sentence: "is open, 608 long".
Message route_verdict(const RouteAnswer& answer);
/// Where its gap or its narrowest place is. May be empty.
Message route_detail(const RouteAnswer& answer);

} // namespace navcheck
