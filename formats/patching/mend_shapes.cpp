// Each polygon that is flat, concave or faces down gets the mildest cure that works. One that nothing depends on goes.
// Else it is cut anew with as few neighbours as will do, which moves no vertex. Else one of its vertices moves just far
// enough, which is how an upright riser becomes a narrow ramp.

#include "formats/patching/piece_tree.hpp"
#include "formats/patching/steps.hpp"
#include "geometry/vectors.hpp"

#include <numbers>

namespace navcheck::patching {
namespace {

/// How far ground may move, in mesh units, before other cures are tried first.
constexpr double slight_drift = 2;

class ShapeMender {
public:
    ShapeMender(Editor& editor, double step, PatchLog& log)
        : editor_(editor), mesh_(editor.mesh), step_(step), log_(log) {}

    void run() {
        std::vector<PolygonId> waiting = faulty_pieces();
        // Each cure is tried everywhere before a rougher one is tried anywhere, since one mend may open the way for the
        // next.
        for (const auto cure : {&ShapeMender::mend_gently, &ShapeMender::mend_roughly, &ShapeMender::mend_rim}) {
            for (bool has_mended = true; has_mended && editor_.may_go_on();) {
                has_mended = false;
                for (const PolygonId id : waiting) {
                    has_mended = (is_faulty(id) && mend(id, cure)) || has_mended;
                }
                std::erase_if(waiting, [&](PolygonId id) { return !is_faulty(id); });
            }
        }
    }

private:
    using Cure = bool (ShapeMender::*)(PolygonId);

    [[nodiscard]] bool is_faulty(PolygonId id) const {
        return editor_.is_live(id) && editor_.shape(editor_.piece(id)) != PolygonShape::sound;
    }

    [[nodiscard]] std::vector<PolygonId> faulty_pieces() const {
        std::set<PolygonId> found;
        PolygonOutline outline;
        for (const Store& store : editor_.storage.stores) {
            for (const auto& [group, upward] : editor_.views(store)) {
                for (const PolygonId polygon : mesh_.polygons_of(group)) {
                    if (mesh_.is_ground(polygon) && outline.of(mesh_, polygon).shape(upward) != PolygonShape::sound) {
                        found.insert(editor_.piece_for(polygon));
                    }
                }
            }
        }
        for (const auto& [id, piece] : editor_.changed()) {
            found.insert(id);
        }
        return {found.begin(), found.end()};
    }

    bool mend(PolygonId id, Cure cure) {
        const Piece before = editor_.piece(id);
        shape_ = editor_.shape(before);
        // What an earlier step has left to be cut up is a part of that step's change.
        is_logged_ = !editor_.changed().contains(id) || shape_ != PolygonShape::concave;
        source_ = before.source;
        return (this->*cure)(id);
    }

    void log_removal(double drift = 0) {
        const Message moved = drift > 0.01 ? say("; the ground beside it moved by at most {}", Length{drift}) : "";
        if (shape_ == PolygonShape::flat) {
            log_.change("remove-flat-face", source_, "removed {}, which has no area from above{}", log_.name(source_),
                        moved);
        } else if (shape_ == PolygonShape::facing_down) {
            log_.change("remove-fold", source_, "removed {}, which was folded over{}", log_.name(source_), moved);
        } else if (is_logged_) {
            log_.change("split-polygon", source_, "cut {} into convex polygons{}", log_.name(source_), moved);
        }
    }

    bool mend_gently(PolygonId id) {
        if (shape_ == PolygonShape::flat && (drop_if_one_sided(id) || close_up(id) || collapse_point(id))) {
            log_removal();
            return true;
        }
        return recut_within(id, slight_drift) || (shape_ != PolygonShape::concave && nudge(id, slight_drift));
    }

    bool mend_roughly(PolygonId id) {
        return recut_within(id, step_) || (shape_ == PolygonShape::facing_down && recut_fold(id)) || nudge(id, step_);
    }

    /// A fold that reaches the outline has no ground beyond it to be cut anew with.
    bool mend_rim(PolygonId id) {
        const Piece piece = editor_.piece(id);
        const auto twins = std::ranges::count_if(piece.ring, [&](const Corner& corner) {
            return bool{editor_.across({id, corner.seam})};
        });
        if (shape_ == PolygonShape::concave || static_cast<std::size_t>(twins) == piece.size()) {
            return false;
        }
        if (width_of(piece) <= step_ && drop(id)) {
            log_removal();
            return true;
        }
        // A wide flap is ground of its own, as it is for routes.
        if (twins <= 1 && shape_ == PolygonShape::facing_down &&
            editor_.try_apply({{id, reversed(piece)}}, Demand::fewer_faults)) {
            log_.change("reverse-face", source_, "reversed {}", log_.name(source_));
            return true;
        }
        return false;
    }

