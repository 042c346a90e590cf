// As repair/short_edges.cpp does for faces. A wall, a step and a border between areas or flags are *lines*. A vertex on
// one may only slide along it, and each piece carries how far its ground has moved, so that small moves cannot add up.

#include "formats/patching/piece_tree.hpp"
#include "formats/patching/steps.hpp"

namespace navcheck::patching {
namespace {

class SideCollapser {
public:
    SideCollapser(Editor& editor, double least, PatchLog& log)
        : editor_(editor), mesh_(editor.mesh), least_(least), log_(log), tree_(editor) {}

    void run() {
        for (bool has_collapsed = true; has_collapsed && editor_.may_go_on();) {
            std::vector<std::pair<double, Side>> offers;
            for (const PolygonId id : tree_.pieces()) {
                const Piece piece = editor_.piece(id);
                for (std::size_t k = 0; k < piece.size(); ++k) {
                    if (const double size = length_from_above(editor_.at(piece, k + 1) - editor_.at(piece, k));
                        size < least_) {
                        offers.push_back({size, {id, piece[k].seam}});
                    }
                }
            }
            std::ranges::sort(offers);
            has_collapsed = false;
            for (const auto& [size, side] : offers) {
                has_collapsed = try_collapse(side) || has_collapsed;
            }
        }
    }

private:
    struct Drift {
        double across = 0;
        double height = 0;
    };

    [[nodiscard]] bool is_line(const Side& side) const {
        const PolygonId other = editor_.across(side);
        if (!other) {
            return true;
        }
        const auto kind = [&](PolygonId id) {
            const std::uint32_t source = editor_.piece(id).source.index();
            return mesh_.areas.empty() ? 0U : unsigned{mesh_.areas[source]} << 16U | mesh_.flags[source];
        };
        const auto own = ends_of(editor_, side);
        const auto far = ends_of(editor_, {other, side.seam});
        return kind(other) != kind(side.piece) ||
               (editor_.storage.has_steps &&
                std::max(std::abs(own[0].z - far[1].z), std::abs(own[1].z - far[0].z)) > 0.01);
    }

    /// The far ends of the lines at a fan, other than the side that goes.
    [[nodiscard]] std::vector<Point> other_lines(const Fan& fan, SeamId going) const {
        std::map<SeamId, Point> ends;
        for (const Side& corner : fan.corners) {
            const Piece piece = editor_.piece(corner.piece);
            const std::size_t k = piece.find(corner.seam) + piece.size();
            for (const auto& [side, far] : {std::pair{k, k + 1}, std::pair{k - 1, k - 1}}) {
                if (piece[side].seam != going && is_line({corner.piece, piece[side].seam})) {
                    ends[piece[side].seam] = editor_.at(piece, far);
                }
            }
        }
        std::vector<Point> found;
        std::ranges::transform(ends, std::back_inserter(found), [](const auto& entry) { return entry.second; });
        return found;
    }

    /// Nothing if that end may not go.
    [[nodiscard]] std::optional<Drift> drift_of(const Side& side, bool is_backwards) const {
        const Fan fan = fan_at(editor_, is_backwards ? side_after(editor_, side) : side);
        const auto ends = ends_of(editor_, side);
        const Point& from = ends[is_backwards ? 1 : 0];
        const Point& to = ends[is_backwards ? 0 : 1];
        const std::vector<Point> lines = other_lines(fan, side.seam);
        if (lines.size() != (is_line(side) ? 1 : 0)) {
            return std::nullopt;
        }
        Drift drift;
        for (const Side& corner : fan.corners) {
            const auto known = drifts_.find(corner.piece);
            const Drift before = known == drifts_.end() ? Drift{} : known->second;
            // The piece tilts by as much as the new corner lies off its plane.
            const double off = std::abs(height_over(editor_.outline(editor_.piece(corner.piece)), to) -
                                        ends_of(editor_, corner)[0].z - (to.z - from.z));
            drift = {std::max(drift.across, before.across),
                     std::max(drift.height, before.height + (std::isfinite(off) ? off : 0))};
        }
        if (!lines.empty()) {
            drift.across += std::sqrt(squared_distance(from_above(from), from_above(to), from_above(lines[0])));
            // Collapsing a side of a three-sided hole would fill it.
            const std::vector<Point> beyond =
                other_lines(fan_at(editor_, is_backwards ? side : side_after(editor_, side)), side.seam);
            if (std::ranges::find(beyond, lines[0]) != beyond.end()) {
                return std::nullopt;
            }
        }
        return drift.across <= least_ / 2 && drift.height <= least_ / 5 ? std::optional{drift} : std::nullopt;
    }

    /// Whether a piece would come to cover more of any other than it does.
    [[nodiscard]] bool makes_overlap(const Rewrite& rewrite) const {
        bool is_found = false;
        for (const auto& [id, piece] : rewrite) {
            const std::vector<Point> before = editor_.outline(editor_.piece(id));
            const std::vector<Point> after = piece.size() == 0 ? before : editor_.outline(piece);
            // The tree has the pieces as they were, and no corner has gone farther than the last side that was
            // collapsed.
            tree_.search(after, 2 * least_, least_, [&](PolygonId other) {
                if (!is_found && editor_.is_live(other) && !rewrite.contains(other)) {
                    const std::vector<Point> outline = editor_.outline(editor_.piece(other));
                    is_found = std::abs(polygon_area(common_part(after, outline))) >
                               std::abs(polygon_area(common_part(before, outline))) + 1e-3;
                }
            });
        }
        return is_found;
    }

    bool try_collapse(const Side& side) {
        const Piece piece = editor_.piece(side.piece);
        if (piece.find(side.seam) == piece.size()) {
            return false;
        }
        const auto [start, end] = ends_of(editor_, side);
        const double size = length_from_above(end - start);
        std::vector<std::pair<Drift, bool>> ways;
        for (const bool is_backwards : {false, true}) {
            if (const std::optional<Drift> drift = size < least_ ? drift_of(side, is_backwards) : std::nullopt) {
                ways.emplace_back(*drift, is_backwards);
            }
        }
        std::ranges::stable_sort(ways, {}, [](const auto& way) { return way.first.across + way.first.height; });
        for (const auto& [drift, is_backwards] : ways) {
            const Rewrite rewrite = collapse(editor_, side, is_backwards);
            const auto is_lost_tip = [&](const auto& entry) {
                const Piece before = editor_.piece(entry.first);
                return entry.second.size() == 0 && std::ranges::none_of(before.ring, [&](const Corner& corner) {
                           return corner.seam != side.seam && editor_.across({entry.first, corner.seam});
                       });
            };
            if (std::ranges::any_of(rewrite, is_lost_tip) || makes_overlap(rewrite) ||
                !editor_.try_apply(rewrite, Demand::no_new_fault)) {
                continue;
            }
            for (const auto& entry : rewrite) {
                drifts_[entry.first] = drift;
            }
            log_.change("collapse-edge", piece.source,
                        "collapsed an edge of {} that was {} long, which moved the ground by at most {}",
                        log_.name(piece.source), Length{size}, Length{std::max(drift.across, drift.height)});
            return true;
        }
        return false;
    }

    Editor& editor_;
    const PolygonMesh& mesh_;
    double least_;
    PatchLog& log_;
    PieceTree tree_;
    std::unordered_map<PolygonId, Drift> drifts_;
};

} // namespace

void collapse_short_sides(Editor& editor, double least, PatchLog& log) {
    SideCollapser{editor, least, log}.run();
}

} // namespace navcheck::patching
