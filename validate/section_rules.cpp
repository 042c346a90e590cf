// The rules about what a ground-mesh file holds beside its mesh.

#include "navmesh/section_parts.hpp"
#include "validate/rule_kit.hpp"

namespace navcheck {
namespace {

/// Whether a point lies in or on a clockwise convex outline, in logarithmic time.
bool encloses(std::span<const Vertex> outline, const Vertex& point) {
    if (outline.size() < 3 || !in_range(point, largest_max_coord)) {
        return false;
    }
    const auto is_inside_edge = [&](std::size_t index) {
        return cross(outline[index], outline[(index + 1) % outline.size()], point) <= 0;
    };
    // The diagonals from the first corner turn clockwise, and the point lies between two of them.
    const auto diagonals = outline.subspan(2, outline.size() - 3);
    const auto beyond =
        std::ranges::partition_point(diagonals, [&](const Vertex& end) { return cross(outline[0], end, point) <= 0; });
    const auto wedge = static_cast<std::size_t>(beyond - diagonals.begin()) + 1;
    return is_inside_edge(0) && is_inside_edge(outline.size() - 1) && is_inside_edge(wedge);
}

/// Corners in line with their neighbours would give `encloses` wedges with no width.
std::vector<Vertex> turning_corners(std::span<const Vertex> outline) {
    std::vector<Vertex> distinct{outline.begin(), outline.end()};
    distinct.erase(std::unique(distinct.begin(), distinct.end(), same_from_above), distinct.end());
    if (distinct.size() > 1 && same_from_above(distinct.front(), distinct.back())) {
        distinct.pop_back();
    }
    std::vector<Vertex> corners;
    for (std::size_t i = 0, n = distinct.size(); i < n; ++i) {
        if (cross(distinct[(i + n - 1) % n], distinct[i], distinct[(i + 1) % n]) != 0) {
            corners.push_back(distinct[i]);
        }
    }
    return corners;
}

class ReferenceCheck {
public:
    explicit ReferenceCheck(RuleContext& context)
        : context_(context), tree_(context.document().tree), mapping_(context.document()),
          reported_(tree_.elements.size()) {}

    void run() {
        if (!mapping_.is_opaque) {
            check_cells();
            check_positions();
        }
        for (const OffMeshSection& section : off_mesh_sections(tree_)) {
            for (const ElementId id : section.end_points) {
                if (!mapping_.is_opaque && !parse_position(tree_[id].attribute("position").value_or(""))) {
                    report(id, [] { return Remark{"<endPoint> has no position of the form cell:x,y"}; });
                }
            }
            for (const ElementId id : section.connections) {
                check_index(id, "from", section.end_points.size(), "end point", "end points");
                check_index(id, "to", section.end_points.size(), "end point", "end points");
            }
        }
    }

private:
    template <class Describe>
    void report(ElementId id, Describe describe) {
        if (!reported_[id.index()]) {
            reported_[id.index()] = true;
            context_.report(id, describe);
        }
    }

    void check_index(ElementId id, std::string_view name, std::size_t count, std::string_view one,
                     std::string_view many) {
        if (static_cast<std::uint32_t>(integer_attribute(tree_[id], name).value_or(-1)) >= count) {
            report(id, [&] {
                return Remark{fmt::format("{}={} of <{}> names no {}", name,
                                          in_quotes(tree_[id].attribute(name).value_or("")), tree_[id].name, one),
                              index_range_text(count, many)};
            });
        }
    }

    void check_cells() {
        for (const Mapping::Cell& cell : mapping_.cells) {
            for (const ElementId edge : cell.edges) {
                check_index(edge, "startVert", context_.mesh().vertex_count(), "vertex", "vertices");
                if (tree_[edge].attribute("connection") && integer_attribute(tree_[edge], "connection") != -1) {
                    check_index(edge, "connection", mapping_.cells.size(), "cell", "cells");
                }
            }
        }
    }

    void check_positions() {
        std::map<CellId, std::vector<Vertex>> corners;
        for (const PlacedElement& placed : positions(context_.document())) {
            const Position& position = placed.position;
            const std::span<const Vertex> outline = mapping_.outline(position.cell);
            const bool exists = position.cell.index() < mapping_.cells.size();
            if (!outline.empty() && !corners.contains(position.cell)) {
                corners[position.cell] = turning_corners(outline);
            }
            if (exists && (outline.empty() || encloses(corners[position.cell], {position.x, position.y}))) {
                continue;
            }
            report(placed.element, [&] {
                return Remark{
                    .message = fmt::format("the position of <{}> {} cell {}{}", shorten(tree_[placed.element].name),
                                           exists ? "lies outside" : "names", signed_index(position.cell),
                                           exists ? "" : ", which does not exist"),
                    .detail = exists ? "" : index_range_text(mapping_.cells.size(), "cells"),
                    .position = to_point(
                        {position.x, position.y, outline.empty() || !std::isfinite(outline[0].z) ? 0 : outline[0].z})};
            });
        }
    }

    RuleContext& context_;
    const ElementTree& tree_;
    Mapping mapping_;
    std::vector<bool> reported_;
};

void check_unread_data(RuleContext& context) {
    if (const std::optional<RawBlock>& raw = context.document().raw_block) {
        context.report({}, [&] {
            return Remark{.message =
                              fmt::format("the file goes on with a raw block of {}, which is kept but not checked",
                                          count_text(raw->bytes.size(), "byte")),
                          .place = {.offset = raw->offset}};
        });
    }
}

} // namespace

Rule rules::broken_reference() {
    return {.name = "broken-reference",
            .summary = "Another section names something that does not exist.",
            .explanation =
                "A cell of `mappingTo2D` names a missing vertex or cell, an off-mesh connection names a "
                "missing end point, or a `position` names a missing cell or lies outside it. The first number "
                "of a position is a cell, not a face. Where `mappingTo2D` has `vert` elements of its own, "
                "their meaning is not known, and neither its indices nor any position is judged.",
            .remedy = "The sections were probably saved for an earlier version of the mesh. Place them again and save.",
            .example = example_xml({{0, 0}, {0, 100}, {100, 0}}, {{0, 1, 2}},
                                   "  <anchors>\n    <anchor position=\"3:10,10\"/>\n  </anchors>\n"),
            .check = [](RuleContext& context) { ReferenceCheck{context}.run(); }};
}

Rule rules::unread_data() {
    return {.name = "unread-data",
            .severity = Severity::note,
            .summary = "A tokenised file goes on with a raw block.",
            .explanation =
                "Token 255 opens data whose layout is not published, such as partitioning. The mesh before it "
                "is checked. The block and all that follows are kept as bytes, and can be written back to "
                "`.tok` but not to XML.",
            .remedy = "Nothing needs doing, unless the faces change: then save the mesh from the engine again.",
            .check = check_unread_data};
}

} // namespace navcheck
