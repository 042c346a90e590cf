// Strips go by an opening (Serra, "Image analysis and mathematical morphology", 1982): a patch is shrunk by half of
// the width, and what is left of it grows back. It grows by the diagonal, within the patch, so that a square keeps its
// corners and its whole area.

#include "patches.hpp"

#include "base/disjoint_sets.hpp"
#include "carver.hpp"
#include "plates.hpp"
#include "seams.hpp"

#include <numeric>

namespace navcheck::compare {

/// The ground within a margin of some segments or polygons.
class Halos {
public:
    Halos(std::vector<Corners> shapes, double margin, double max_step, Work& work)
        : shapes_(std::move(shapes)), margin_(margin), height_(max_step + margin), work_(work), carver_(work),
          boxes_(boxes_of(shapes_)), tree_(boxes_) {}

    [[nodiscard]] double margin() const { return margin_; }

    void carve(Corners corners, const Carver::TakePart& take) {
        const double reach = 1.1 * margin_;
        const Box extent = box_round(corners).grown({reach, reach, height_ + 1});
        near_.clear();
        search_near(tree_, corners, extent, reach, work_, [&](std::uint32_t index) {
            if (boxes_[index].touches(extent)) {
                near_.push_back(index);
            }
        });
        // Where the margin spans many small pieces, the nearest shape mostly settles it.
        if (constexpr std::size_t many = 16; near_.size() > many) {
            const Box own = box_round(corners);
            const std::uint32_t nearest = std::ranges::min(
                near_, {}, [&](std::uint32_t index) { return length_from_above(space_between(boxes_[index], own)); });
            const Cutter cutter = halo_round(shapes_[nearest], margin_, height_);
            if (std::ranges::equal(common_part(corners, cutter), corners)) {
                take(corners, &cutter);
                return;
            }
        }
        cutters_.clear();
        std::ranges::transform(near_, std::back_inserter(cutters_),
                               [&](std::uint32_t index) { return halo_round(shapes_[index], margin_, height_); });
        carver_.carve(corners, cutters_, take);
    }

private:
    static std::vector<Box> boxes_of(std::span<const Corners> shapes) {
        std::vector<Box> boxes(shapes.size());
        std::ranges::transform(shapes, boxes.begin(), box_round);
        return boxes;
    }

