#pragma once

#include "convex.hpp"
#include "work.hpp"

#include <functional>

namespace navcheck::compare {

/// Cuts polygons into convex parts, each of which is inside one cutter or outside them all.
class Carver {
public:
    /// The cutter is null for a part that is outside.
    using TakePart = std::function<void(Corners, const Cutter*)>;

    explicit Carver(Work& work) : work_(work) {}

    /// Where cutters overlap, any of them may get the part. `take` may not use this carver.
    void carve(Corners corners, std::span<const Cutter> cutters, const TakePart& take);

private:
    struct Part {
        Polygon polygon;
        /// The range of `near_` with the cutters that may reach it.
        std::size_t first = 0;
        std::size_t last = 0;
    };

    const Cutter* list_near(const Part& part, std::span<const Cutter> cutters);
    bool cut_once(const Part& part, std::span<const Cutter> cutters, const TakePart& take);

    Work& work_;
    std::vector<Part> waiting_;
    std::vector<std::uint32_t> near_;
};

} // namespace navcheck::compare
