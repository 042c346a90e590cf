#pragma once

#include <map>

#include "repair/carry_over.hpp"

namespace navcheck {

/// Takes what stands on a mesh over to the faces that a repair has made of it.
class Reseating {
public:
    /// All of these must outlive it.
    Reseating(const Level& before, const GroundMesh& mesh, const Links& twins, const FaceFates& faces,
              bool may_drop_links, RepairLog& log)
        : before_(before), mesh_(mesh), twins_(twins), faces_(faces), may_drop_links_(may_drop_links), log_(log) {}

    /// The document's `links`, on the new faces.
    [[nodiscard]] std::vector<Link> links() const;
    /// Gives new cells and positions to the tree of `output`, which is still the input's. What stood on ground that has
    /// gone is taken out, and so are the sections `stale`.
    void seat_sections(std::vector<ElementId> stale, Document& output) const;

private:
    /// For each point, where it is now, or nothing if its ground has gone.
    [[nodiscard]] std::vector<std::optional<GroundPoint>> carry(std::span<const GroundPoint> points) const;
    [[nodiscard]] bool is_dropped(FaceId face) const {
        return face.index() < faces_.is_dropped.size() && faces_.is_dropped[face.index()];
    }
    void lose(const Link& link, const Subject& subject) const;
    /// Has each connection name its end points without those that are gone, and returns the connections that have lost
    /// one. `stood` is where each end point was.
    std::vector<ElementId> renumber_connections(const std::vector<bool>& is_gone,
                                                std::map<ElementId, GroundPoint>& stood, ElementTree& tree) const;

    const Level& before_;
    const GroundMesh& mesh_;
    const Links& twins_;
    const FaceFates& faces_;
    bool may_drop_links_;
    RepairLog& log_;
};

} // namespace navcheck
