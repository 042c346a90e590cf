#pragma once

#include <navcheck/document.hpp>

namespace navcheck::detail {

/// Where obstacles have cut the ground. A hole is cut ground that hangs together, so that all its banks would be
/// connected without them.
struct Holes {
    /// A place from which an agent would get into a hole. Its points are in mesh units.
    struct Bank {
        std::uint32_t hole = 0;
        /// Its number among those of the polygons.
        std::uint32_t obstacle = 0;
        /// Well inside the ground that is left.
        Point inside{};
        /// On the rim of the hole.
        Point at{};
    };
    std::vector<Bank> banks;
    std::uint32_t count = 0;
};

} // namespace navcheck::detail
