#include "formats/polygons/sheet.hpp"

namespace navcheck {
namespace {

using NodePair = std::pair<std::uint32_t, std::uint32_t>;

/// The sides that only one triangle has, sorted. Empty if a side is there twice, or has only one node.
std::vector<NodePair> outer_sides(std::span<const CornerTriple> triangles) {
    std::vector<NodePair> sides;
    for (const auto& [a, b, c] : triangles) {
        sides.insert(sides.end(), {{a, b}, {b, c}, {c, a}});
    }
    std::ranges::sort(sides);
    std::vector<NodePair> outer;
    if (std::ranges::adjacent_find(sides) == sides.end() &&
        std::ranges::none_of(sides, [](const NodePair& side) { return side.first == side.second; })) {
        std::ranges::copy_if(sides, std::back_inserter(outer), [&](const NodePair& side) {
            return !std::ranges::binary_search(sides, NodePair{side.second, side.first});
        });
    }
    return outer;
}

void take_outline_as_rim(const Sheet& sheet, PolygonId polygon, PolygonPieces& pieces) {
    pieces.rim.clear();
    for (std::uint32_t k = 0; k < sheet.mesh.size(polygon); ++k) {
        pieces.rim.push_back({k, sheet.mesh.edge(polygon, k), 0});
    }
}

/// False unless the triangles have one outline, which runs through the corners in order and stays on the edges.
bool trace_rim(const Sheet& sheet, PolygonId polygon, PolygonPieces& pieces) {
    if (const auto& only = pieces.triangles; pieces.nodes.size() == 3 && only.size() == 1) {
        take_outline_as_rim(sheet, polygon, pieces);
        return only[0][1] == (only[0][0] + 1) % 3 && only[0][2] == (only[0][0] + 2) % 3;
    }
    const std::vector<NodePair> outer = outer_sides(pieces.triangles);
    const std::uint32_t size = sheet.mesh.size(polygon);
    const double tolerance = 1 + sheet.mesh.placement.scale / 100;
    std::uint32_t corner = 0;
    pieces.rim.assign(1, {0, sheet.mesh.edge(polygon, 0), 0});
    while (pieces.rim.size() <= outer.size()) {
        const PolygonPieces::RimNode last = pieces.rim.back();
        const auto side = std::ranges::lower_bound(outer, NodePair{last.node, 0});
        if (side == outer.end() || side->first != last.node) {
            return false;
        }
        const std::uint32_t node = side->second;
        if (node < size) {
            if (node != ++corner) {
                return node == 0 && corner == size && pieces.rim.size() == outer.size();
            }
            pieces.rim.push_back({node, sheet.mesh.edge(polygon, node), 0});
            continue;
        }
        const Vec at = from_above(pieces.nodes[node]);
        const double share = nearest_share(at, from_above(sheet.start(last.edge)), from_above(sheet.end(last.edge)));
        if (!(share > last.share && share < 1 && norm(at - from_above(sheet.at(last.edge, share))) <= tolerance)) {
            return false;
        }
        pieces.rim.push_back({node, last.edge, share});
    }
    return false;
}

bool take_detail(const Sheet& sheet, PolygonId polygon, PolygonPieces& pieces) {
    const PolygonDetail& detail = sheet.mesh.detail;
    const PolygonDetail::Range& range = detail.ranges[polygon.index()];
    for (const Point& own : std::span{detail.vertices}.subspan(range.first_vertex, range.vertex_count)) {
        const Point& at = pieces.nodes.emplace_back(to_mesh_units(sheet.mesh.placement, own));
        if (!(std::max({std::abs(at.x), std::abs(at.y), std::abs(at.z)}) <= largest_max_coord)) {
            return false;
        }
    }
    for (const auto& [a, b, c] : std::span{detail.triangles}.subspan(range.first_triangle, range.triangle_count)) {
        pieces.triangles.push_back({a, b, c});
    }
    return trace_rim(sheet, polygon, pieces);
}

/// Where a corner is straight or nearly so, a fan would have a face that rounding flattens.
bool is_plainly_convex(std::span<const Point> corners) {
    std::array<std::size_t, 2> turns{};
    for (std::size_t k = 0; k < corners.size(); ++k) {
        const Vec in = from_above(corners[(k + 1) % corners.size()] - corners[k]);
        const Vec out = from_above(corners[(k + 2) % corners.size()] - corners[(k + 1) % corners.size()]);
        if (std::abs(leftward(in, out)) > rough_norm(in) + rough_norm(out)) {
            ++turns[leftward(in, out) > 0 ? 1 : 0];
        }
    }
    return std::max(turns[0], turns[1]) == corners.size();
}

void cut_outline(const Sheet& sheet, PolygonId polygon, PolygonPieces& pieces) {
    const std::uint32_t size = sheet.mesh.size(polygon);
    pieces.nodes.resize(size);
    pieces.triangles.clear();
    take_outline_as_rim(sheet, polygon, pieces);
    constexpr std::uint32_t largest_fan = 8;
    if (size == 3 || (size <= largest_fan && is_plainly_convex(pieces.nodes))) {
        for (std::uint32_t k = 2; k < size; ++k) {
            pieces.triangles.push_back({0, k - 1, k});
        }
        return;
    }
    std::vector<Point> rounded(size);
    std::ranges::transform(pieces.nodes, rounded.begin(), [](const Point& at) {
        return Point{std::round(at.x), std::round(at.y)};
    });
    pieces.triangles = triangulate(rounded);
}

} // namespace

bool PolygonPieces::cut(const Sheet& sheet, PolygonId polygon) {
    nodes.clear();
    triangles.clear();
    for (std::uint32_t k = 0; k < sheet.mesh.size(polygon); ++k) {
        nodes.push_back(sheet.start(sheet.mesh.edge(polygon, k)));
    }
    const bool has_detail = !sheet.mesh.detail.ranges.empty();
    if (has_detail && take_detail(sheet, polygon, *this)) {
        return true;
    }
    cut_outline(sheet, polygon, *this);
    return !has_detail;
}

} // namespace navcheck
