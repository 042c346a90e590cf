#include "formats/patching/editor.hpp"
#include "navmesh/polygon_geometry.hpp"

namespace navcheck::patching {
namespace {

/// Twice the area of a group's ground in space, and from above, where it is positive if counter-clockwise.
struct GroupArea {
    double whole = 0;
    double from_above = 0;
    double net = 0;
};

GroupArea area_of(const PolygonMesh& mesh, std::size_t group) {
    GroupArea area;
    for (const PolygonId polygon : mesh.polygons_of(group)) {
        const auto corner = [&](std::uint32_t k) { return upright(mesh.placement, mesh.start(mesh.edge(polygon, k))); };
        const bool has_corners = mesh.is_ground(polygon) || mesh.state(polygon) == PolygonState::set_aside;
        for (std::uint32_t k = 2; has_corners && k < mesh.size(polygon); ++k) {
            const Point normal = cross_product(corner(k - 1) - corner(0), corner(k) - corner(0));
            area = {area.whole + length(normal), area.from_above + std::abs(normal.z), area.net + normal.z};
        }
    }
    return area;
}

} // namespace

Editor::Editor(Storage& of)
    : storage(of), mesh(of.mesh), stores_(mesh.groups.size()), twins_(mesh.corners.size()),
      is_border_(mesh.corners.size()), seam_count_(mesh.corners.size()), work_(2000, mesh.corners.size()) {
    for (const Store& store : storage.stores) {
        std::ranges::for_each(store.groups, [&](std::size_t group) { stores_[group] = &store; });
    }
    std::ranges::for_each(storage.stores, [&](const Store& store) { find_seams(store); });
    const auto pin = [&](PolygonEdgeId edge) {
        if (store_of(mesh.owner(edge)) != nullptr) {
            is_border_[edge_in_first_group(edge).index()] = true;
        }
    };
    std::ranges::for_each(storage.portals(), pin);
    for (const EdgeContact& contact : mesh.contacts) {
        pin(contact.from);
        pin(contact.to);
    }
}

/// Two edges that any of the groups joins have one seam.
void Editor::find_seams(const Store& store) {

    for (const std::size_t group : store.groups) {
        const std::uint32_t first_polygon = mesh.groups[group].first.index();
        const std::uint32_t first = mesh.first_edges[first_polygon];
        const std::uint32_t end = mesh.first_edges[first_polygon + mesh.polygons_of(group).size()];
        for (const PolygonEdgeId edge : IdRange{PolygonEdgeId{first}, PolygonEdgeId{end}}) {
            const PolygonEdgeId twin = mesh.twin(edge);
            const std::uint32_t own = edge_in_first_group(edge).index();
            if (twin && (twin.index() < first || twin.index() >= end)) {
                is_border_[own] = true;
            } else if (const std::uint32_t other = twin ? edge_in_first_group(twin).index() : 0;
                       twin && mesh.owner(twin) != mesh.owner(edge) && !twins_[own] && !twins_[other]) {
                twins_[own] = PolygonEdgeId{other};
                twins_[other] = PolygonEdgeId{own};
            }
        }
    }
}

const Store* Editor::store_of(PolygonId polygon) const {
    return stores_[mesh.group_number(polygon)];
}

PolygonId Editor::piece_for(PolygonId polygon) const {
    return PolygonId{polygon.index() - mesh.group(polygon).first.index() +
                     mesh.groups[store_of(polygon)->groups.front()].first.index()};
}

PolygonEdgeId Editor::edge_in_first_group(PolygonEdgeId edge) const {
    const PolygonId piece = piece_for(mesh.owner(edge));
    const bool is_turned = mesh.group(piece).lists_backwards != mesh.group(mesh.owner(edge)).lists_backwards;
    const std::uint32_t size = mesh.size(piece);
    return mesh.edge(piece, is_turned ? (2 * size - 2 - mesh.number(edge)) % size : mesh.number(edge));
}

Side Editor::side_for(PolygonEdgeId edge) const {
    const PolygonEdgeId own = edge_in_first_group(edge);
    return {mesh.owner(own), SeamId{std::min(own, twins_[own.index()]).index()}};
}

bool Editor::is_live(PolygonId id) const {
    const auto found = changed_.find(id);
    return found != changed_.end() ? found->second.size() != 0 : id.index() < mesh.states.size();
}

Piece Editor::piece(PolygonId id) const {
    if (const auto found = changed_.find(id); found != changed_.end()) {
        spend(found->second.size());
        return found->second;
    }
    spend(mesh.size(id));
    Piece whole{.source = id};
    for (std::uint32_t k = 0; k < mesh.size(id); ++k) {
        const PolygonEdgeId edge = mesh.edge(id, k);
        whole.ring.push_back({mesh.corners[edge.index()], SeamId{std::min(edge, twins_[edge.index()]).index()}, edge,
                              is_border_[edge.index()]});
    }
    return whole;
}

std::array<PolygonId, 2> Editor::owners(SeamId seam) const {
    if (const auto found = owners_.find(seam); found != owners_.end()) {
        return found->second;
    }
    if (seam.index() >= twins_.size()) {
        return {};
    }
    const PolygonEdgeId twin = twins_[seam.index()];
    return {mesh.owner(PolygonEdgeId{seam.index()}), twin ? mesh.owner(twin) : PolygonId{}};
}

PolygonId Editor::across(const Side& side) const {
    const auto [one, other] = owners(side.seam);
    return one == side.piece ? other : one;
}

Point Editor::stored(const Piece& piece, std::size_t k) const {
    const AddedVertex* const added = added_vertex(piece[k].vertex);
    return added != nullptr ? added->stored : storage.stored(*store_of(piece.source), piece[k].vertex);
}

Point Editor::at(const Piece& piece, std::size_t k) const {
    const AddedVertex* const added = added_vertex(piece[k].vertex);
    const Point own = added != nullptr ? storage.placed(mesh.group_number(piece.source), added->stored)
                                       : mesh.vertices[piece[k].vertex];
    return upright(mesh.placement, own) * mesh.placement.scale;
}

std::vector<Point> Editor::outline(const Piece& piece) const {
    std::vector<Point> corners(piece.size());
    for (std::size_t k = 0; k < piece.size(); ++k) {
        corners[k] = at(piece, k);
    }
    if (turn(piece) > 0) {
        std::ranges::reverse(corners);
    }
    return corners;
}

Point Editor::to_world(const Point& at) const {
    return to_source_units({.up = mesh.placement.up, .scale = mesh.placement.scale, .axes = mesh.placement.axes}, at);
}

std::span<const std::pair<std::size_t, double>> Editor::views(const Store& store) const {
    const auto [known, is_new] = views_.try_emplace(&store);
    if (!is_new) {
        return known->second;
    }
    std::optional<bool> is_mostly_up;
    for (const std::size_t group : store.groups) {
        // In a plane, a tile has the same shape in all its cells.
        if (group != store.groups.front() && mesh.groups[group].kind == PolygonGroup::Kind::cell &&
            mesh.placement.axes != Axes::space) {
            continue;
        }
        const GroupArea area = area_of(mesh, group);
        const double upward = upward_sign(mesh, group);
        const auto axis = [&](const Point& way) { return storage.placed(group, way) - storage.placed(group, {}); };
        const bool is_mirrored = mesh.placement.axes == Axes::space &&
                                 dot(cross_product(axis({1, 0, 0}), axis({0, 1, 0})), axis({0, 0, 1})) < 0;
        const bool is_up = upward * area.net >= 0;
        if (area.from_above >= area.whole / 100 && !(is_mirrored && !is_up && store.is_apart) &&
            is_mostly_up.value_or(is_up) == is_up) {
            is_mostly_up = is_up;
            known->second.emplace_back(group, upward);
        } else if (group == store.groups.front()) {
            // All edits are planned in that one.
            break;
        }
    }
    return known->second;
}

double Editor::turn(const Piece& piece) const {
    const auto seen = views(*store_of(piece.source));
    return seen.empty() ? 1 : seen.front().second;
}

PolygonShape Editor::shape(const Piece& piece) const {
    PolygonShape gravest = piece.size() > storage.most_corners ? PolygonShape::concave : PolygonShape::sound;
    boost::container::small_vector<Vec, 8> corners(piece.size());
    for (const auto& [group, upward] : views(*store_of(piece.source))) {
        spend(piece.size());
        for (std::size_t k = 0; k < piece.size(); ++k) {
            corners[k] = from_above(upright(mesh.placement, world(piece, k, group)));
        }
        gravest = std::max(gravest, outline_.of({corners.data(), corners.size()}).shape(upward));
    }
    return gravest;
}

Piece& Editor::edit(Rewrite& rewrite, PolygonId id) const {
    const auto found = rewrite.find(id);
    return found != rewrite.end() ? found->second : rewrite.emplace(id, piece(id)).first->second;
}

PolygonId Editor::new_piece(const Rewrite& rewrite) const {
    const auto after = [](const Rewrite& pieces) {
        return pieces.empty() ? 0 : std::size_t{pieces.rbegin()->first.index()} + 1;
    };
    return PolygonId{std::max({mesh.states.size(), after(changed_), after(rewrite)})};
}

std::uint32_t Editor::add_vertex(const Piece& piece, const Point& at, std::optional<std::uint32_t> replaces) {
    const Point place = storage.unplaced(mesh.group_number(piece.source), to_world(at));
    if (const AddedVertex* const earlier = replaces ? added_vertex(*replaces) : nullptr) {
        replaces = earlier->replaces;
    }
    added_.push_back({place, replaces});
    return static_cast<std::uint32_t>(mesh.vertices.size() + added_.size() - 1);
}

bool Editor::meets(const Rewrite& rewrite, Demand demand) const {
    const bool is_lenient = demand == Demand::none_turned_over;
    int cured = 0;
    for (const auto& [id, after] : rewrite) {
        for (std::size_t k = 0; k < after.size(); ++k) {
            if (!is_finite(at(after, k))) {
                return false;
            }
        }
        const PolygonShape now = after.size() == 0 ? PolygonShape::sound : shape(after);
        const PolygonShape before = is_live(id) ? shape(piece(id)) : is_lenient ? now : PolygonShape::sound;
        if (now > std::max(before, is_lenient ? PolygonShape::concave : PolygonShape::sound)) {
            return false;
        }
        cured += static_cast<int>(before) - static_cast<int>(now);
    }
    return demand != Demand::fewer_faults || cured > 0;
}

/// Looks only a short way round, so it may take a long detour for none.
bool Editor::keeps_connected(const Rewrite& rewrite) const {
    std::multimap<SeamId, PolygonId> new_owners;
    for (const auto& [id, after] : rewrite) {
        std::ranges::for_each(after.ring,
                              [&, piece = id](const Corner& corner) { new_owners.emplace(corner.seam, piece); });
    }
    std::set<PolygonId> sought;
    bool loses_a_seam = false;
    for (const auto& [id, after] : rewrite) {
        for (const Corner& corner : is_live(id) ? piece(id).ring : after.ring) {
            if (const PolygonId other = across({id, corner.seam})) {
                const auto edited = rewrite.find(other);
                loses_a_seam = loses_a_seam || new_owners.count(corner.seam) < (edited == rewrite.end() ? 1U : 2U);
                if (edited == rewrite.end() || edited->second.size() != 0) {
                    sought.insert(other);
                }
            }
        }
    }
    return !loses_a_seam || sought.empty() || reach_each_other(std::move(sought), rewrite, new_owners);
}

bool Editor::reach_each_other(std::set<PolygonId> sought, const Rewrite& rewrite,
                              const std::multimap<SeamId, PolygonId>& new_owners) const {
    const std::size_t most_visited = 200 + 8 * (sought.size() + rewrite.size());
    std::vector<PolygonId> found{*sought.begin()};
    std::set<PolygonId> seen{found.front()};
    for (std::size_t index = 0; index < found.size() && index < most_visited && !sought.empty(); ++index) {
        const PolygonId id = found[index];
        sought.erase(id);
        const auto reach = [&](PolygonId other) {
            if (other && seen.insert(other).second) {
                found.push_back(other);
            }
        };
        for (const Corner& corner : rewrite.contains(id) ? rewrite.at(id).ring : piece(id).ring) {
            std::ranges::for_each(owners(corner.seam),
                                  [&](PolygonId other) { reach(rewrite.contains(other) ? PolygonId{} : other); });
            for (auto [owner, last] = new_owners.equal_range(corner.seam); owner != last; ++owner) {
                reach(owner->second);
            }
        }
    }
    return sought.empty();
}

bool Editor::all_sides(const Rewrite& rewrite,
                       const std::function<bool(const Piece&, std::size_t, const Piece&)>& holds) const {
    std::multimap<SeamId, std::pair<const Piece*, std::size_t>> sides;
    for (const auto& [id, own] : rewrite) {
        for (std::size_t k = 0; k < own.size(); ++k) {
            sides.emplace(own[k].seam, std::pair{&own, k});
        }
    }
    return std::ranges::all_of(sides, [&](const auto& side) {
        const auto [own, k] = side.second;
        for (auto [other, last] = sides.equal_range(side.first); other != last; ++other) {
            if (other->second.first != own) {
                return holds(*own, k, *other->second.first);
            }
        }
        const std::array<PolygonId, 2> before = owners(side.first);
        const auto outside =
            std::ranges::find_if(before, [&](PolygonId other) { return other && !rewrite.contains(other); });
        return holds(*own, k, outside != before.end() ? piece(*outside) : Piece{});
    });
}

bool Storage::admit(const Editor& editor, const Rewrite& rewrite) {
    return editor.all_sides(rewrite, [&](const Piece& piece, std::size_t k, const Piece& beyond) {
        const auto end = [&](const Piece& own, std::size_t corner) {
            return from_above(upright(mesh.placement, editor.stored(own, corner)));
        };
        const auto ends = [&](const Piece& own, std::size_t from) {
            return std::array{end(own, from), end(own, from + 1)};
        };
        return beyond.size() == 0 ||
               std::ranges::is_permutation(ends(piece, k), ends(beyond, beyond.find(piece[k].seam)));
    });
}

bool Editor::try_apply(const Rewrite& rewrite, Demand demand) {
    if (rewrite.empty() || !may_go_on() || !meets(rewrite, demand) || !keeps_connected(rewrite) ||
        !storage.admit(*this, rewrite)) {
        added_.resize(kept_vertices_);
        return false;
    }
    record(rewrite);
    return true;
}

void Editor::apply(const Rewrite& rewrite) {
    storage.take(*this, rewrite);
    record(rewrite);
}

void Editor::drop(PolygonId polygon) {
    dropped_.insert(polygon);
    apply({{piece_for(polygon), {.source = piece_for(polygon)}}});
}

void Editor::record(const Rewrite& rewrite) {
    const auto hand_over = [&](SeamId seam, PolygonId from, PolygonId to) {
        std::array<PolygonId, 2> both = owners(seam);
        both[both[0] == from ? 0 : 1] = to;
        owners_[seam] = both;
    };
    for (const auto& [id, after] : rewrite) {
        for (const Corner& corner : is_live(id) ? piece(id).ring : Piece{}.ring) {
            hand_over(corner.seam, id, {});
        }
    }
    for (const auto& [id, after] : rewrite) {
        for (const Corner& corner : after.ring) {
            hand_over(corner.seam, {}, id);
        }
        changed_[id] = after;
    }
    kept_vertices_ = added_.size();
}

} // namespace navcheck::patching
