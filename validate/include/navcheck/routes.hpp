#pragma once

// The routes that a team requires, and the answers that `run()` gives. Lengths are in mesh units, from above.

#include <navcheck/finding.hpp>
#include <navcheck/pathfinder.hpp>

namespace navcheck {

/// An end of a route: a name, or else coordinates.
struct RoutePlace {
    /// Of a marker in the file. Unless one has just this name, it is a glob.
    std::string name{};
    double x = 0;
    double y = 0;
    /// Without it, the floor nearest height 0 is meant.
    std::optional<double> z{};
    bool operator==(const RoutePlace&) const = default;
};

struct RequiredRoute {
    RoutePlace start{};
    RoutePlace goal{};
    /// By default that of the run, or else 0.
    std::optional<double> radius{};
    std::optional<double> max_length{};
    bool must_be_blocked = false;
    /// Where it was asked for, such as "navcheck.toml:12". May be empty.
    std::string origin{};
    bool operator==(const RequiredRoute&) const = default;
};

struct AnsweredEnd {
    /// Empty for coordinates.
    std::string name{};
    /// Where it stands or, if it is off the mesh, where it was given. Nothing for a name that matches nothing.
    std::optional<Point> at{};
    /// Why it is off the mesh, as a sentence. Empty if it is not.
    Message problem{};
    /// The face that it stands on, or the marker's element.
    Subject subject{};
    bool operator==(const AnsweredEnd&) const = default;
};

/// One for each start and goal that a required route names.
struct RouteAnswer {
    RequiredRoute asked{};
    AnsweredEnd start{};
    AnsweredEnd goal{};
    double radius = 0;
    RouteStatus status = RouteStatus::off_mesh;
    /// When open.
    double length = 0;
    std::vector<Point> points{};
    /// When open or too narrow, and a passage lies between: its width, and the two points on walls that set it.
    std::optional<double> width{};
    std::array<Point, 2> narrowest{};
    std::optional<RouteEnd> no_room_at{};
    /// When blocked: from the ground that the start reaches to the ground that reaches the goal.
    std::optional<Gap> gap{};
    /// A face at the gap, or at the narrowest place.
    FaceId face{};

    /// The rule that this answer breaks; empty when it is what was required.
    [[nodiscard]] std::string_view broken_rule() const;
    bool operator==(const RouteAnswer&) const = default;
};

/// The rules that hold a mesh to its routes. They always fail a run, and no baseline accepts them.
inline constexpr std::array<std::string_view, 4> route_rules{"off-mesh", "route-blocked", "route-too-long",
                                                             "route-open"};

} // namespace navcheck
