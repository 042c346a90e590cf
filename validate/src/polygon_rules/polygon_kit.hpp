#pragma once

// What the rules about polygons need. They run only on a document that has some.

#include <navcheck/source_layout.hpp>

#include "navmesh/polygon_geometry.hpp"
#include "navmesh/polygon_places.hpp"
#include "rules/rule_kit.hpp"

namespace navcheck {

/// Also has the rule's findings kept in the order in which it gives them, since they have no face to be sorted by.
const PolygonMesh& polygons_of(RuleContext& context);

/// Of a level export, and else an empty one.
const SourceLayout& layout_of(RuleContext& context);

/// A remark on a polygon, by the number that the layout gives it.
Remark remark_on_source(RuleContext& context, std::uint32_t number, Message message, Message detail = {});

/// Reports remarks that a reader made.
void report_all(RuleContext& context, std::span<const Remark> remarks);

/// A polygon of the ground from above, allowing for the rounding of its own numbers.
class PolygonOutline {
public:
    /// Turns to another polygon, keeping its memory.
    const PolygonOutline& of(const PolygonMesh& mesh, PolygonId polygon);

    [[nodiscard]] bool is_flat() const;
    /// The first corner that turns against the rest, if any.
    [[nodiscard]] std::optional<std::uint32_t> reflex_corner() const;
    /// True for a star, whose corners all turn the same way.
    [[nodiscard]] bool winds_twice() const;

private:
    /// Without repeats, each with its number.
    std::vector<std::pair<Vec, std::uint32_t>> corners_;
    double area_ = 0;
    double noise_ = 0;
};

} // namespace navcheck
