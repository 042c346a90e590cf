#pragma once

#include "geometry/triangulate.hpp"

#include <functional>
#include <map>
#include <optional>

namespace navcheck {

/// Triangles that run counter-clockwise from above, and take in more points to follow a surface.
class HeightField {
public:
    enum class Outline : std::uint8_t { may_be_split, stays };

    /// A point within `near` of an edge counts as on it, and one within ten times that of a corner as that corner.
    HeightField(std::vector<Point> points, std::span<const CornerTriple> triangles, double near);

    /// Takes in up to `most` of the offers, until the rest are within `tolerance` of its height or lie outside it.
    /// Returns which it took. They are numbered in that order, after the points that it had.
    std::vector<std::size_t> follow(std::span<const Point> offers, double tolerance, std::size_t most, Outline outline);

    /// A point of a surface, and how badly a triangle misses it.
    struct Miss {
        double weight = 0;
        Point at;
    };
    using WorstMiss = std::function<std::optional<Miss>(const std::array<Point, 3>&)>;
    /// The same for a whole surface: takes in the worst miss until no triangle has one. False if that needs more than
    /// `most_triangles`.
    bool follow(const WorstMiss& worst_in, std::size_t most_triangles);

    [[nodiscard]] std::span<const Point> points() const { return points_; }
    [[nodiscard]] std::vector<CornerTriple> triangles() const;
    /// For an edge of one of those.
    [[nodiscard]] bool is_on_outline(std::uint32_t from, std::uint32_t to) const {
        return !apexes_.contains({to, from});
    }

private:
    using Edge = std::pair<std::uint32_t, std::uint32_t>;

    void add(const CornerTriple& triple);
    void remove(const CornerTriple& triple);
    [[nodiscard]] bool lies_on(const Edge& edge, const Point& at) const;
    [[nodiscard]] bool has_triangle(const CornerTriple& triple) const;
    [[nodiscard]] std::optional<CornerTriple> triangle_under(const Point& at, Outline outline) const;
    [[nodiscard]] double error_at(const Point& at, const CornerTriple& under) const;
    void insert(const Point& at, const CornerTriple& under);
    [[nodiscard]] bool wants_flip(const Edge& edge, std::uint32_t near, std::uint32_t far) const;

    std::vector<Point> points_;
    double near_;
    /// For each edge of each triangle, the third corner.
    std::map<Edge, std::uint32_t> apexes_;
};

} // namespace navcheck
