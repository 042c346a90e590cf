// Two walls are joined over the stretch along which they run against each other. At each end of that stretch either
// their corners are merged or, at a T-junction, the wall that goes on gets a corner where the other ends.

#include "formats/patching/piece_tree.hpp"
#include "formats/patching/steps.hpp"

namespace navcheck::patching {
namespace {

using Ends = std::array<Point, 2>;

Point point_beside(const Ends& line, const Point& at) {
    return line[0] + (line[1] - line[0]) * nearest_share(from_above(at), from_above(line[0]), from_above(line[1]));
}

class WallJoiner {
public:
    WallJoiner(Editor& editor, const JoinTolerance& tolerance) : editor_(editor), tolerance_(tolerance) {}

    /// Joins them if they run against each other. Their ends are merged if they are within `reach`.
    bool join(const Side& a, const Side& b, double reach) {
        const Ends own = ends_of(editor_, a);
        const Ends other = ends_of(editor_, b);
        const bool is_inside =
            editor_.store_of(editor_.piece(a.piece).source) == editor_.store_of(editor_.piece(b.piece).source);
        // In a plane, two regions may list their polygons opposite ways round.
        if (!run_opposite(own, other) || editor_.turn(editor_.piece(a.piece)) != editor_.turn(editor_.piece(b.piece))) {
            return false;
        }
        std::array<Meeting, 2> meetings{};
        for (std::size_t end = 0; end < 2; ++end) {
            const std::optional<Meeting> meeting = meeting_at(own, other, end, reach);
            if (!meeting) {
                return false;
            }
            meetings[end] = *meeting;
        }
        const bool ends_meet = !meetings[0].goes_on && !meetings[1].goes_on;
        const Vec stretch = from_above(meetings[1].at[0] - meetings[0].at[0]);
        if (along(stretch, from_above(own[1] - own[0])) <= 0 || (!ends_meet && norm(stretch) <= tolerance_.gap)) {
            return false;
        }
        if (!is_inside && editor_.storage.links_by_line) {
            return bring_into_line({a, b});
        }
        // The wall with fewer corners to move gives way.
        const auto weight = [&](const Side& side) {
            return fan_at(editor_, side).corners.size() + fan_at(editor_, side_after(editor_, side)).corners.size();
        };
        const std::size_t first = weight(a) < weight(b) ? 0 : 1;
        return try_join({a, b}, meetings, first, is_inside) || try_join({a, b}, meetings, 1 - first, is_inside);
    }

private:
    /// One end of the common stretch.
    struct Meeting {
        /// On each of the two walls.
        std::array<Point, 2> at{};
        /// Which of them goes on beyond it, if either does.
        std::optional<std::size_t> goes_on{};
    };

    /// At the start or the end of the first wall.
    [[nodiscard]] std::optional<Meeting> meeting_at(const Ends& own, const Ends& other, std::size_t end,
                                                    double reach) const {
        const Point& mine = own[end];
        const Point& theirs = other[1 - end];
        Meeting meeting{{mine, theirs}};
        if (length_from_above(mine - theirs) > reach) {
            const bool is_mine_longer = along(from_above(mine - theirs), from_above(mine - own[1 - end])) > 0;
            meeting = is_mine_longer ? Meeting{{point_beside(own, theirs), theirs}, 0}
                                     : Meeting{{mine, point_beside(other, mine)}, 1};
        }
        const Point apart = meeting.at[0] - meeting.at[1];
        return length_from_above(apart) <= (meeting.goes_on ? tolerance_.gap : reach) &&
                       std::abs(apart.z) <= tolerance_.level
                   ? std::optional{meeting}
                   : std::nullopt;
    }

    /// The corner of a wall at an end of the stretch.
    [[nodiscard]] Side corner_at(const std::array<Side, 2>& walls, std::size_t wall, std::size_t end) const {
        return wall == end ? walls[wall] : side_after(editor_, walls[wall]);
    }

