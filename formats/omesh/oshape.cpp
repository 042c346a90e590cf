#include "formats/omesh/oshape.hpp"
#include "formats/exports/line_scanner.hpp"

#include <algorithm>

namespace navcheck {
namespace {

class OshapeReader {
public:
    explicit OshapeReader(std::string_view text) : lines_(text, "#") {}

    std::vector<Region2D> read() {
        while (lines_.next_line() && lines_.peek() != "morph") {
            const std::string_view keyword = lines_.word();
            if (keyword == "fill") {
                end_region();
            } else if (keyword == "stroke") {
                is_stroke_ = true;
            } else if (keyword == "contour" || keyword == "hole" || keyword == "mask") {
                read_ring(keyword);
            } else if (keyword == "v") {
                lines_.fail(FailureKind::structure,
                            "this point belongs to no contour; is the count before it too small?");
            }
        }
        end_region();
        return std::move(solid_);
    }

private:
    struct Ring {
        std::vector<Point> points;
        std::uint64_t offset = 0;
        bool is_hole = false;
    };

    void read_ring(std::string_view keyword) {
        // Bridging holes takes quadratic time.
        constexpr std::size_t most_points = 8192;
        Ring ring{{}, lines_.line_offset(), keyword == "hole"};
        const std::size_t count = lines_.count("the number of points");
        points_ += count;
        if (points_ > most_points) {
            lines_.fail(FailureKind::limit, "a shape file may have at most {} points", most_points);
        }
        for (std::size_t index = 0; index < count; ++index) {
            lines_.require_line("a point");
            if (lines_.word() != "v") {
                lines_.fail(FailureKind::structure, "point {} of {} should stand here, as v x y", index + 1, count);
            }
            const Point at{lines_.number("x"), lines_.number("y")};
            if (std::max(std::abs(at.x), std::abs(at.y)) > 1e15) {
                lines_.fail(FailureKind::bad_value, "the point is too far out");
            }
            ring.points.push_back(at);
        }
        if (keyword != "mask") {
            rings_.push_back(std::move(ring));
        }
    }

    static void orient(Ring& ring) {
        std::vector<Point>& points = ring.points;
        points.erase(std::unique(points.begin(), points.end()), points.end());
        if (points.size() > 1 && points.front() == points.back()) {
            points.pop_back();
        }
        const double area = polygon_normal(points).z;
        if (area == 0) {
            refuse_at(ring.offset, FailureKind::bad_value, "this outline has no area");
        }
        if ((area < 0) != ring.is_hole) {
            std::ranges::reverse(points);
        }
    }

    void end_region() {
        for (auto ring = rings_.begin(); ring != rings_.end() && !is_stroke_;) {
            const std::uint64_t offset = ring->offset;
            if (ring->is_hole) {
                refuse_at(offset, FailureKind::structure, "this hole comes before any contour");
            }
            orient(*ring);
            Region2D& region = solid_.emplace_back(Region2D{ring->points});
            for (++ring; ring != rings_.end() && ring->is_hole; ++ring) {
                orient(*ring);
                region.holes.push_back(ring->points);
            }
            region.bridged = bridge_holes(region.outline, region.holes);
            if (region.bridged.empty()) {
                refuse_at(offset, FailureKind::bad_value, "a hole does not lie inside this contour");
            }
        }
        rings_.clear();
        is_stroke_ = false;
    }

    LineScanner lines_;
    std::vector<Ring> rings_;
    bool is_stroke_ = false;
    std::size_t points_ = 0;
    std::vector<Region2D> solid_;
};

} // namespace

std::vector<Region2D> read_oshape(std::string_view text) {
    return OshapeReader{text}.read();
}

} // namespace navcheck
