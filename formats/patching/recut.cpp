// Any triangulation of a closed outline whose triangles all face up covers just the ground that the outline goes round,
// however the old polygons inside it were folded. Of those, the one with the least area in space follows the ground
// best. It is found by dynamic programming over the stretches of the outline (G. Barequet and M. Sharir, "Filling Gaps
// in the Boundary of a Polyhedron", 1995). Old vertices inside are put back where the heights need them. Diagonals are
// then taken out wherever the two sides make one convex polygon (S. Hertel and K. Mehlhorn, "Fast Triangulation of
// Simple Polygons", 1983).

#include "formats/patching/steps.hpp"
#include "geometry/height_field.hpp"
#include "geometry/vectors.hpp"

namespace navcheck::patching {
namespace {

/// The time is cubic in this, and a longer outline has its ears cut instead.
constexpr std::size_t longest_searched = 96;

/// The sides that lead out of some pieces, in their order. It is empty unless those are one disc.
Piece rim_of(const Editor& editor, const Rewrite& inside) {
    const auto is_inner = [&](const Side& side) { return inside.contains(editor.across(side)); };
    std::vector<Side> outer;
    std::size_t corners = 0;
    for (const auto& [id, piece] : inside) {
        corners += piece.size();
        for (const Corner& corner : piece.ring) {
            if (const Side side{id, corner.seam}; !is_inner(side)) {
                outer.push_back(side);
            } else if (!run_opposite(ends_of(editor, side), ends_of(editor, {editor.across(side), side.seam}))) {
                return {};
            }
        }
    }
    if (inside.size() == 1 || outer.empty()) {
        return outer.empty() ? Piece{} : inside.begin()->second;
    }
    Piece rim{.source = inside.begin()->second.source};
    Side side = outer.front();
    do {
        if (is_inner(side)) {
            side.piece = editor.across(side);
        } else {
            rim.ring.push_back(inside.at(side.piece)[inside.at(side.piece).find(side.seam)]);
        }
        const Piece& piece = inside.at(side.piece);
        side.seam = piece[piece.find(side.seam) + 1].seam;
    } while (side != outer.front() && --corners > 0);
    return rim.size() == outer.size() ? rim : Piece{};
}

class Cutter {
public:
    Cutter(Editor& editor, const Piece& rim)
        : editor_(editor), rim_(rim), nodes_(rim), size_(static_cast<std::uint32_t>(rim.size())) {
        for (std::size_t k = 0; k < size_; ++k) {
            points_.push_back(editor.at(rim, k));
        }
    }

    /// Empty if no triangles will do.
    [[nodiscard]] std::vector<CornerTriple> triangles() const {
        if (size_ <= longest_searched) {
            return best_triangles();
        }
        std::vector<Point> flat = points_;
        std::ranges::for_each(flat, [](Point& at) { at.z = 0; });
        std::vector<CornerTriple> ears = triangulate(flat);
        return std::ranges::all_of(ears, [&](const CornerTriple& ear) { return is_sound(ear); })
                   ? ears
                   : std::vector<CornerTriple>{};
    }

    /// Takes in those corners of the old pieces that are off the triangles' height.
    void follow(const Rewrite& old, std::vector<CornerTriple>& triangles) {
        constexpr double tolerance = 2;
        constexpr std::size_t most_taken = 200;
        // Mirrored if need be, so that sound triangles run counter-clockwise.
        const auto seen = [&](const Point& at) { return Point{at.x, at.y * editor_.turn(rim_), at.z}; };
        std::vector<Point> offers;
        Piece corners{.source = rim_.source};
        for (const auto& [id, piece] : old) {
            for (std::size_t k = 0; k < piece.size(); ++k) {
                offers.push_back(seen(editor_.at(piece, k)));
                corners.ring.push_back(piece[k]);
            }
        }
        editor_.spend(offers.size() * triangles.size());
        std::vector<Point> points(points_.size());
        std::ranges::transform(points_, points.begin(), seen);
        HeightField field{std::move(points), triangles, 0.5};
        for (const std::size_t taken : field.follow(offers, tolerance, most_taken, HeightField::Outline::stays)) {
            nodes_.ring.push_back(corners[taken]);
            points_.push_back(editor_.at(corners, taken));
        }
        triangles = field.triangles();
    }

