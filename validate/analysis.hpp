#pragma once

#include "base/work_limit.hpp"
#include "navmesh/islands.hpp"
#include "validate/joins.hpp"
#include "validate/overlaps.hpp"

#include <navcheck/rule_context.hpp>

#include <future>

namespace navcheck {

JoinTolerance tolerance_of(const ValidateOptions& options);

namespace detail {

/// What is worked out once and shared by the built-in rules.
class Analysis {
public:
    Analysis(const GroundMesh& checked, const Links& linked, const ValidateOptions& chosen);

    const GroundMesh& mesh;
    const Links& links;
    const ValidateOptions& options;
    const std::int32_t max_coord;
    /// The shape of a face that points up, under the chosen winding.
    const FaceShape upward;
    const FaceShape downward;
    const JoinTolerance tolerance;

    /// Whether the mesh is worth a second thread, and may have one.
    bool uses_a_thread = false;

    /// Nothing for a face that is not judged, because a corner is missing, out of range or not finite.
    [[nodiscard]] std::optional<FaceShape> shape(FaceId face) const {
        return shapes_[face.index()] == not_judged ? std::nullopt : std::optional{shapes_[face.index()]};
    }
    /// The faces that are not plainly clockwise, in order. A sound mesh has none, so rules need not look at the rest.
    [[nodiscard]] std::span<const FaceId> odd_faces() const { return odd_faces_; }
    [[nodiscard]] bool is_reversed(FaceId face) const { return shape(face) == downward; }
    /// True for a mismatched connection that follows from one face being reversed, while that is reported.
    [[nodiscard]] bool follows_from_winding(const UnpairedConnection& connection) const;

    /// True for a face with no error of its own, which the warnings may judge.
    [[nodiscard]] bool is_sound(FaceId face) const {
        return shape(face) == upward && !has_bad_connection_[face.index()];
    }

    [[nodiscard]] WorkLimit work_limit() const { return {options.max_work, mesh.face_count()}; }
    /// Searched for on first use.
    const Joins& joins();

    /// Searched for on first use, or since `search_ahead`.
    const Overlaps& overlaps();
    /// Found anew, unless `search_ahead` has them.
    Islands take_islands();
    /// Has a second thread start on the overlaps and the islands, which take as long as all other rules together.
    void search_ahead();

private:
    static constexpr auto not_judged = static_cast<FaceShape>(0xff);
    void judge_shapes();
    void finish_searching_ahead();

    std::vector<FaceShape> shapes_;
    std::vector<FaceId> odd_faces_;
    bool winding_is_on_;
    std::vector<bool> has_bad_connection_;
    std::optional<Joins> joins_;
    std::optional<Overlaps> overlaps_;
    std::optional<Islands> islands_;
    /// It fills those two. It is last, since its thread uses the others until it is destroyed.
    std::future<void> searching_ahead_;
};

} // namespace detail

} // namespace navcheck
