// Each tile is simplified alone, so two tiles cut their common border at different points. Both have the same nodes on
// it, though, so wherever two edges there run side by side at one height, they are the same ground.

#include "generate/height_check.hpp"
#include "generate/patch.hpp"

#include <map>

namespace navcheck::generate {
namespace {

class Seam {
public:
    Seam(Patch& patch, const Scenery& scenery, Axis axis) : patch_(patch), scenery_(scenery), axis_(axis) {}

    void add(HalfEdgeId edge) { sides_[position(edge) < position(next(edge)) ? 0 : 1].push_back(edge); }

    void sew() {
        for (std::size_t index = 0; index < sides_[0].size(); ++index) {
            const HalfEdgeId edge = sides_[0][index];
            HalfEdgeId partner;
            double least = std::max(most_drift(edge), scenery_.step);
            for (const HalfEdgeId other : sides_[1]) {
                const auto [low, high] = common_part(edge, other);
                if (low < high && !patch_.twin(other)) {
                    if (const double apart = std::abs(height(edge, (low + high) / 2) - height(other, (low + high) / 2));
                        apart < least) {
                        least = apart;
                        partner = other;
                    }
                }
            }
            if (partner) {
                const auto [low, high] = common_part(edge, partner);
                const std::array before{patch_.triangle(edge), patch_.triangle(partner)};
                const HalfEdgeId forwards = trim(edge, low, high, before[1]);
                patch_.glue(forwards, trim(partner, high, low, before[0]));
            }
        }
    }

private:
    /// Each side may have strayed this far from the other, in simplifying.
    [[nodiscard]] double most_drift(HalfEdgeId edge) const {
        return std::max(4.0, 2 * allowed_height_error(scenery_, patch_.source(edge)));
    }

    [[nodiscard]] double position(HalfEdgeId corner) const { return part(from_above(patch_.at(corner)), axis_); }

    [[nodiscard]] std::pair<double, double> common_part(HalfEdgeId forwards, HalfEdgeId backwards) const {
        return {std::max(position(forwards), position(next(backwards))),
                std::min(position(next(forwards)), position(backwards))};
    }

    [[nodiscard]] double height(HalfEdgeId edge, double where) const {
        const double share = (where - position(edge)) / (position(next(edge)) - position(edge));
        return patch_.at(edge).z + (double{patch_.at(next(edge)).z} - patch_.at(edge).z) * share;
    }

    /// Splits an edge's face at a corner of the other side. The edge then ends there; the rest of it is returned.
    HalfEdgeId split(HalfEdgeId edge, Vertex middle) {
        const double own = height(edge, part(from_above(middle), axis_));
        middle.z = std::abs(own - middle.z) <= most_drift(edge) ? middle.z : static_cast<float>(own);
        const auto [rest, far_side, divider] =
            half_edges(patch_.add({middle, patch_.at(next(edge)), patch_.at(previous(edge))}, patch_.source(edge)));
        patch_.glue(far_side, patch_.twin(next(edge)));
        patch_.glue(divider, next(edge));
        patch_.at(next(edge)) = middle;
        return rest;
    }

    /// The part of an edge between two positions, each of which is its own end or one of the other side's first edge.
    HalfEdgeId trim(HalfEdgeId edge, double from, double to, const Triangle& other) {
        if (position(edge) != from) {
            // The part before it waits for a partner of its own.
            add(std::exchange(edge, split(edge, other[1])));
        }
        if (position(next(edge)) != to) {
            add(split(edge, other[0]));
        }
        return edge;
    }

    Patch& patch_;
    const Scenery& scenery_;
    Axis axis_;
    /// The edges that run forwards, and those that run backwards.
    std::array<std::vector<HalfEdgeId>, 2> sides_;
};

} // namespace

void stitch(Patch& patch, const Scenery& scenery, std::int64_t tile_cells) {
    const auto tile_of = [&](double coordinate) { return tile_at(coordinate, scenery.cell, tile_cells); };
    // One axis at a time, since a split moves one other edge of its face, which is never parallel to it.
    for (const Axis axis : {x_axis, y_axis}) {
        std::map<std::pair<double, std::int64_t>, Seam> seams;
        for (const HalfEdgeId edge : patch.half_edge_ids()) {
            const Vec start = from_above(patch.at(edge));
            const Vec end = from_above(patch.at(next(edge)));
            const double line = part(start, other_axis(axis));
            if (!patch.twin(edge) && line == part(end, other_axis(axis)) &&
                line == grid_line(first_line_of_tile(tile_of(line), tile_cells), scenery.cell)) {
                const std::pair border{line, tile_of(std::min(part(start, axis), part(end, axis)))};
                seams.try_emplace(border, patch, scenery, axis).first->second.add(edge);
            }
        }
        for (auto& [border, seam] : seams) {
            seam.sew();
        }
    }
}

} // namespace navcheck::generate