    std::vector<Corners> shapes_;
    double margin_;
    double height_;
    Work& work_;
    Carver carver_;
    std::vector<Box> boxes_;
    BoxTree tree_;
    std::vector<std::uint32_t> near_;
    std::vector<Cutter> cutters_;
};

namespace {

double area_of(std::span<const Piece> pieces) {
    return std::accumulate(pieces.begin(), pieces.end(), 0.0,
                           [](double sum, const Piece& piece) { return sum + polygon_area(piece.corners); });
}

/// A strip of just the width is not narrower than it.
double radius_for(double width) {
    return std::max(width / 2 - 10 * hairline, 10 * hairline);
}

bool is_too_small(std::span<const Piece> pieces, double radius) {
    return area_of(pieces) < std::numbers::pi * radius * radius;
}

Point centre_of_area(std::span<const Piece> pieces) {
    const Point origin = pieces[0].corners[0];
    Point moment;
    for (const Piece& piece : pieces) {
        for (std::size_t k = 2; k < piece.corners.size(); ++k) {
            const Facet facet{piece.corners[0], piece.corners[k - 1], piece.corners[k]};
            moment = moment + (mean_of(facet) - origin) * polygon_area(facet);
        }
    }
    return origin + moment * (1 / std::max(area_of(pieces), on_plane));
}

} // namespace

Patch measured(std::vector<Piece> pieces) {
    const Point centre = centre_of_area(pieces);
    const Piece& nearest = *std::ranges::min_element(
        pieces, {}, [&](const Piece& piece) { return length(nearest_in(piece.corners, centre) - centre); });
    Patch patch{{}, area_of(pieces), nearest_in(nearest.corners, centre), nearest.face, nearest.other};
    patch.pieces = std::move(pieces);
    return patch;
}

/// The first pieces are the marked ones.
std::vector<Patcher::Group> Patcher::connected(std::vector<Piece> pieces, std::size_t marked) {
    DisjointSets sets{pieces.size()};
    std::vector<Seam> outline;
    for_each_seam(pieces, max_step_, work_, [&](const Seam& seam) {
        if (seam.beyond) {
            sets.unite(seam.piece.index(), seam.beyond.index());
        } else {
            outline.push_back(seam);
        }
    });
    std::vector<Group> groups;
    std::vector<std::size_t> group_of(pieces.size());
    for (std::uint32_t index = 0; index < pieces.size(); ++index) {
        if (sets.is_root(index)) {
            groups.push_back({{}, {}, index < marked});
        }
        group_of[index] = sets.is_root(index) ? groups.size() - 1 : group_of[sets.find(index)];
        groups[group_of[index]].pieces.push_back(std::move(pieces[index]));
    }
    for (const Seam& seam : outline) {
        groups[group_of[seam.piece.index()]].outline.push_back(seam.ends);
    }
    return groups;
}

/// The pieces are connected.
void Patcher::add_trimmed(std::vector<Piece> pieces, Halos& borders, std::vector<Patch>& patches) {
    std::vector<Piece> core;
    std::vector<Piece> rim;
    for (const Piece& piece : pieces) {
        borders.carve(piece.corners, [&](Corners part, const Cutter* border) {
            (border == nullptr ? core : rim).push_back(piece_of(part, piece.face, piece.other));
        });
    }
    if (area_of(core) < hairline * hairline) {
        return;
    }
    std::vector<Corners> shapes;
    std::ranges::transform(core, std::back_inserter(shapes), [](const Piece& piece) { return Corners{piece.corners}; });
    Halos regrown{std::move(shapes), borders.margin() * std::numbers::sqrt2 + hairline, max_step_, work_};
    std::vector<Piece> kept;
    bool is_trimmed = false;
    for (const Piece& piece : rim) {
        regrown.carve(piece.corners, [&](Corners part, const Cutter* near_core) {
            if (near_core != nullptr) {
                kept.push_back(piece_of(part, piece.face, piece.other));
            }
            is_trimmed = is_trimmed || near_core == nullptr;
        });
    }
    if (!is_trimmed) {
        patches.push_back(measured(std::move(pieces)));
        return;
    }
    const std::size_t core_count = core.size();
    std::ranges::move(kept, std::back_inserter(core));
    for (Group& group : connected(std::move(core), core_count)) {
        if (group.has_marked_piece && !is_too_small(group.pieces, 10 * hairline)) {
            patches.push_back(measured(std::move(group.pieces)));
        }
    }
}

std::vector<Patch> Patcher::wider_than(double width, std::vector<Piece> pieces) {
    std::vector<Patch> patches;
    for (Group& group : connected(std::move(pieces))) {
        if (!is_too_small(group.pieces, radius_for(width))) {
            Halos outline{{group.outline.begin(), group.outline.end()}, radius_for(width), max_step_, work_};
            add_trimmed(std::move(group.pieces), outline, patches);
        }
    }
    return patches;
}

std::vector<Patch> Patcher::away_from(std::span<const Border> borders, double margin, std::vector<Piece> pieces) {
    Halos halos{{borders.begin(), borders.end()}, margin, max_step_, work_};
    std::vector<Patch> patches;
    for (Group& group : connected(std::move(pieces))) {
        add_trimmed(std::move(group.pieces), halos, patches);
    }
    return patches;
}

bool Patcher::holds_disc(double width, std::vector<Piece> pieces) {
    bool has_core = false;
    for (const Group& group : connected(std::move(pieces))) {
        Halos outline{{group.outline.begin(), group.outline.end()}, radius_for(width), max_step_, work_};
        for (auto piece = group.pieces.begin(); !has_core && piece != group.pieces.end(); ++piece) {
            outline.carve(piece->corners,
                          [&](Corners /*part*/, const Cutter* border) { has_core = has_core || border == nullptr; });
        }
    }
    return has_core;
}

} // namespace navcheck::compare
