#pragma once

#include "navmesh/grounded_positions.hpp"
#include "navmesh/level.hpp"

#include <navcheck/pathfinder.hpp>
#include <navcheck/repair.hpp>

namespace navcheck {

/// The valid mesh on which a document's routes are walked: its own or, if that has errors, the one that a repair makes.
class WalkedMesh {
public:
    /// `options` steer the repair.
    WalkedMesh(const Level& given, RepairOptions options);
    WalkedMesh(const WalkedMesh&) = delete;
    WalkedMesh& operator=(const WalkedMesh&) = delete;

    /// Why it cannot be repaired. Unless this is empty, `walked` is the given mesh, and has no `ground`.
    [[nodiscard]] const std::vector<Change>& refusals() const { return refusals_; }
    [[nodiscard]] bool is_repaired() const { return repaired_.has_value(); }

    [[nodiscard]] const Level& given() const { return given_; }
    [[nodiscard]] const Level& walked() const { return repaired_ ? *repaired_ : given_; }
    /// Made on first use.
    [[nodiscard]] const GroundIndex& ground() const;
    /// The face of the given document that a walked face came from.
    [[nodiscard]] FaceId source_of(FaceId face) const { return repaired_ ? source_faces_[face.index()] : face; }

    /// Where a saved position of the given document stands.
    [[nodiscard]] std::optional<GroundPoint> stand(const GroundedPosition& position, Reach reach) const;
    /// The given document's off-mesh connections. Those with an end off the mesh are left out, with a note.
    [[nodiscard]] std::vector<Link> links(double reach, std::vector<Message>& notes) const;

private:
    const Level& given_;
    std::optional<Level> repaired_;
    std::vector<FaceId> source_faces_;
    std::vector<Change> refusals_;
    mutable std::optional<GroundIndex> ground_;
};

} // namespace navcheck
