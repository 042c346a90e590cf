#pragma once

#include <navcheck/mesh.hpp>
#include <navcheck/validate.hpp>

#include <concepts>

namespace navcheck {

namespace detail {
class Check;
class FindingSink;
} // namespace detail

/// What a rule sees. The mesh may be invalid, so the accessors here take any id and check it.
class RuleContext {
public:
    /// For the library's own use.
    RuleContext(detail::Check& check, detail::FindingSink& sink) : check_(check), sink_(sink) {}

    /// The polygons of another engine's file, or null. Unlike the next three, this does not have the ground made.
    [[nodiscard]] const PolygonMesh* polygons() const;
    [[nodiscard]] const Document& document() const;
    [[nodiscard]] const GroundMesh& mesh() const { return document().mesh; }
    [[nodiscard]] const Links& links() const;
    [[nodiscard]] const ValidateOptions& options() const;

    /// A vertex, or nothing if it does not exist.
    [[nodiscard]] std::optional<Vertex> vertex(VertexId id) const;
    /// The corners of a face. Nothing when the face does not exist, or a corner is missing, out of range or not finite.
    [[nodiscard]] std::optional<Triangle> triangle(FaceId face) const;
    /// Which way a face points. Nothing in the same cases as `triangle`.
    [[nodiscard]] std::optional<FaceShape> shape(FaceId face) const;

    /// Counts one finding. `describe` returns its Remark, and is called only if the finding may be shown.
    /// The subject is filled in, and so are the position and the place unless it gives them.
    template <std::invocable Describe>
    void report(const Subject& subject, Describe&& describe) {
        if (count(subject)) {
            keep(subject, std::forward<Describe>(describe)());
        }
    }
    void report(const Subject& subject, Message message) {
        report(subject, [&] { return Remark{std::move(message)}; });
    }

private:
    friend detail::Check& check_of(const RuleContext& context);

    bool count(const Subject& subject);
    void keep(const Subject& subject, Remark remark);

    detail::Check& check_;
    detail::FindingSink& sink_;
};

} // namespace navcheck
