// Strips go by an opening (Serra, "Image analysis and mathematical morphology", 1982): a patch is shrunk by half of
// the width, and what is left of it grows back. It grows twice as far, within the patch, which so keeps every corner of
// 60 degrees or more.

#include "compare/patches.hpp"
#include "base/disjoint_sets.hpp"
#include "compare/convex.hpp"
#include "compare/overlay.hpp"
#include "compare/seams.hpp"
#include "compare/work.hpp"

#include <numeric>

namespace navcheck::compare {

/// The ground within a margin of some segments or polygons.
class Halos {
public:
    Halos(std::vector<Corners> shapes, double max_step, Work& work)
        : shapes_(std::move(shapes)), max_step_(max_step), work_(work), carver_(work.spender()),
          tree_(boxes_of(shapes_), [&](std::uint32_t index) { return shapes_[index]; }) {}

    /// Adds to `within` what lies within the margin, and returns the rest.
    std::vector<Piece> take_within(double margin, std::span<const Piece> pieces, std::vector<Piece>& within) {
        std::vector<Piece> rest;
        for (const Piece& piece : pieces) {
            carve(piece.corners, margin, [&](Corners part, const Cutter* halo) {
                (halo != nullptr ? within : rest).push_back(piece_of(part, piece.face, piece.other));
            });
        }
        return rest;
    }

private:
    void carve(Corners corners, double margin, const Carver::TakePart& take) {
        const double reach = 1.1 * margin;
        const double height = max_step_ + margin;
        const Box extent = box_round(corners).grown({reach, reach, height + 1});
        // Where the margin spans many small pieces, as at the hub of a fan, one shape mostly settles it.
        constexpr std::size_t many = 16;
        const auto is_settled_by = [&](std::uint32_t index) {
            const Cutter cutter = halo_round(shapes_[index], margin, height);
            const bool holds_all = std::ranges::equal(common_part(corners, cutter), corners);
            if (holds_all) {
                take(corners, &cutter);
            }
            return holds_all;
        };
        const auto distance_to = [&, own = box_round(corners)](std::uint32_t index) {
            return length_from_above(space_between(tree_.box(index), own));
        };
        near_.clear();
        const auto gather = [&](std::uint32_t index) {
            near_.push_back(index);
            return near_.size() % many == 0 && is_settled_by(index);
        };
        if (search_near(tree_, corners, extent, reach, work_, gather) ||
            (near_.size() > many && is_settled_by(std::ranges::min(near_, {}, distance_to)))) {
            return;
        }
        cutters_.clear();
        std::ranges::transform(near_, std::back_inserter(cutters_),
                               [&](std::uint32_t index) { return halo_round(shapes_[index], margin, height); });
        carver_.carve(corners, cutters_, take);
    }

    static std::vector<Box> boxes_of(std::span<const Corners> shapes) {
        std::vector<Box> boxes(shapes.size());
        std::ranges::transform(shapes, boxes.begin(), box_round);
        return boxes;
    }

    std::vector<Corners> shapes_;
    double max_step_;
    Work& work_;
    Carver carver_;
    ShapeTree tree_;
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
            groups.push_back({{}, {}, {}, index < marked});
        }
        group_of[index] = sets.is_root(index) ? groups.size() - 1 : group_of[sets.find(index)];
        groups[group_of[index]].pieces.push_back(std::move(pieces[index]));
    }
    for (const Seam& seam : outline) {
        Group& group = groups[group_of[seam.piece.index()]];
        group.outline.push_back(seam.ends);
        group.outline_faces.push_back(pieces[seam.piece.index()].face);
    }
    return groups;
}

/// The pieces are connected.
std::vector<Piece> Patcher::add_trimmed(std::vector<Piece> pieces, Halos& borders, double margin,
                                        std::vector<Patch>& patches) {
    // Only the band of the core next to the rim has to grow back. Its pieces are small, however long the faces are.
    std::vector<Piece> near;
    std::vector<Piece> core = borders.take_within(1.5 * margin, pieces, near);
    std::vector<Piece> rim;
    const std::vector<Piece> band = borders.take_within(margin, near, rim);
    if (core.empty() && band.empty()) {
        return pieces;
    }
    std::vector<Corners> shapes;
    std::ranges::transform(band, std::back_inserter(shapes), [](const Piece& piece) { return Corners{piece.corners}; });
    core.insert(core.end(), band.begin(), band.end());
    const std::size_t core_count = core.size();
    std::vector<Piece> strips = Halos{std::move(shapes), max_step_, work_}.take_within(2 * margin, rim, core);
    std::vector<Group> groups = strips.empty() ? std::vector<Group>{} : connected(std::move(core), core_count);
    std::erase_if(groups, [](const Group& group) {
        return !group.has_marked_piece || is_too_small(group.pieces, 10 * hairline);
    });
    // The tip of a sharp corner is no strip.
    if (strips.empty() || (groups.size() == 1 && area_of(strips) < 0.002 * area_of(pieces))) {
        patches.push_back(measured(std::move(pieces)));
        return {};
    }
    std::ranges::transform(groups, std::back_inserter(patches),
                           [](Group& group) { return measured(std::move(group.pieces)); });
    return strips;
}