    bool try_join(const std::array<Side, 2>& walls, const std::array<Meeting, 2>& meetings, std::size_t mover,
                  bool is_inside) {
        const auto rise = [](const Meeting& meeting) { return std::abs(meeting.at[0].z - meeting.at[1].z); };
        const double highest = std::max(rise(meetings[0]), rise(meetings[1]));
        const bool is_step = highest > (editor_.storage.has_steps ? 0.01 : tolerance_.gap);
        if (is_step && !is_inside) {
            return false;
        }
        const auto place = [&](const Meeting& meeting, std::size_t wall) {
            const Point& to = meeting.at[1 - wall];
            return Point{to.x, to.y, is_step ? meeting.at[wall].z : to.z};
        };
        Rewrite rewrite;
        for (std::size_t end = 0; end < 2; ++end) {
            const Meeting& meeting = meetings[end];
            const Side corner = corner_at(walls, mover, end);
            const auto stored = [&](const Side& side) {
                const Piece piece = editor_.piece(side.piece);
                return editor_.stored(piece, piece.find(side.seam));
            };
            // Scaling can hide a difference in the last place.
            const bool is_there = is_inside && !is_step ? stored(corner) == stored(corner_at(walls, 1 - mover, end))
                                                        : place(meeting, mover) == meeting.at[mover];
            if (meeting.goes_on || is_there) {
                continue;
            }
            const Fan fan = fan_at(editor_, corner);
            if (fan.is_pinned && is_inside) {
                return false;
            }
            if (is_inside && !is_step) {
                merge_fan(editor_, fan, corner, corner_at(walls, 1 - mover, end), rewrite);
            } else {
                const Point to = place(meeting, mover);
                move_fan(
                    editor_, fan,
                    [&](const Point& at) {
                        return Point{to.x, to.y, at.z + to.z - meeting.at[mover].z};
                    },
                    rewrite);
            }
        }
        std::array<SeamId, 2> joined{walls[0].seam, walls[1].seam};
        for (std::size_t end = 0; end < 2; ++end) {
            if (const std::optional<std::size_t> wall = meetings[end].goes_on) {
                const Side tip = corner_at(walls, 1 - *wall, end);
                const Piece ending = editor_.piece(tip.piece);
                Piece& piece = editor_.edit(rewrite, walls[*wall].piece);
                const std::size_t k = piece.find(joined[*wall]);
                Corner added = piece[k];
                added.vertex = is_inside && !is_step ? ending[ending.find(tip.seam)].vertex
                                                     : editor_.add_vertex(piece, place(meetings[end], *wall));
                added.seam = editor_.new_seam();
                piece.ring.insert(piece.ring.begin() + static_cast<std::ptrdiff_t>(k + 1), added);
                joined[*wall] = *wall == end ? added.seam : joined[*wall];
            }
        }
        connect({{{walls[0].piece, joined[0]}, {walls[1].piece, joined[1]}}}, is_inside,
                is_step && !editor_.storage.has_steps, rewrite);
        return editor_.try_apply(rewrite, Demand::none_turned_over);
    }

    void connect(const std::array<Side, 2>& sides, bool is_inside, bool needs_riser, Rewrite& rewrite) {
        Piece riser{.source = editor_.edit(rewrite, sides[0].piece).source};
        for (const Side& side : sides) {
            Piece& piece = editor_.edit(rewrite, side.piece);
            const std::size_t k = piece.find(side.seam);
            riser.ring.insert(riser.ring.end(),
                              {{piece[k + 1].vertex, side.seam}, {piece[k].vertex, editor_.new_seam()}});
            piece[k].is_border = !is_inside;
            piece[k].seam = is_inside && !needs_riser ? sides[0].seam : side.seam;
        }
        if (needs_riser) {
            // It has no area yet, and mending that makes a narrow ramp of it.
            rewrite[editor_.new_piece(rewrite)] = std::move(riser);
        }
    }

    bool bring_into_line(std::array<Side, 2> walls) {
        const auto is_in_place = [&](const Side& side) {
            const std::size_t group = editor_.mesh.group_number(editor_.piece(side.piece).source);
            return std::ranges::all_of(ends_of(editor_, side), [&](const Point& at) {
                return editor_.storage.is_on_bounds(group, editor_.to_world(at));
            });
        };
        if (!is_in_place(walls[0])) {
            std::swap(walls[0], walls[1]);
        }
        if (!is_in_place(walls[0])) {
            return false;
        }
        const Ends line = ends_of(editor_, walls[0]);
        const bool runs_along_x = std::abs(line[1].x - line[0].x) > std::abs(line[1].y - line[0].y);
        Rewrite rewrite;
        for (const Side& corner : {walls[1], side_after(editor_, walls[1])}) {
            move_fan(
                editor_, fan_at(editor_, corner),
                [&](const Point& at) {
                    return runs_along_x ? Point{at.x, line[0].y, at.z} : Point{line[0].x, at.y, at.z};
                },
                rewrite);
        }
        const auto is_portal = [&](const Side& side) {
            const Piece piece = editor_.piece(side.piece);
            return piece[piece.find(side.seam)].is_border;
        };
        if (rewrite.empty() && std::ranges::all_of(walls, is_portal)) {
            return false;
        }
        connect(walls, false, false, rewrite);
        return editor_.try_apply(rewrite, Demand::none_turned_over);
    }

