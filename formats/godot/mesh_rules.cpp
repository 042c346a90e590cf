#include "formats/godot/mesh_rules.hpp"
#include "base/work_limit.hpp"
#include "formats/godot/origin.hpp"
#include "geometry/box_tree.hpp"
#include "geometry/triangulate.hpp"
#include "navmesh/polygon_geometry.hpp"
#include "navmesh/polygon_places.hpp"

#include <navcheck/rule_context.hpp>

#include <limits>

namespace navcheck::godot {
namespace {

void check_edge_merge(RuleContext& context) {
    const PolygonMesh& mesh = *context.polygons();
    if (origin_of(mesh) == nullptr) {
        return;
    }
    for (const RefusedEdge& refused : origin_of(mesh)->refused_edges) {
        context.report({}, [&] {
            const auto [first, second] = refused.holders;
            Remark remark =
                remark_on(mesh, refused.edge,
                          say("Godot refuses {}: {} and {} already join the same two cells",
                              edge_text(mesh, refused.edge), edge_text(mesh, first), edge_text(mesh, second)),
                          say("it runs {}, and they run {} and {}", ends_text(mesh, refused.edge),
                              ends_text(mesh, first), ends_text(mesh, second)));
            add_edge(remark, mesh, first);
            add_edge(remark, mesh, second);
            const auto is_own = [&](PolygonEdgeId edge) {
                return &mesh.group(mesh.owner(edge)) == &mesh.group(mesh.owner(refused.edge));
            };
            return is_own(first) && is_own(second) ? of_its_tile(std::move(remark), mesh.number(refused.edge)) : remark;
        });
    }
}

/// Godot finds the nearest point of a polygon on the triangles of a fan from its first corner, by barycentric
/// coordinates in floats. Their determinant cancels on a long thin triangle, so a point in it comes out this far off,
/// until the next triangle is nearer. The real engine's worst errors are within a tenth of this.
double drift_on(const Point& a, const Point& b, const Point& c) {
    const double longest = std::max({length(b - a), length(c - b), length(a - c)});
    const double width = longest > 0 ? length(cross_product(b - a, c - a)) / longest : 0;
    return width > 0 ? std::min(std::numeric_limits<float>::epsilon() * longest * longest * longest / (width * width),
                                width / 2)
                     : 0;
}

void check_huge_polygon(RuleContext& context) {
    const PolygonMesh& mesh = *context.polygons();
    const double most_drift = mesh.placement.axes == Axes::space ? 0.5 : 2;
    for (const PolygonId polygon : mesh.polygon_ids()) {
        const auto corner = [&](std::uint32_t k) { return mesh.start(mesh.edge(polygon, k)); };
        double drift = 0;
        for (std::uint32_t k = 2; mesh.is_ground(polygon) && k < mesh.size(polygon); ++k) {
            drift = std::max(drift, drift_on(corner(0), corner(k - 1), corner(k)));
        }
        if (drift > most_drift) {
            context.report({}, [&] {
                const Box box = box_of(mesh, polygon);
                return of_its_tile(
                    remark_on(mesh, polygon,
                              say("{} is {} across, so that Godot's floats miss a goal on it by up to {}",
                                  polygon_text(mesh, polygon), Length{length(box.max - box.min) * mesh.placement.scale},
                                  Length{drift * mesh.placement.scale})));
            });
        }
    }
}

/// By the crossings of a ray, from above.
bool encloses(std::span<const Point> outline, const Point& at, WorkLimit& work) {
    bool is_inside = false;
    for (std::size_t k = 0; k < outline.size() && work.spend(); ++k) {
        const Point& a = outline[k];
        const Point& b = outline[(k + 1) % outline.size()];
        is_inside =
            is_inside != ((a.y > at.y) != (b.y > at.y) && at.x < a.x + (b.x - a.x) * (at.y - a.y) / (b.y - a.y));
    }
    return is_inside;
}

/// Outlines, among which those round a point are found.
class OutlineTree {
public:
    explicit OutlineTree(std::vector<std::vector<Point>> given) : outlines(std::move(given)), tree_(boxes()) {}

    /// Calls `visit` with the number of each.
    template <class Visit>
    void round(const Point& at, WorkLimit& work, Visit visit) const {
        tree_.search(
            [&](const BoxTree::Node& node, std::uint32_t) {
                return work.spend() && node.box.touches({at, at});
            },
            [&](std::uint32_t index) {
                if (encloses(outlines[index], at, work)) {
                    visit(index);
                }
                return false;
            });
    }

    const std::vector<std::vector<Point>> outlines;

private:
    [[nodiscard]] std::vector<Box> boxes() const {
        std::vector<Box> found(outlines.size());
        for (std::size_t index = 0; index < found.size(); ++index) {
            found[index] = {outlines[index].front(), outlines[index].front()};
            std::ranges::for_each(outlines[index], [&](const Point& at) { found[index].include({at, at}); });
        }
        return found;
    }

