#pragma once

#include "formats/input_files.hpp"

#include <navcheck/document.hpp>

#include <boost/container/small_vector.hpp>

#include <algorithm>
#include <map>

namespace navcheck::patching {

// A patch is the smallest edit of an engine's own file. The steps of this folder edit polygons in the file's own
// numbers, and know no engine. A Storage tells them what the engine allows, and puts their edits into its bytes.

/// What the two sides of a connection have in common. A wall has one to itself.
using SeamId = Id<struct SeamTag>;

/// A corner of a polygon, and the side that starts there.
struct Corner {
    /// One of the mesh's vertices, or one that an edit has added.
    std::uint32_t vertex = 0;
    SeamId seam{};
    /// The edge of the mesh that the side is, or is a part of. None for one that an edit has made.
    PolygonEdgeId source{};
    /// It leads into another tile or region, or may do so. No edit inside this one can keep that up, so its ends stay.
    bool is_border = false;
};

/// A polygon as it is after the edits so far. One that has no corner has gone.
struct Piece {
    boost::container::small_vector<Corner, 6> ring{};
    /// The polygon of the mesh whose tile or region, area and flags it has.
    PolygonId source{};
    /// Others whose ground it may have taken.
    std::vector<PolygonId> merged{};

    [[nodiscard]] std::size_t size() const { return ring.size(); }
    /// It counts round and round.
    [[nodiscard]] const Corner& operator[](std::size_t k) const { return ring[k % ring.size()]; }
    [[nodiscard]] Corner& operator[](std::size_t k) { return ring[k % ring.size()]; }
    /// The number of the side that has a seam. There must be one.
    [[nodiscard]] std::size_t find(SeamId seam) const {
        return static_cast<std::size_t>(std::ranges::find(ring, seam, &Corner::seam) - ring.begin());
    }
};

/// One edit: the pieces that it replaces, by their ids. Those of new pieces follow the mesh's polygons.
using Rewrite = std::map<PolygonId, Piece>;

/// Polygons that a file holds once: a tile, or a mesh that any number of regions use.
struct Store {
    /// The groups that it is. It is edited through the first, and must come out right for all.
    std::vector<std::size_t> groups;
    /// Those of the first group.
    std::uint32_t first_vertex = 0;
    std::uint32_t vertex_count = 0;
    /// It is in a file of its own, which other scenes may use unmirrored.
    bool is_apart = false;
};

class Editor;
class PatchLog;
struct StoreEdits;

class Storage {
public:
    explicit Storage(const PolygonMesh& polygons) : mesh(polygons) {}
    Storage(const Storage&) = delete;
    Storage& operator=(const Storage&) = delete;
    virtual ~Storage() = default;

    /// With its joins mended. Its own coordinates are called the world's here.
    const PolygonMesh& mesh;
    /// Those that may be edited.
    std::vector<Store> stores;
    std::size_t most_corners = SIZE_MAX;
    /// The two sides of a connection may be at different heights.
    bool has_steps = true;
    /// Groups are linked wherever their borders lie in one line, with no need for common corners.
    bool links_by_line = false;
    /// A link is kept in the store that it starts in.
    bool holds_links = false;

    /// A vertex of a store's first group, as the file holds it.
    [[nodiscard]] virtual Point stored(const Store& /*store*/, std::uint32_t vertex) const {
        return mesh.vertices[vertex];
    }
    /// Where a group puts a stored point, in the engine's arithmetic.
    [[nodiscard]] virtual Point placed(std::size_t /*group*/, const Point& stored) const { return stored; }
    /// The nearest thing to its inverse that the file can hold.
    [[nodiscard]] virtual Point unplaced(std::size_t /*group*/, const Point& world) const { return world; }
    /// The edges that are borders even if nothing lies beyond them.
    [[nodiscard]] virtual std::span<const PolygonEdgeId> portals() const { return {}; }
    /// Whether a point of the world lies just where a group is meant to end.
    [[nodiscard]] virtual bool is_on_bounds(std::size_t /*group*/, const Point& /*world*/) const { return false; }

    /// Whether the engine would join the pieces as their seams say, with no new error. If so, the edit is then made.
    /// An engine that stores neighbours needs only that they have the same ends from above.
    virtual bool admit(const Editor& editor, const Rewrite& rewrite);
    /// Learns of an edit that is made whatever it does.
    virtual void take(const Editor& /*editor*/, const Rewrite& /*rewrite*/) {}
    /// Cures those of the engine's errors that the other steps leave. `given` is the mesh before its joins were mended.
    virtual void mend(Editor& /*editor*/, const PolygonMesh& /*given*/, PatchLog& /*log*/) {}
    /// Puts edits into the files that the mesh was read from. False if no byte changes.
    virtual bool patch(const Editor& editor, std::span<const StoreEdits> edits, InputFiles& files) const = 0;
};

} // namespace navcheck::patching
