// What one convex polygon leaves of another is a few convex parts, one beyond each of its sides. They start as pieces
// that are connected to nothing, and joining then connects them to each other, to the old neighbours and to the upper
// polygon.

#include "formats/patching/piece_tree.hpp"
#include "formats/patching/steps.hpp"
#include "navmesh/polygon_geometry.hpp"

namespace navcheck::patching {
namespace {

using Outline = std::vector<Point>;

double perimeter_of(std::span<const Point> outline) {
    double sum = 0;
    for (std::size_t k = 0; k < outline.size(); ++k) {
        sum += length_from_above(outline[(k + 1) % outline.size()] - outline[k]);
    }
    return sum;
}

/// What is on average no wider than half the gap is a crack, which joining closes.
bool is_wide(std::span<const Point> outline, double gap) {
    return outline.size() >= 3 && std::abs(polygon_area(outline)) > std::max(gap, 0.02) * perimeter_of(outline) / 4;
}

Outline without_repeats(Outline outline) {
    const auto is_same = [](const Point& a, const Point& b) { return length_from_above(a - b) < 0.01; };
    outline.erase(std::unique(outline.begin(), outline.end(), is_same), outline.end());
    if (outline.size() > 1 && is_same(outline.front(), outline.back())) {
        outline.pop_back();
    }
    return outline;
}

class OverlapCutter {
public:
    OverlapCutter(Editor& editor, const JoinTolerance& tolerance, PatchLog& log)
        : editor_(editor), tolerance_(tolerance), log_(log), islands_(polygon_islands(editor.mesh)),
          areas_(editor.mesh.states.size()) {
        for (const PolygonId polygon : editor.mesh.polygon_ids()) {
            areas_[islands_.find(polygon.index())] +=
                editor.mesh.is_ground(polygon) ? std::abs(signed_area(editor.mesh, polygon)) : 0;
        }
    }

    void run() {
        const PieceTree tree{editor_};
        // All are planned on the pieces as they were, so that the order does not matter.
        std::vector<std::pair<PolygonId, std::vector<Outline>>> plans;
        for (const PolygonId id : tree.pieces()) {
            const Piece lower = editor_.piece(id);
            const Outline whole = editor_.outline(lower);
            std::vector<Outline> parts{whole};
            PolygonId first_over;
            tree.search(whole, 0, tolerance_.level, [&](PolygonId other) {
                if (const Outline cutter = other == id ? Outline{} : part_to_cut(lower, id, other); !cutter.empty()) {
                    first_over = first_over ? first_over : editor_.piece(other).source;
                    parts = parts_outside(std::move(parts), cutter);
                }
            });
            if (first_over && editor_.may_go_on()) {
                log_.change("merge-overlap", lower.source, "{} {}, where {} lies over it",
                            parts.empty() ? "dropped" : "cut back", log_.name(lower.source), log_.name(first_over));
                plans.emplace_back(id, std::move(parts));
            }
        }
        std::ranges::for_each(plans, [&](const auto& plan) { replace(plan.first, plan.second); });
    }

private:
    /// Where another piece is level with this one and is to stay. The upper does and, at one height, the smaller floor.
    Outline part_to_cut(const Piece& lower, PolygonId id, PolygonId other) {
        const Piece upper = editor_.piece(other);
        const Outline over = editor_.outline(upper);
        Outline common = common_part(editor_.outline(lower), over);
        if (!is_wide(common, tolerance_.gap) || !are_one_ground(editor_, lower, upper) ||
            (layers_of(editor_.mesh, lower.source) & layers_of(editor_.mesh, upper.source)) == 0 ||
            std::max(editor_.shape(lower), editor_.shape(upper)) != PolygonShape::sound) {
            return {};
        }
        const auto rise = [&](const Point& at) { return height_over(over, at) - at.z; };
        const auto rank = [&](const Piece& piece, PolygonId number) {
            return std::pair{-areas_[islands_.find(piece.source.index())], number};
        };
        if (std::ranges::all_of(common, [&](const Point& at) { return std::abs(rise(at)) <= 0.01; })) {
            return rank(upper, other) > rank(lower, id) ? without_repeats(std::move(common)) : Outline{};
        }
        common = part_where(common, [&](const Point& at) { return -rise(at); });
        common = part_where(common, [&](const Point& at) { return rise(at) - tolerance_.level; });
        return is_wide(common, tolerance_.gap) ? without_repeats(std::move(common)) : Outline{};
    }

    [[nodiscard]] std::vector<Outline> parts_outside(std::vector<Outline> parts, const Outline& cutter) const {
        std::vector<Outline> left;
        for (Outline& part : parts) {
            editor_.spend(part.size() * cutter.size());
            if (!is_wide(common_part(part, cutter), 0)) {
                left.push_back(std::move(part));
                continue;
            }
            for (std::size_t k = 0; k < cutter.size(); ++k) {
                const Point& from = cutter[k];
                const Point& to = cutter[(k + 1) % cutter.size()];
                if (Outline beyond = without_repeats(clip_to_right_of(part, to, from));
                    is_wide(beyond, tolerance_.gap)) {
                    left.push_back(std::move(beyond));
                }
                part = clip_to_right_of(part, from, to);
            }
        }
        return left;
    }

    void replace(PolygonId id, std::span<const Outline> parts) {
        const Piece whole = editor_.piece(id);
        Rewrite rewrite{{id, {.source = whole.source}}};
        for (Outline part : parts) {
            if (editor_.turn(whole) > 0) {
                std::ranges::reverse(part);
            }
            Piece made{.source = whole.source, .merged = whole.merged};
            for (std::size_t k = 0; k < part.size(); ++k) {
                made.ring.push_back(corner_for(whole, part[k], part[(k + 1) % part.size()]));
            }
            rewrite[rewrite.at(id).size() == 0 ? id : editor_.new_piece(rewrite)] = std::move(made);
        }
        editor_.apply(rewrite);
    }

    /// It keeps the vertex and the border of the piece that it lies on, if it does.
    Corner corner_for(const Piece& whole, const Point& from, const Point& to) {
        Corner corner{UINT32_MAX, editor_.new_seam()};
        for (std::size_t k = 0; k < whole.size(); ++k) {
            const auto is_on_side = [&](const Point& at) {
                return squared_distance(from_above(at), from_above(editor_.at(whole, k)),
                                        from_above(editor_.at(whole, k + 1))) < 1e-6;
            };
            corner.vertex = editor_.at(whole, k) == from ? whole[k].vertex : corner.vertex;
            if (is_on_side(from) && is_on_side(to)) {
                corner.source = whole[k].source;
                corner.is_border = whole[k].is_border;
            }
        }
        corner.vertex = corner.vertex != UINT32_MAX ? corner.vertex : editor_.add_vertex(whole, from);
        return corner;
    }

    Editor& editor_;
    const JoinTolerance& tolerance_;
    PatchLog& log_;
    DisjointSets islands_;
    /// For the first polygon of each island.
    std::vector<double> areas_;
};

} // namespace

void cut_back_overlaps(Editor& editor, const JoinTolerance& tolerance, PatchLog& log) {
    OverlapCutter{editor, tolerance, log}.run();
}

} // namespace navcheck::patching
