#pragma once

#include "geometry/vectors.hpp"

#include <navcheck/document.hpp>

#include <boost/qvm/quat.hpp>
#include <boost/qvm/quat_operations.hpp>
#include <boost/qvm/quat_vec_operations.hpp>
#include <boost/qvm/vec.hpp>

namespace navcheck::unity {

using Rotation = boost::qvm::quat<double>;

/// Unity's four numbers are floats, so they are made to have a length of 1. All zeros count as no turn.
inline Rotation rotation_of(double x, double y, double z, double w) {
    const Rotation given{{w, x, y, z}};
    const double size = mag(given);
    return size == 0 ? Rotation{{1, 0, 0, 0}} : given / size;
}

inline Pose pose_of(const Rotation& rotation, const Point& origin) {
    // A quarter turn in floats is a hair off, and would show as -0 or 1e-17 in every position.
    const auto exact = [](double value) {
        return std::abs(value - std::round(value)) < 3e-7 ? std::round(value) + 0.0 : value;
    };
    const auto axis = [&](double x, double y, double z) {
        const auto turned = rotation * boost::qvm::vec<double, 3>{{x, y, z}};
        return Point{turned.a[0], turned.a[1], turned.a[2]};
    };
    Pose pose{axis(1, 0, 0), axis(0, 1, 0), axis(0, 0, 1), origin};
    for (Point* const part : {&pose.x, &pose.y, &pose.z}) {
        // A small turn leaves its cosine next to 1, and that must not be rounded alone.
        if (const Point whole{exact(part->x), exact(part->y), exact(part->z)};
            std::abs(whole.x) + std::abs(whole.y) + std::abs(whole.z) == 1) {
            *part = whole;
        }
    }
    return pose;
}

inline bool is_sound(const Pose& pose) {
    return is_finite(pose.x + pose.y + pose.z + pose.origin);
}

} // namespace navcheck::unity