    BoxTree tree_;
};

/// A hole lies wholly within an odd number of other outlines.
bool is_hole(const OutlineTree& all, std::size_t outline, WorkLimit& work) {
    std::size_t depth = 0;
    all.round(all.outlines[outline].front(), work, [&](std::uint32_t other) {
        const auto is_within = [&](const Point& at) { return encloses(all.outlines[other], at, work); };
        depth += other != outline && std::ranges::all_of(all.outlines[outline], is_within) ? 1U : 0U;
    });
    return depth % 2 != 0;
}

} // namespace

std::vector<Finding> covered_holes(const PolygonMesh& mesh, std::size_t group,
                                   std::span<const std::vector<Point>> outlines) {
    std::vector<std::vector<Point>> sound;
    std::ranges::copy_if(outlines, std::back_inserter(sound), [](const std::vector<Point>& outline) {
        return outline.size() > 2 && std::ranges::all_of(outline, [](const Point& at) { return is_finite(at); });
    });
    if (sound.size() < 2) {
        return {};
    }
    std::vector<PolygonId> polygons;
    std::ranges::copy_if(mesh.polygons_of(group), std::back_inserter(polygons),
                         [&](PolygonId polygon) { return mesh.is_ground(polygon); });
    std::vector<std::vector<Point>> shapes(polygons.size());
    for (std::size_t index = 0; index < polygons.size(); ++index) {
        shapes[index].resize(mesh.size(polygons[index]));
        std::ranges::generate(shapes[index],
                              [&, k = 0U]() mutable { return mesh.start(mesh.edge(polygons[index], k++)); });
    }
    WorkLimit work{500, polygons.size() + sound.size()};
    const OutlineTree drawn{std::move(sound)};
    const OutlineTree ground{std::move(shapes)};
    std::vector<Finding> found;
    for (std::size_t number = 0; number < drawn.outlines.size(); ++number) {
        const std::vector<Point>& hole = drawn.outlines[number];
        double balance = 0;
        std::optional<std::pair<PolygonId, Point>> cover;
        for (const auto& [a, b, c] : is_hole(drawn, number, work) ? triangulate(hole) : std::vector<CornerTriple>{}) {
            const Point middle = (hole[a] + hole[b] + hole[c]) * (1.0 / 3);
            std::size_t depth = 0;
            drawn.round(middle, work, [&](std::uint32_t) { ++depth; });
            std::optional<PolygonId> over;
            ground.round(middle, work, [&](std::uint32_t index) { over = polygons[index]; });
            // An outline within the hole is ground again.
            balance +=
                depth % 2 != 0 ? 0 : (over ? 1 : -1) * length(cross_product(hole[b] - hole[a], hole[c] - hole[a]));
            cover = over && depth % 2 == 0 ? std::pair{*over, middle} : cover;
        }
        if (balance > 0 && cover && !work.is_passed()) {
            Remark remark = of_its_tile(
                remark_on(mesh, cover->first, say("{} covers a hole in the outlines", polygon_text(mesh, cover->first)),
                          say("the hole's first corner is at {}", own_text(mesh, hole.front()))),
                static_cast<std::uint32_t>(number));
            const Remark there = remark_at(mesh, cover->second, "", "");
            remark.position = there.position;
            remark.place.source_position = there.place.source_position;
            found.push_back(finding_of("outline-covered", std::move(remark)));
        }
    }
    if (work.is_passed()) {
        found.push_back(
            finding_of("incomplete",
                       {.message = "outline-covered stopped at its limit of work, so there may be more than it reports",
                        .key = "outline-covered"}));
    }
    return found;
}

Rule edge_merge() {
    return {.name = "edge-merge",
            .severity = Severity::error,
            .summary = "More than two edges fall on the same two cells of Godot's grid.",
            .explanation = "Godot stores no neighbours. It rounds both ends of every edge down to a grid, and joins "
                           "the first two edges that then agree. Each further one is left as a wall, and counted in "
                           "\"Navigation region synchronization had N edge error(s)\" or \"More than 2 edges\". The "
                           "cause is a polygon that is there twice, or one that is thinner than the grid. By default "
                           "the grid is 0.025 (0.1 in 2D), and 0.25 (1 in 2D) before Godot 4.5.1.",
            .remedy = "Run `navcheck fix --in-place`. Between regions, it is better to delete or move the one that "
                      "lies over another. Between cells, erase one, or keep one navigation layer.",
            .check = check_edge_merge,
            .judges_polygons = true};
}

Rule cell_size() {
    return {.name = "cell-size",
            .summary = "A Godot mesh was baked on finer cells than the project's map has.",
            .explanation =
                "Its details can then be smaller than the grid on which Godot joins edges. Godot warns of it only when "
                "a mesh is assigned while the game runs. It is checked where a `project.godot` is found.",
            .remedy = "Give the mesh and `navigation/3d/default_cell_size` and `default_cell_height` the same values "
                      "(`2d` for a polygon), and bake again.",
            .judges_polygons = true};
}

Rule huge_polygon() {
    return {.name = "huge-polygon",
            .summary = "A polygon is so large that Godot misses goals on it.",
            .explanation =
                "Godot works out in floats where on a polygon a goal lies. On one that reaches far out from a "
                "short edge, the path then ends beside the goal. It is reported once that can be more than "
                "2 pixels, or half a metre.",
            .remedy = "Draw the outline closer round the level, or cut the polygon into smaller ones.",
            .check = check_huge_polygon,
            .judges_polygons = true};
}

Rule outline_covered() {
    return {
        .name = "outline-covered",
        .summary = "The polygons of a NavigationPolygon cover a hole in its outlines.",
        .explanation = "An outline that lies within another was once a hole. A new bake takes every outline for ground "
                       "and fills it, so agents walk through what it was drawn round.",
        .remedy = "Put a NavigationObstacle2D or a collision shape there and bake again. If it is meant to be ground, "
                  "delete the inner outline.",
        .judges_polygons = true};
}

} // namespace navcheck::godot