    Editor& editor_;
    const JoinTolerance& tolerance_;
};

std::vector<Side> walls_of(const Editor& editor, PolygonId id) {
    std::vector<Side> walls;
    for (const Corner& corner : editor.piece(id).ring) {
        if (!editor.across({id, corner.seam})) {
            walls.push_back({id, corner.seam});
        }
    }
    return walls;
}

bool are_neighbours(const Editor& editor, PolygonId a, PolygonId b) {
    return std::ranges::any_of(editor.piece(a).ring, [&](const Corner& corner) {
        return editor.across({a, corner.seam}) == b;
    });
}

/// The polygons of different groups that the engine connects already, each pair with the lower first.
std::set<std::pair<PolygonId, PolygonId>> pairs_across_borders(const PolygonMesh& mesh) {
    std::set<std::pair<PolygonId, PolygonId>> pairs;
    const auto add = [&](PolygonEdgeId a, PolygonEdgeId b) {
        if (&mesh.group(mesh.owner(a)) != &mesh.group(mesh.owner(b))) {
            pairs.insert(std::minmax({mesh.owner(a), mesh.owner(b)}));
        }
    };
    std::ranges::for_each(mesh.contacts, [&](const EdgeContact& contact) { add(contact.from, contact.to); });
    for (const PolygonEdgeId edge : mesh.edge_ids()) {
        if (mesh.twin(edge) < edge) {
            add(edge, mesh.twin(edge));
        }
    }
    return pairs;
}

} // namespace

std::vector<std::array<PolygonId, 2>> estranged_neighbours(const PolygonMesh& given) {
    std::set<std::array<PolygonId, 2>> named;
    for (const EdgeContact& contact : given.contacts) {
        if (contact.kind == EdgeContact::Kind::stray) {
            named.insert({given.owner(contact.from), given.owner(contact.to)});
        }
    }
    std::vector<std::array<PolygonId, 2>> pairs;
    std::ranges::copy_if(named, std::back_inserter(pairs), [&](const auto& pair) {
        return pair[0] < pair[1] && named.contains({pair[1], pair[0]});
    });
    return pairs;
}

void rejoin_neighbours(Editor& editor, std::span<const std::array<PolygonId, 2>> pairs, const JoinTolerance& tolerance,
                       PatchLog& log) {
    // That they name each other says that the step between them is meant.
    const JoinTolerance any_step{tolerance.gap, INFINITY};
    WallJoiner joiner{editor, any_step};
    for (const auto& [one, other] : pairs) {
        if (are_neighbours(editor, one, other)) {
            continue;
        }
        std::vector<std::tuple<double, double, Side, Side>> offers;
        for (const Side& a : walls_of(editor, one)) {
            for (const Side& b : editor.may_go_on() ? walls_of(editor, other) : std::vector<Side>{}) {
                const Ends own = ends_of(editor, a);
                const Ends far = ends_of(editor, b);
                const auto [nearer, farther] =
                    std::minmax({length_from_above(own[0] - far[1]), length_from_above(own[1] - far[0])});
                offers.emplace_back(farther, nearer, a, b);
            }
        }
        std::ranges::sort(offers);
        for (const auto& [farther, nearer, a, b] : offers) {
            if (joiner.join(a, b, tolerance.gap) || (nearer == 0 && joiner.join(a, b, farther))) {
                log.change("weld-edge", one, "gave {} and {}, which name each other as neighbours, a common edge",
                           log.name(one), log.name(other));
                break;
            }
        }
    }
}

void join_walls(Editor& editor, const JoinTolerance& tolerance, PatchLog& log) {
    std::vector<PolygonId> owners;
    std::vector<Box> boxes;
    editor.for_each_piece([&](PolygonId id) {
        for (const Side& wall : walls_of(editor, id)) {
            owners.push_back(id);
            boxes.push_back(
                box_round(ends_of(editor, wall)).grown(Point{tolerance.gap, tolerance.gap, tolerance.level} * 0.5));
        }
    });
    const BoxTree tree{boxes};
    std::set<std::pair<PolygonId, PolygonId>> near;
    for (std::size_t index = 0; index < boxes.size(); ++index) {
        tree.search(
            [&](const BoxTree::Node& node, std::uint32_t) {
                editor.spend(1);
                return editor.may_go_on() && node.box.touches(boxes[index]);
            },
            [&](std::uint32_t item) {
                if (owners[index] < owners[item] && boxes[item].touches(boxes[index])) {
                    editor.spend(50);
                    near.emplace(owners[index], owners[item]);
                }
                return false;
            });
    }
    const std::set<std::pair<PolygonId, PolygonId>> connected = pairs_across_borders(editor.mesh);
    WallJoiner joiner{editor, tolerance};
    for (const auto& [one, other] : near) {
        const Piece first = editor.piece(one);
        const Piece second = editor.piece(other);
        const bool are_as_read = !editor.changed().contains(one) && !editor.changed().contains(other);
        if (!editor.may_go_on() || !are_one_ground(editor, first, second) || are_neighbours(editor, one, other) ||
            (are_as_read && connected.contains({one, other}))) {
            continue;
        }
        const std::vector<Side> far_walls = walls_of(editor, other);
        const auto is_joined = [&](const Side& a) {
            return std::ranges::any_of(far_walls, [&](const Side& b) { return joiner.join(a, b, tolerance.gap); });
        };
        if (std::ranges::any_of(walls_of(editor, one), is_joined) &&
            !connected.contains(std::minmax({first.source, second.source}))) {
            log.change("join-edge", second.source, "joined {} to {}", log.name(second.source), log.name(first.source));
        }
    }
}

} // namespace navcheck::patching
