#pragma once

#include <navcheck/geometry.hpp>

#include <optional>
#include <span>
#include <vector>

namespace navcheck {

struct CommonArea {
    double area = 0;
    Point centre;
};

/// What two clockwise faces both cover from above, if they come within `level` of each other's height there.
std::optional<CommonArea> level_overlap(const Triangle& a, const Triangle& b, double level);

/// A convex hull from above, as its lower and upper chain, each from left to right.
class Hull {
public:
    Hull() = default;
    explicit Hull(std::vector<Vertex> points);
    Hull(const Hull& a, const Hull& b);

    /// True only if it shares no area with a clockwise face. Exact, and logarithmic in its size.
    [[nodiscard]] bool is_clear_of(const Triangle& face) const;

private:
    [[nodiscard]] std::span<const Vertex> lower() const { return std::span{chains_}.first(lower_size_); }
    [[nodiscard]] std::span<const Vertex> upper() const { return std::span{chains_}.subspan(lower_size_); }

    std::vector<Vertex> chains_;
    std::size_t lower_size_ = 0;
};

} // namespace navcheck