    [[nodiscard]] Vec heading(const Piece& piece, std::size_t k) const {
        return from_above(editor_.at(piece, k + 1) - editor_.at(piece, k));
    }

    [[nodiscard]] Vec longest_heading(const Piece& piece) const {
        Vec longest;
        for (std::size_t k = 0; k < piece.size(); ++k) {
            longest = std::max(longest, heading(piece, k),
                               [](const Vec& a, const Vec& b) { return squared(a) < squared(b); });
        }
        return longest;
    }

    [[nodiscard]] double width_of(const Piece& piece) const {
        const Vec way = longest_heading(piece);
        std::pair<double, double> range{0, 0};
        for (std::size_t k = 1; k < piece.size() && squared(way) != 0; ++k) {
            const double aside = leftward(way, from_above(editor_.at(piece, k) - editor_.at(piece, 0))) / norm(way);
            range = {std::min(range.first, aside), std::max(range.second, aside)};
        }
        return range.second - range.first;
    }

    bool drop(PolygonId id) {
        return std::ranges::none_of(editor_.piece(id).ring, &Corner::is_border) &&
               editor_.try_apply({{id, {.source = source_}}}, Demand::fewer_faults);
    }

    /// With all its neighbours on one side of its line, no way leads across it.
    bool drop_if_one_sided(PolygonId id) {
        const Piece piece = editor_.piece(id);
        const Vec way = longest_heading(piece);
        std::set<bool> sides;
        for (std::size_t k = 0; k < piece.size(); ++k) {
            if (editor_.across({id, piece[k].seam}) && squared(heading(piece, k)) != 0) {
                sides.insert(along(way, heading(piece, k)) > 0);
            }
        }
        return sides.size() < 2 && drop(id);
    }

    /// Its flags may be all that shuts a way, so it can go only into a neighbour that has the same.
    [[nodiscard]] bool has_same_flags(PolygonId source, PolygonId other) const {
        return mesh_.flags.empty() ||
               (other && mesh_.flags[source.index()] == mesh_.flags[editor_.piece(other).source.index()]);
    }

    /// For one that has just two sides with any length, which then have the same ends.
    bool close_up(PolygonId id) {
        const Piece piece = editor_.piece(id);
        std::vector<Corner> sides;
        for (std::size_t k = 0; k < piece.size(); ++k) {
            if (squared(heading(piece, k)) != 0) {
                sides.push_back(piece[k]);
            }
        }
        const auto is_alike = [&](const Corner& side) {
            return has_same_flags(source_, editor_.across({id, side.seam}));
        };
        if (sides.size() != 2 || std::ranges::none_of(sides, is_alike) ||
            std::ranges::all_of(sides, &Corner::is_border)) {
            return false;
        }
        Rewrite rewrite;
        remove_between(editor_, id, sides[0], sides[1], rewrite);
        return editor_.try_apply(rewrite, Demand::fewer_faults);
    }

    /// For one that has a corner twice.
    bool collapse_point(PolygonId id) {
        const Piece piece = editor_.piece(id);
        for (std::size_t k = 0; k < piece.size() && mesh_.flags.empty(); ++k) {
            if (editor_.at(piece, k) == editor_.at(piece, k + 1) &&
                editor_.try_apply(collapse(editor_, {id, piece[k].seam}, false), Demand::fewer_faults)) {
                return true;
            }
        }
        return false;
    }

    /// The neighbours that some pieces can be cut anew with. The first of those pieces is the faulty one.
    [[nodiscard]] std::vector<PolygonId> neighbours_of(std::span<const PolygonId> pieces) const {
        std::vector<PolygonId> found;
        // A faulty polygon that has no ground to speak of need not keep its area type.
        const bool keeps_area = pieces.size() > 1 || shape_ == PolygonShape::concave;
        const PolygonId model = editor_.piece(pieces.back()).source;
        for (const PolygonId id : pieces) {
            for (const Corner& corner : editor_.piece(id).ring) {
                const PolygonId other = editor_.across({id, corner.seam});
                if (other && std::ranges::find(pieces, other) == pieces.end() &&
                    std::ranges::find(found, other) == found.end() && has_same_flags(source_, other) &&
                    (!keeps_area || mesh_.areas.empty() ||
                     mesh_.areas[model.index()] == mesh_.areas[editor_.piece(other).source.index()])) {
                    found.push_back(other);
                }
            }
        }
        return found;
    }

