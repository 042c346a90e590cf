#pragma once

#include "floors.hpp"

#include <navcheck/document.hpp>

#include <string>

namespace navcheck::fuzz {

/// Solid geometry whose floors and routes are known: a row of platforms over a yard, at any angle, with a step, a
/// crack, a door, a wall, stairs, a ramp or a bridge between each and the next.
struct Course {
    /// A point of a floor that is over two cells from any step, or else one that is inside a solid.
    struct Sample {
        Point at;
        std::int32_t type = 0;
        bool is_floor = true;
    };
    struct Leg {
        std::string kind;
        Point from;
        Point to;
        /// 0 if there is no way.
        double width = 0;
    };

    Polygons polygons;
    ImportOptions options;
    std::vector<Sample> samples;
    std::vector<Leg> legs;
};

Course make_course(const Pick& pick, int legs);

/// Generates its ground. Returns the promise that was broken, or "".
std::string broken_generation_promise(const Course& course);

} // namespace navcheck::fuzz