    [[nodiscard]] std::uint32_t vertex_of(std::uint32_t node) const { return nodes_[node].vertex; }

    /// Each as the numbers of its corners, of which those of the rim come first.
    [[nodiscard]] std::vector<std::vector<std::uint32_t>> merged(std::span<const CornerTriple> triangles,
                                                                 bool must_be_plane) const {
        // Larger polygons would save little, and each test of one takes time for all its corners.
        constexpr std::size_t most_merged = 64;
        std::vector<std::vector<std::uint32_t>> polygons;
        std::map<std::pair<std::uint32_t, std::uint32_t>, std::size_t> owners;
        const auto own = [&](std::size_t index) {
            const std::vector<std::uint32_t>& corners = polygons[index];
            for (std::size_t k = 0; k < corners.size(); ++k) {
                owners[{corners[k], corners[(k + 1) % corners.size()]}] = index;
            }
        };
        for (const CornerTriple& triple : triangles) {
            polygons.emplace_back(triple.begin(), triple.end());
            own(polygons.size() - 1);
        }
        for (const auto& [ends, index] : owners) {
            const auto other = owners.find({ends.second, ends.first});
            if (ends.first > ends.second || other == owners.end()) {
                continue;
            }
            std::vector<std::uint32_t> both = polygons[index];
            std::vector<std::uint32_t> beyond = polygons[other->second];
            std::ranges::rotate(both, std::ranges::find(both, ends.second));
            std::ranges::rotate(beyond, std::ranges::find(beyond, ends.first));
            both.insert(both.end(), beyond.begin() + 1, beyond.end() - 1);
            if (index != other->second && both.size() <= most_merged && is_sound(both) &&
                (!must_be_plane || is_plane(both))) {
                polygons[other->second].clear();
                polygons[index] = std::move(both);
                own(index);
            }
        }
        std::erase_if(polygons, [](const std::vector<std::uint32_t>& corners) { return corners.empty(); });
        return polygons;
    }

    [[nodiscard]] std::array<Point, 3> corners_of(const CornerTriple& triple) const {
        return {points_[triple[0]], points_[triple[1]], points_[triple[2]]};
    }

private:
    [[nodiscard]] bool is_sound(std::span<const std::uint32_t> corners) const {
        Piece piece{.source = rim_.source};
        std::ranges::transform(corners, std::back_inserter(piece.ring), [&](std::uint32_t k) { return nodes_[k]; });
        return editor_.shape(piece) == PolygonShape::sound;
    }

    [[nodiscard]] bool is_plane(std::span<const std::uint32_t> numbers) const {
        std::vector<Point> corners;
        std::ranges::transform(numbers, std::back_inserter(corners), [&](std::uint32_t k) { return points_[k]; });
        const Point normal = polygon_normal(corners);
        return std::ranges::all_of(corners, [&](const Point& at) {
            return std::abs(dot(at - corners[0], normal)) <= 0.1 * std::abs(normal.z);
        });
    }

    /// Its area, and a little for being thin, which decides on a level floor.
    [[nodiscard]] double cost_of(const CornerTriple& triple) const {
        const auto [a, b, c] = corners_of(triple);
        const Point normal = cross_product(b - a, c - a);
        if (editor_.turn(rim_) * normal.z <= 0 || !is_sound(triple)) {
            return INFINITY;
        }
        const double sides = dot(b - a, b - a) + dot(c - b, c - b) + dot(a - c, a - c);
        return length(normal) + 1e-6 * sides * sides / std::abs(normal.z);
    }

    [[nodiscard]] std::vector<CornerTriple> best_triangles() const {
        struct Stretch {
            double cost = 0;
            std::uint32_t apex = 0;
        };
        std::vector<Stretch> stretches(std::size_t{size_} * size_);
        const auto stretch = [&](std::uint32_t from, std::uint32_t to) -> Stretch& {
            return stretches[std::size_t{from} * size_ + to];
        };
        for (std::uint32_t span = 2; span < size_; ++span) {
            for (std::uint32_t from = 0, to = span; to < size_; ++from, ++to) {
                editor_.spend(span);
                Stretch best{INFINITY};
                for (std::uint32_t apex = from + 1; apex < to; ++apex) {
                    const double rest = stretch(from, apex).cost + stretch(apex, to).cost;
                    if (const double cost = rest < best.cost ? rest + cost_of({from, apex, to}) : rest;
                        cost < best.cost) {
                        best = {cost, apex};
                    }
                }
                stretch(from, to) = best;
            }
        }
        std::vector<CornerTriple> found;
        std::vector<std::array<std::uint32_t, 2>> waiting{{0, size_ - 1}};
        while (!waiting.empty() && std::isfinite(stretch(0, size_ - 1).cost)) {
            const auto [from, to] = waiting.back();
            waiting.pop_back();
            if (const std::uint32_t apex = stretch(from, to).apex; to - from > 1) {
                found.push_back({from, apex, to});
                waiting.insert(waiting.end(), {{from, apex}, {apex, to}});
            }
        }
        return found;
    }