    /// Tries every set of up to three pieces, and then lets one grow.
    bool recut_within(PolygonId id, double most_drift) {
        constexpr std::size_t most_tried = 3;
        constexpr std::size_t most_of_a_size = 64;
        constexpr std::size_t most_pieces = 20;
        for (std::vector<std::vector<PolygonId>> sets{{id}};
             !sets.empty() && sets.front().size() <= most_pieces && editor_.may_go_on();) {
            std::vector<Recut> offers;
            std::vector<std::vector<PolygonId>> larger;
            for (const std::vector<PolygonId>& pieces : sets) {
                if (std::optional<Recut> offer = recut(editor_, pieces); offer && offer->drift <= most_drift) {
                    offers.push_back(std::move(*offer));
                }
                for (const PolygonId other : neighbours_of(pieces)) {
                    if (larger.size() < (pieces.size() < most_tried ? most_of_a_size : 1)) {
                        larger.emplace_back(pieces).push_back(other);
                    }
                }
            }
            std::ranges::stable_sort(offers, {}, &Recut::drift);
            for (const Recut& offer : offers) {
                if (editor_.try_apply(offer.rewrite, Demand::fewer_faults)) {
                    log_removal(offer.drift);
                    return true;
                }
            }
            sets = std::move(larger);
        }
        return false;
    }

    /// A wide fold lies between two layers of sound ground, which disagree on its height. All three become one.
    bool recut_fold(PolygonId id) {
        constexpr std::size_t most_pieces = 200;
        constexpr int most_rings = 3;
        std::vector<PolygonId> pieces{id};
        const auto grow = [&](auto is_wanted) {
            for (bool has_grown = true; has_grown && pieces.size() <= most_pieces && editor_.may_go_on();) {
                const std::size_t before = pieces.size();
                std::ranges::copy_if(neighbours_of(pieces), std::back_inserter(pieces), is_wanted);
                has_grown = pieces.size() != before;
            }
        };
        grow([&](PolygonId other) { return is_faulty(other); });
        if (!tried_folds_.insert(std::ranges::min(pieces)).second) {
            return false;
        }
        std::vector<std::vector<Point>> folded;
        for (const PolygonId part : pieces) {
            std::ranges::reverse(folded.emplace_back(editor_.outline(editor_.piece(part))));
        }
        double apart = 0;
        grow([&](PolygonId other) {
            const std::vector<Point> layer = editor_.outline(editor_.piece(other));
            bool is_layer = false;
            for (const std::vector<Point>& part : folded) {
                if (const std::vector<Point> common = common_part(layer, part);
                    polygon_area(common) > 1 && polygon_area(part) > 1) {
                    is_layer = true;
                    std::ranges::for_each(common, [&](const Point& at) {
                        apart = std::max(apart, std::abs(at.z - height_over(part, at)));
                    });
                }
            }
            return is_layer;
        });
        for (int ring = 0; ring <= most_rings && pieces.size() <= most_pieces; ++ring) {

            if (const std::optional<Recut> offer = recut(editor_, pieces);
                offer && offer->drift <= step_ + apart && editor_.try_apply(offer->rewrite, Demand::fewer_faults)) {
                log_removal(offer->drift);
                return true;
            }
            std::ranges::copy(neighbours_of(pieces), std::back_inserter(pieces));
        }
        return false;
    }

    bool nudge(PolygonId id, double farthest) {
        constexpr int directions = 16;
        const Piece piece = editor_.piece(id);
        std::vector<std::pair<Fan, Point>> fans;
        for (std::size_t k = 0; k < piece.size() && editor_.may_go_on(); ++k) {
            if (Fan fan = fan_at(editor_, {id, piece[k].seam}); !fan.is_pinned) {
                fans.emplace_back(std::move(fan), editor_.at(piece, k));
            }
        }
        // The first try is straight across the polygon.
        const Vec way = longest_heading(piece);
        const double first_angle = std::atan2(way.x, -way.y);
        for (int halvings = 4; halvings >= 0; --halvings) {
            const double distance = std::ldexp(farthest, -halvings);
            for (int direction = 0; direction < directions; ++direction) {
                const double angle =
                    first_angle + std::numbers::pi * (direction % 2 + (direction >> 1) * 2.0 / directions);
                for (const auto& [fan, from] : fans) {
                    const Vec to = from_above(from) + Vec{std::cos(angle), std::sin(angle)} * distance;
                    Rewrite rewrite;
                    move_fan(
                        editor_, fan,
                        [&](const Point& at) {
                            return Point{to.x, to.y, at.z};
                        },
                        rewrite);
                    if (editor_.try_apply(rewrite, Demand::fewer_faults)) {
                        log_.change("move-vertex", source_, "moved a corner of {} by {}, so that it points up",
                                    log_.name(source_), Length{distance});
                        return true;
                    }
                }
            }
        }
        return false;
    }

    Editor& editor_;
    const PolygonMesh& mesh_;
    double step_;
    PatchLog& log_;
    /// These three are of the piece that is being mended.
    PolygonShape shape_ = PolygonShape::sound;
    PolygonId source_;
    bool is_logged_ = true;
    /// The first piece of each.
    std::set<PolygonId> tried_folds_;
};

} // namespace

void mend_shapes(Editor& editor, double step, PatchLog& log) {
    ShapeMender{editor, step, log}.run();
}

} // namespace navcheck::patching