std::vector<Piece> Patcher::add_wide(Group group, double width, std::vector<Patch>& patches) {
    if (is_too_small(group.pieces, radius_for(width))) {
        return std::move(group.pieces);
    }
    Halos outline{{group.outline.begin(), group.outline.end()}, max_step_, work_};
    return add_trimmed(std::move(group.pieces), outline, radius_for(width), patches);
}

std::vector<Patch> Patcher::without_margins(double width, std::vector<Piece> pieces, const IsWall& is_wall) {
    std::vector<Patch> patches;
    for (Group& group : connected(std::move(pieces))) {
        std::vector<Border> borders;
        for (std::size_t index = 0; index < group.outline.size(); ++index) {
            if (!is_wall(group.outline_faces[index], group.outline[index])) {
                borders.push_back(group.outline[index]);
            }
        }
        std::vector<Patch> wide;
        const std::vector<Piece> strips = add_wide(std::move(group), width, wide);
        std::vector<Piece> kept;
        if (!is_too_small(strips, radius_for(width))) {
            Halos halos{{borders.begin(), borders.end()}, max_step_, work_};
            std::vector<Patch> jutting;
            std::ranges::for_each(connected(strips),
                                  [&](Group& strip) { add_trimmed(std::move(strip.pieces), halos, width, jutting); });
            for (Patch& patch : jutting) {
                if (!is_too_small(patch.pieces, radius_for(width))) {
                    std::ranges::move(patch.pieces, std::back_inserter(kept));
                }
            }
        }
        if (kept.empty()) {
            std::ranges::move(wide, std::back_inserter(patches));
            continue;
        }
        std::ranges::for_each(wide, [&](Patch& patch) { std::ranges::move(patch.pieces, std::back_inserter(kept)); });
        std::ranges::transform(connected(std::move(kept)), std::back_inserter(patches),
                               [](Group& whole) { return measured(std::move(whole.pieces)); });
    }
    return patches;
}

std::vector<Patch> Patcher::wider_than(double width, std::vector<Piece> pieces) {
    std::vector<Patch> patches;
    for (Group& group : connected(std::move(pieces))) {
        add_wide(std::move(group), width, patches);
    }
    return patches;
}

std::vector<Patch> Patcher::away_from(std::span<const Border> borders, double margin, std::vector<Piece> pieces) {
    Halos halos{{borders.begin(), borders.end()}, max_step_, work_};
    std::vector<Patch> patches;
    for (Group& group : connected(std::move(pieces))) {
        add_trimmed(std::move(group.pieces), halos, margin, patches);
    }
    return patches;
}

std::vector<Piece> Patcher::take_broad(double width, std::vector<Piece>& pieces) {
    std::vector<Piece> broad;
    for (Group& group : connected(std::exchange(pieces, {}))) {
        double outline = 0;
        std::ranges::for_each(group.outline,
                              [&](const Border& line) { outline += length_from_above(line[1] - line[0]); });
        // Strips lie within half the width of the outline, so they are a twentieth of it at the very most.
        std::ranges::move(group.pieces,
                          std::back_inserter(area_of(group.pieces) > 10 * width * outline ? broad : pieces));
    }
    return broad;
}

bool Patcher::holds_disc(double width, std::vector<Piece> pieces) {
    return std::ranges::any_of(connected(std::move(pieces)), [&](const Group& group) {
        Halos outline{{group.outline.begin(), group.outline.end()}, max_step_, work_};
        std::vector<Piece> rim;
        return std::ranges::any_of(group.pieces, [&](const Piece& piece) {
            return !outline.take_within(radius_for(width), {&piece, 1}, rim).empty();
        });
    });
}

} // namespace navcheck::compare