    Editor& editor_;
    const Piece& rim_;
    /// The corners of the rim, and then any inside it.
    Piece nodes_;
    std::uint32_t size_;
    std::vector<Point> points_;
};

Point middle_of(const Editor& editor, const Piece& piece) {
    Point sum;
    for (std::size_t k = 0; k < piece.size(); ++k) {
        sum = sum + editor.at(piece, k);
    }
    return sum * (1 / static_cast<double>(piece.size()));
}

/// How far the corners and middles of the old pieces lie from the new triangles.
double drift_of(const Editor& editor, const Rewrite& old, const Cutter& cutter,
                std::span<const CornerTriple> triangles) {
    double drift = 0;
    const auto measure = [&](const Point& at) {
        double least = INFINITY;
        for (const CornerTriple& triple : triangles) {
            least = std::min(least, length(nearest_on_triangle(cutter.corners_of(triple), at) - at));
        }
        drift = std::max(drift, least);
    };
    for (const auto& [id, piece] : old) {
        if (editor.shape(piece) != PolygonShape::sound) {
            continue;
        }
        measure(middle_of(editor, piece));
        for (std::size_t k = 0; k < piece.size(); ++k) {
            measure(editor.at(piece, k));
            measure(midpoint(editor.at(piece, k), editor.at(piece, k + 1)));
        }
    }
    return drift;
}

} // namespace

std::optional<Recut> recut(Editor& editor, std::span<const PolygonId> pieces) {
    Rewrite old;
    std::ranges::for_each(pieces, [&](PolygonId id) { editor.edit(old, id); });
    Piece rim = rim_of(editor, old);
    if (rim.size() < 3 || (rim.size() > longest_searched && pieces.size() > 2)) {
        return std::nullopt;
    }
    // The last piece is a sound one if any is, and the ground is mostly its.
    rim.source = old.at(pieces.back()).source;
    Cutter cutter{editor, rim};
    std::vector<CornerTriple> triangles = cutter.triangles();
    if (triangles.empty()) {
        return std::nullopt;
    }
    if (pieces.size() > 2 && rim.size() <= longest_searched) {
        cutter.follow(old, triangles);
    }
    Recut done{{}, pieces.size() == 1 ? 0 : drift_of(editor, old, cutter, triangles)};
    std::set<PolygonId> sources;
    for (const auto& [id, piece] : old) {
        sources.insert(piece.source);
        sources.insert(piece.merged.begin(), piece.merged.end());
        done.rewrite[id] = {.source = piece.source};
    }
    std::map<std::pair<std::uint32_t, std::uint32_t>, SeamId> diagonals;
    auto slot = old.begin();
    // Where detail meshes give the heights, the corners need not lie in a plane.
    for (const std::vector<std::uint32_t>& corners : cutter.merged(triangles, editor.mesh.detail.ranges.empty())) {
        Piece made{.source = rim.source, .merged = {sources.begin(), sources.end()}};
        for (std::size_t k = 0; k < corners.size(); ++k) {
            const std::uint32_t from = corners[k];
            const std::uint32_t to = corners[(k + 1) % corners.size()];
            made.ring.push_back(
                from < rim.size() && (from + 1) % rim.size() == to
                    ? rim[from]
                    : Corner{cutter.vertex_of(from),
                             diagonals.try_emplace(std::minmax(from, to), editor.new_seam()).first->second});
        }
        done.rewrite[slot != old.end() ? slot++->first : editor.new_piece(done.rewrite)] = std::move(made);
    }
    return done;
}

} // namespace navcheck::patching
