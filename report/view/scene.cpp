#include "report/view/scene.hpp"
#include "base/platform.hpp"
#include "base/text.hpp"
#include "geometry/vectors.hpp"
#include "navmesh/level.hpp"
#include "navmesh/topology.hpp"
#include "validate/agent_islands.hpp"

#include <numeric>

namespace navcheck {
namespace {

Bounds frame_of(const GroundMesh& mesh) {
    std::vector<Point> points;
    for (const Vertex& vertex : mesh.vertices()) {
        points.push_back(to_point({vertex.x, vertex.y, std::isfinite(vertex.z) ? vertex.z : 0}));
    }
    const auto median = [&](double Point::*axis) {
        const auto middle = points.begin() + std::ssize(points) / 2;
        std::ranges::nth_element(points, middle, {}, axis);
        return (*middle).*axis;
    };
    const Point middle{median(&Point::x), median(&Point::y), median(&Point::z)};
    const auto distance = [&](const Point& at) { return length(at - middle); };
    std::ranges::sort(points, {}, distance);
    // Among the furthest hundredth, the first to lie ten times as far out as the one before it is wild.
    Bounds frame{points[0], points[0]};
    for (std::size_t index = 1; index < points.size(); ++index) {
        const double before = distance(points[index - 1]);
        if (points.size() - index <= 1 + points.size() / 100 && before > 0 && distance(points[index]) > 10 * before) {
            break;
        }
        frame = {lowest(frame.min, points[index]), highest(frame.max, points[index])};
    }
    return frame;
}

/// Lost ground may lie outside the mesh.
Bounds frame_of(const GroundMesh& mesh, const Report& report) {
    std::optional<Bounds> frame = mesh.vertex_count() == 0 ? std::nullopt : std::optional{frame_of(mesh)};
    for (const Finding& finding : report.findings) {
        for (const std::vector<Point>& polygon : finding.ground) {
            for (const Point& corner : polygon) {
                frame =
                    frame ? Bounds{lowest(frame->min, corner), highest(frame->max, corner)} : Bounds{corner, corner};
            }
        }
    }
    return frame.value_or(Bounds{{0, 0, 0}, {100, 100, 0}});
}

std::vector<std::uint32_t> islands_in_order(const Scene& scene) {
    std::vector<double> areas(scene.islands.count);
    const GroundMesh& mesh = scene.document.mesh;
    for (const FaceId face : mesh.face_ids()) {
        if (std::ranges::all_of(half_edges(face), [&](HalfEdgeId edge) { return mesh.contains(mesh.start(edge)); })) {
            // In doubles, since the exact area of a face with a wild corner would overflow.
            const auto [a, b, c] = mesh.triangle(face);
            areas[scene.islands.of_face[face.index()]] +=
                std::abs(cross_product(to_point(b) - to_point(a), to_point(c) - to_point(a)).z);
        }
    }
    std::vector<bool> is_cut_off(areas.size());
    for (const Finding& finding : scene.report.findings) {
        if (const std::optional<std::uint32_t> island = scene.island_of(finding)) {
            is_cut_off[*island] = true;
        }
    }
    std::vector<std::uint32_t> order(areas.size());
    std::iota(order.begin(), order.end(), 0U);
    std::ranges::stable_sort(order, std::ranges::greater{}, [&](std::uint32_t island) { return areas[island]; });
    if (const auto main = std::ranges::find_if(order, [&](std::uint32_t island) { return !is_cut_off[island]; });
        main != order.end()) {
        std::rotate(order.begin(), main, main + 1);
    }
    return order;
}

std::vector<std::string_view> colours_of_islands(std::span<const std::uint32_t> order) {
    // Blue is kept for the main island, and red for errors.
    constexpr std::array<std::string_view, 8> others{"#fde68a", "#86efac", "#e9b8f5", "#fdc99b",
                                                     "#c6d96a", "#6ee0cf", "#d6c3a5", "#f9c8de"};
    std::vector<std::string_view> colours(order.size());
    for (std::size_t rank = 0; rank < order.size(); ++rank) {
        colours[order[rank]] = rank == 0 ? "#bfdbfe" : others[(rank - 1) % others.size()];
    }
    return colours;
}

std::map<HalfEdgeId, FaceId> broken_connections_of(const GroundMesh& mesh, const Links& links) {
    std::map<HalfEdgeId, FaceId> broken;
    for (const UnpairedConnection& connection : links.unpaired()) {
        broken[connection.edge] = mesh.connection(connection.edge);
        if (connection.other) {
            broken.emplace(connection.other, face_of(connection.edge));
        }
    }
    std::erase_if(broken, [&](const auto& entry) { return bool{links.twin(entry.first)}; });
    return broken;
}

const Document& document_to_draw(const Outcome& outcome) {
    if (outcome.document() == nullptr) {
        refuse(FailureKind::structure, "there is no mesh to draw");
    }
    return *outcome.document();
}

} // namespace

const GroundStyle& ground_style(std::string_view rule) {
    constexpr std::string_view stripes = "M0 0H2L0 2ZM0 8L8 0H10V2L2 10H0ZM10 8V10H8Z";
    constexpr std::string_view pluses = "M1.8 0H3.2V1.8H5V3.2H3.2V5H1.8V3.2H0V1.8H1.8Z";
    constexpr std::string_view dots = "M1.5 1.5H3.5V3.5H1.5ZM6.5 6.5H8.5V8.5H6.5Z";
    constexpr std::string_view bars = "M0 4H10V5.5H0Z";
    constexpr std::string_view grid = "M0 4H4V0H5V4H10V5H5V10H4V5H0Z";
    // The hues are from Okabe and Ito's palette.
    static constexpr std::array<GroundStyle, 9> styles{{{"ground-lost", "lost", "#d55e00", stripes, "#7a1f00", true},
                                                        {"ground-gained", "gained", "#56b4e9", pluses, "#ffffff"},
                                                        {"surface-changed", "new surface", "#cc79a7", grid, "#ffffff"},
                                                        {"route-lost", "cut off", "#f8f29c", dots, "#1e293b"},
                                                        {"route-gained", "now reached", "#009e73", bars, "#ffffff"},
                                                        {"no-floor", "no floor", "#d55e00", stripes, "#7a1f00", true},
                                                        {"obstructed", "obstructed", "#cc79a7", grid, "#ffffff"},
                                                        {"missed-floor", "missed floor", "#56b4e9", pluses, "#ffffff"},
                                                        {"", "", "#e69f00"}}};
    return *std::ranges::find(styles.begin(), styles.end() - 1, rule, &GroundStyle::rule);
}

Scene::Scene(const Outcome& drawn)
    : title(path_text(path_from_text(drawn.path).filename())),
      verdict(drawn.compared_with    ? "compared with " + *drawn.compared_with
              : drawn.is_only_walked ? "only its routes were checked"
                                     : std::string{to_string(drawn.report.status)}),
      document(document_to_draw(drawn)), report(drawn.report), routes(drawn.routes), outcome(drawn),
      links(outcome.level->twins()), barriers(detail::MeshAccess::view(document.mesh, links), outcome.filter),
      islands(find_islands(document.mesh, links)), frame(frame_of(document.mesh, report)),
      is_comparison(outcome.compared_with ||
                    std::ranges::any_of(level_rules, [&](std::string_view rule) { return report.count(rule) != 0; })),
      off_mesh_links(ground_links(document, links, islands)),
      broken_connections(broken_connections_of(document.mesh, links)) {
    AgentIslands found{document.mesh, links, std::move(islands), barriers, off_mesh_links};
    islands = std::move(found.islands);
    std::erase_if(off_mesh_links,
                  [&](const Link& link) { return link.from.face && link.to.face && !barriers.is_open(link); });
    island_order = islands_in_order(*this);
    std::ranges::stable_partition(island_order, [&](std::uint32_t island) { return !found.is_barred[island]; });
    island_colours = colours_of_islands(island_order);
    for (const std::uint32_t island : island_order) {
        island_colours[island] = found.is_barred[island] ? barred_colour : island_colours[island];
    }
}

std::string Scene::size_text() const {
    return outcome.file_engine != nullptr && document.polygons
               ? count_text(
                     static_cast<std::size_t>(std::ranges::count(document.polygons->states, PolygonState::ground)),
                     "polygon")
               : count_text(document.mesh.face_count(), "face");
}

std::optional<std::uint32_t> Scene::island_of(const Finding& finding) const {
    return finding.rule == "island" && document.mesh.contains(finding.subject.face)
               ? std::optional{islands.of_face[finding.subject.face.index()]}
               : std::nullopt;
}

const GroundStyle* Scene::fill_of(std::string_view rule) const {
    const auto fills = [&](const Finding& finding) { return !finding.ground.empty() && finding.rule == rule; };
    return std::ranges::any_of(report.findings, fills) ? &ground_style(rule) : nullptr;
}

std::vector<Vertex> Scene::outline(const Subject& subject) const {
    const GroundMesh& mesh = document.mesh;
    std::vector<Vertex> corners;
    if (mesh.contains(subject.vertex)) {
        corners.push_back(mesh.vertex(subject.vertex));
    }
    for (unsigned k = 0; mesh.contains(subject.face) && k < (subject.edge ? 2U : 3U); ++k) {
        if (const HalfEdgeId edge = half_edge(subject.face, (subject.edge.value_or(0) + k) % 3);
            mesh.contains(mesh.start(edge))) {
            corners.push_back(mesh.corner(edge));
        }
    }
    return corners;
}

} // namespace navcheck
