#pragma once

#include "base/work_limit.hpp"
#include "formats/patching/storage.hpp"
#include "navmesh/polygon_outline.hpp"

#include <functional>
#include <set>
#include <unordered_map>

namespace navcheck::patching {

/// A side of a piece, and the corner at its start. It stays true when other corners come and go.
struct Side {
    PolygonId piece;
    SeamId seam;
    auto operator<=>(const Side&) const = default;
};

/// What an edit must do for the shapes of the pieces that it touches.
enum class Demand : std::uint8_t {
    fewer_faults,
    no_new_fault,
    /// It may leave pieces for `mend_shapes` to cut up, and add pieces of any shape.
    none_turned_over,
};

/// The polygons of a storage while they are edited. It holds only what has changed, so an edit costs what it touches.
/// Points are in mesh units with z up, but are neither mirrored nor moved.
class Editor {
public:
    explicit Editor(Storage& of);

    Storage& storage;
    const PolygonMesh& mesh;

    /// The store that a polygon of any group belongs to, or null if it may not be edited.
    [[nodiscard]] const Store* store_of(PolygonId polygon) const;
    /// The same polygon in the first group of its store, where it is a piece.
    [[nodiscard]] PolygonId piece_for(PolygonId polygon) const;
    [[nodiscard]] Side side_for(PolygonEdgeId edge) const;
    /// Calls `visit(id)` for every piece that is walked on.
    template <class Visit>
    void for_each_piece(Visit visit) const {
        for (const Store& store : storage.stores) {
            std::ranges::for_each(mesh.polygons_of(store.groups.front()), [&](PolygonId id) {
                if (mesh.is_ground(id) && is_live(id)) {
                    visit(id);
                }
            });
        }
        for (auto added = changed_.lower_bound(PolygonId{mesh.states.size()}); added != changed_.end(); ++added) {
            if (is_live(added->first)) {
                visit(added->first);
            }
        }
    }

    [[nodiscard]] const Rewrite& changed() const { return changed_; }
    [[nodiscard]] bool is_live(PolygonId id) const;
    /// Whether a polygon of any group went with an island that was dropped. False for none.
    [[nodiscard]] bool is_dropped(PolygonId polygon) const { return dropped_.contains(polygon); }
    [[nodiscard]] Piece piece(PolygonId id) const;
    /// The piece on the other side of a seam, or none.
    [[nodiscard]] PolygonId across(const Side& side) const;
    /// The pieces that have a seam. Either may be none.
    [[nodiscard]] std::array<PolygonId, 2> owners(SeamId seam) const;

    [[nodiscard]] Point stored(const Piece& piece, std::size_t k) const;
    /// Where a corner is in the file's own axes and units, as one of its store's groups places it.
    [[nodiscard]] Point world(const Piece& piece, std::size_t k, std::size_t group) const {
        return storage.placed(group, stored(piece, k));
    }
    [[nodiscard]] Point at(const Piece& piece, std::size_t k) const;
    /// The corners of a sound piece, clockwise from above.
    [[nodiscard]] std::vector<Point> outline(const Piece& piece) const;
    [[nodiscard]] Point to_world(const Point& at) const;
    /// 1 if a sound piece is listed counter-clockwise, and otherwise -1.
    [[nodiscard]] double turn(const Piece& piece) const;
    /// The groups of a store in which its shapes can be mended: not those that stand on edge, or are mirrored when
    /// another is not.
    [[nodiscard]] std::span<const std::pair<std::size_t, double>> views(const Store& store) const;
    /// The gravest in any of those. One with more corners than the file has room for counts as concave.
    [[nodiscard]] PolygonShape shape(const Piece& piece) const;

    // These make the parts of a rewrite.

    /// A piece as the rewrite has it, which takes it in if it does not yet.
    Piece& edit(Rewrite& rewrite, PolygonId id) const;
    [[nodiscard]] PolygonId new_piece(const Rewrite& rewrite) const;
    SeamId new_seam() { return SeamId{seam_count_++}; }
    /// A vertex for a piece. If it takes the place of one that nothing uses in the end, it gets that one's number. It
    /// lasts only if the next rewrite that is tried is made.
    std::uint32_t add_vertex(const Piece& piece, const Point& at, std::optional<std::uint32_t> replaces = {});

    /// Whether `holds(piece, k, the piece beyond or an empty one)` for each side that a rewrite has.
    [[nodiscard]] bool all_sides(const Rewrite& rewrite,
                                 const std::function<bool(const Piece&, std::size_t, const Piece&)>& holds) const;

    /// Makes an edit if it meets the demand, the storage admits it, and it parts no two pieces that it touches.
    bool try_apply(const Rewrite& rewrite, Demand demand);
    /// Makes an edit that needs no test.
    void apply(const Rewrite& rewrite);
    /// Removes a polygon as a part of an island.
    void drop(PolygonId polygon);
    /// False once the limit of work has been passed, after which no edit is tried.
    [[nodiscard]] bool may_go_on() const { return !work_.is_passed(); }
    void spend(std::size_t steps) const { work_.spend(steps); }

    struct AddedVertex {
        Point stored;
        std::optional<std::uint32_t> replaces;
    };
    /// Null for one of the mesh's own.
    [[nodiscard]] const AddedVertex* added_vertex(std::uint32_t vertex) const {
        return vertex < mesh.vertices.size() ? nullptr : &added_[vertex - mesh.vertices.size()];
    }

    /// It has been added for the rewrite that is being tried.
    [[nodiscard]] bool is_on_trial(std::uint32_t vertex) const {
        return vertex >= mesh.vertices.size() + kept_vertices_;
    }

private:
    /// Whether some pieces are connected after a rewrite, whose sides have the `new_owners`.
    [[nodiscard]] bool reach_each_other(std::set<PolygonId> sought, const Rewrite& rewrite,
                                        const std::multimap<SeamId, PolygonId>& new_owners) const;
    void find_seams(const Store& store);
    [[nodiscard]] PolygonEdgeId edge_in_first_group(PolygonEdgeId edge) const;
    [[nodiscard]] bool meets(const Rewrite& rewrite, Demand demand) const;
    [[nodiscard]] bool keeps_connected(const Rewrite& rewrite) const;
    void record(const Rewrite& rewrite);

    /// For each group, or null.
    std::vector<const Store*> stores_;
    /// Those inside a store, for the edges of its first group.
    std::vector<PolygonEdgeId> twins_;
    std::vector<bool> is_border_;
    Rewrite changed_;
    std::set<PolygonId> dropped_;
    std::unordered_map<SeamId, std::array<PolygonId, 2>> owners_;
    std::vector<AddedVertex> added_;
    std::size_t kept_vertices_ = 0;
    std::size_t seam_count_;
    /// Each group comes with the sign of a sound polygon's area.
    mutable std::unordered_map<const Store*, std::vector<std::pair<std::size_t, double>>> views_;
    mutable PolygonOutline outline_;
    mutable WorkLimit work_;
};

} // namespace navcheck::patching
