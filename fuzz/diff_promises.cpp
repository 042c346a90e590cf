#include "diff_promises.hpp"
#include "api/verbs.hpp"
#include "geometry/vectors.hpp"
#include "ground_truth.hpp"

#include <navcheck/diff.hpp>
#include <navcheck/mesh.hpp>

#include <fmt/format.h>

namespace navcheck::fuzz {
namespace {

constexpr double diff_step = 50;

/// The faces in this order, with the connections between them.
GroundMesh of_faces(const GroundMesh& mesh, std::span<const FaceId> kept) {
    GroundMesh part;
    std::ranges::for_each(mesh.vertices(), [&](const Vertex& at) { part.add_vertex(at); });
    std::vector<FaceId> numbers(mesh.face_count());
    for (const FaceId face : kept) {
        numbers[face.index()] = part.add_face({});
    }
    for (const FaceId face : kept) {
        part.set_attribute(numbers[face.index()], FaceAttribute::surface_type,
                           mesh.attribute(face, FaceAttribute::surface_type));
        for (const HalfEdgeId edge : half_edges(face)) {
            const HalfEdgeId own = half_edge(numbers[face.index()], edge_number(edge));
            part.set_start(own, mesh.start(edge));
            part.set_corner_height(own, mesh.corner_height(edge));
            part.set_connection(own, mesh.connection(edge) ? numbers[mesh.connection(edge).index()] : FaceId{});
        }
    }
    return part;
}

Outcome diff_of(Document older, Document newer, double radius) {
    RunSettings settings{.radius = radius, .reach = 0, .tolerance = 0};
    return diff(run(std::move(older), diff_input_settings(settings)),
                run(std::move(newer), diff_input_settings(settings)), settings);
}

bool covers(const std::vector<Point>& polygon, const Point& point) {
    Point normal;
    for (std::size_t k = 0; k < polygon.size(); ++k) {
        const Point& after = polygon[(k + 1) % polygon.size()];
        if (cross_product(after - polygon[k], point - polygon[k]).z > 1e-9) {
            return false;
        }
        normal = normal + cross_product(after - polygon[0], polygon[k] - polygon[0]);
    }
    return std::abs(dot(normal, point - polygon[0])) <= 0.01 * normal.z;
}

const Finding* finding_at(const Outcome& outcome, std::string_view rule, const Point& point) {
    for (const Finding& finding : outcome.report.findings) {
        if (finding.rule == rule &&
            std::ranges::any_of(finding.ground, [&](const auto& polygon) { return covers(polygon, point); })) {
            return &finding;
        }
    }
    return nullptr;
}

double area_of_rule(const Outcome& outcome, std::string_view rule) {
    double area = 0;
    for (const Finding& finding : outcome.report.findings) {
        area += finding.rule == rule ? finding.area.value_or(-1e9) : 0;
    }
    return area;
}

/// Off the grid, with their heights.
std::vector<Point> points_on(const GroundMesh& mesh, FaceId face) {
    std::vector<Point> points;
    for (const Point& sample : samples_of(mesh, face)) {
        for (const Hit& hit : hits_at(mesh, sample)) {
            if (hit.face == face) {
                points.push_back({sample.x, sample.y, hit.height});
            }
        }
    }
    return points;
}

std::string broken_cover_promise(const Outcome& outcome, std::string_view rule, const GroundMesh& own,
                                 const GroundMesh& other) {
    const auto surface = [](const GroundMesh& mesh, FaceId face) {
        return mesh.attribute(face, FaceAttribute::surface_type).value_or(0);
    };
    for (const FaceId face : own.face_ids()) {
        for (const Point& point : points_on(own, face)) {
            bool is_covered = false;
            bool is_alike = false;
            bool is_borderline = false;
            for (const Hit& hit : hits_at(other, point)) {
                const double apart = std::abs(hit.height - point.z);
                is_covered = is_covered || apart < diff_step;
                is_alike = is_alike || (apart < diff_step && surface(own, face) == surface(other, hit.face));
                is_borderline = is_borderline || std::abs(apart - diff_step) < 0.1;
            }
            // A patch that is thinner than a hundredth is dropped even with no tolerance.
            const auto is_near_an_edge = [&](const Point& by) {
                return hits_at(other, point + by).size() != hits_at(other, point).size();
            };
            if (is_borderline ||
                std::ranges::any_of(std::array<Point, 4>{{{0.03, 0}, {-0.03, 0}, {0, 0.03}, {0, -0.03}}},
                                    is_near_an_edge)) {
                continue;
            }
            if ((finding_at(outcome, rule, point) == nullptr) != is_covered) {
                return fmt::format("{} is right at {}, {}, {}", rule, point.x, point.y, point.z);
            }
            if (rule == "ground-lost" &&
                (finding_at(outcome, "surface-changed", point) != nullptr) != (is_covered && !is_alike)) {
                return fmt::format("surface-changed is right at {}, {}, {}", point.x, point.y, point.z);
            }
        }
    }
    return {};
}

/// A floor less some of its faces, repaired so that it can be walked, and with links.
struct Edit {
    Edit(const GroundMesh& floor, std::span<const std::pair<Point, Point>> jumps, const Pick& pick)
        : has(floor.face_count()) {
        std::vector<FaceId> kept;
        for (const FaceId face : floor.face_ids()) {
            has[face.index()] = face == FaceId{0} || pick(0, 11) != 0;
            if (has[face.index()]) {
                kept.push_back(face);
            }
        }
        made = run(Document{retriangulated(of_faces(floor, kept), pick)}, {.task = Task::repair});
        document = *made.document();
        const GroundIndex ground{made.mesh()};
        for (const auto& [start, end] : jumps) {
            const auto from = ground.ground_at(start);
            const auto to = ground.ground_at(end);
            if (from && to && length(from->at - start) + length(to->at - end) < 0.1 && pick(0, 3) != 0) {
                links.push_back({*from, *to});
                document.links.push_back({*from, *to});
            }
        }
    }

    std::vector<bool> has;
    Outcome made;
    Document document;
    std::vector<Link> links;
};

/// For each two points, whether the agent gets from the first to the second. Nothing for a point with little room.
std::vector<std::optional<std::vector<bool>>> ways_between(const Edit& edit, std::span<const Point> points,
                                                           double radius) {
    const GroundIndex ground{edit.made.mesh()};
    Pathfinder finder{RouteIndex{edit.made.mesh(), edit.links}};
    std::vector<std::optional<std::vector<bool>>> ways(points.size());
    for (std::size_t index = 0; index < points.size(); ++index) {
        const GroundPoint from = ground.ground_at(points[index]).value_or(GroundPoint{});
        if (finder.clearance_at(from) > 1.5 * radius + 0.1) {
            std::ranges::transform(points, std::back_inserter(ways[index].emplace()), [&](const Point& goal) {
                const GroundPoint to = ground.ground_at(goal).value_or(GroundPoint{});
                return radius == 0 ? finder.reaches(from, to)
                                   : finder.find_route(from, to, {radius, 0}).status == RouteStatus::open;
            });
        }
    }
    return ways;
}

std::string broken_way_promise(const Outcome& outcome, std::string_view rule, const Edit& own, const Edit& other,
                               std::span<const Point> points, double radius, bool has_every_face) {
    const auto before = ways_between(own, points, radius);
    const auto after = ways_between(other, points, radius);
    std::vector<const Finding*> findings;
    std::ranges::transform(points, std::back_inserter(findings),
                           [&](const Point& point) { return finding_at(outcome, rule, point); });
    const bool has_links = !own.links.empty() || !other.links.empty();
    bool is_any_lost = false;
    for (std::size_t pair = 0; pair < points.size() * points.size(); ++pair) {
        const std::size_t from = pair / points.size();
        const std::size_t to = pair % points.size();
        const auto leads = [&](const auto& ways) {
            const auto& row = ways[from];
            return row && (*row)[to];
        };
        if (!before[from] || !before[to] || !after[from] || !after[to] || !leads(before)) {
            continue;
        }
        is_any_lost = is_any_lost || !leads(after);
        if (!has_links && leads(after) != (findings[from] == findings[to])) {
            return fmt::format("two places have the same {} just if they are still joined: {}, {} and {}, {}", rule,
                               points[from].x, points[from].y, points[to].x, points[to].y);
        }
    }
    if (is_any_lost ? outcome.report.count(rule) == 0 : has_every_face && outcome.report.count(rule) != 0) {
        return fmt::format("there is a {} just if some way has changed so", rule);
    }
    const GroundIndex ground{own.made.mesh()};
    for (const Finding& finding : outcome.report.findings) {
        if (finding.rule == rule && !ground.nearest_ground(finding.position.value_or(Point{}), 0.05)) {
            return fmt::format("a {} is placed on the ground that has the way", rule);
        }
    }
    return {};
}

} // namespace

GroundMesh retriangulated(const GroundMesh& mesh, const Pick& pick) {
    GroundMesh cut = mesh;
    const Links links{mesh};
    std::vector<HalfEdgeId> heirs(mesh.corners().size());
    std::ranges::copy(mesh.half_edge_ids(), heirs.begin());
    for (const FaceId face : mesh.face_ids()) {
        const auto [a, b, c] = mesh.triangle(face);
        const Point centre = (to_point(a) + to_point(b) + to_point(c)) * (1.0 / 3);
        Vertex middle{static_cast<std::int32_t>(centre.x) + pick(-1, 1),
                      static_cast<std::int32_t>(centre.y) + pick(-1, 1)};
        const std::array shares{cross(b, c, middle), cross(c, a, middle), cross(a, b, middle)};
        if (pick(0, 3) == 0 || std::ranges::max(shares) >= 0) {
            continue;
        }
        const auto weight = [&](std::size_t k) {
            return static_cast<double>(shares[k]) / static_cast<double>(cross(a, b, c));
        };
        middle.z = static_cast<float>(weight(0) * a.z + weight(1) * b.z + weight(2) * c.z);
        const VertexId added = cut.add_vertex(middle);
        const std::array parts{face, cut.add_face({}), cut.add_face({})};
        for (unsigned k = 0; k < 3; ++k) {
            const auto [outer, inwards, outwards] = half_edges(parts[k]);
            for (const auto& [edge, source] :
                 {std::pair{outer, half_edge(face, k)}, std::pair{inwards, next(half_edge(face, k))}}) {
                cut.set_start(edge, mesh.start(source));
                cut.set_corner_height(edge, mesh.corner_height(source));
            }
            cut.set_start(outwards, added);
            cut.set_corner_height(outwards, std::nullopt);
            cut.set_connection(inwards, parts[(k + 1) % 3]);
            cut.set_connection(outwards, {});
            cut.set_attribute(parts[k], FaceAttribute::surface_type, mesh.attribute(face, FaceAttribute::surface_type));
            heirs[half_edge(face, k).index()] = outer;
        }
    }
    for (const HalfEdgeId edge : mesh.half_edge_ids()) {
        const HalfEdgeId twin = links.twin(edge);
        cut.set_connection(heirs[edge.index()], twin < edge ? face_of(heirs[twin.index()]) : FaceId{});
    }
    std::vector<FaceId> order(cut.face_ids().begin(), cut.face_ids().end());
    for (std::size_t left = order.size(); left > 1; --left) {
        std::swap(order[left - 1], order[static_cast<std::size_t>(pick(0, static_cast<int>(left) - 1))]);
    }
    return of_faces(cut, order);
}

std::string broken_ground_promise(const GroundMesh& older, const GroundMesh& newer) {
    const Outcome forwards = diff_of({older}, {newer}, 0);
    const Outcome backwards = diff_of({newer}, {older}, 0);
    for (const auto& [lost, gained] :
         {std::pair{"ground-lost", "ground-gained"}, std::pair{"route-lost", "route-gained"}}) {
        if (forwards.report.count(lost) != backwards.report.count(gained) ||
            std::abs(area_of_rule(forwards, lost) - area_of_rule(backwards, gained)) > 0.01) {
            return "swapping the two swaps lost and gained";
        }
    }
    const std::string broken = broken_cover_promise(forwards, "ground-lost", older, newer);
    return broken.empty() ? broken_cover_promise(forwards, "ground-gained", newer, older) : broken;
}

std::string broken_cut_off_promise(const GroundMesh& floor, double radius, const Pick& pick) {
    // Where a floor covers itself, one face stands in for another.
    if (validate({floor}, {.max_step = diff_step}).count("overlap") != 0) {
        return {};
    }
    const auto any_centre = [&] {
        return centre(
            floor.triangle(FaceId{static_cast<std::size_t>(pick(0, static_cast<int>(floor.face_count()) - 1))}));
    };
    std::vector<std::pair<Point, Point>> jumps(static_cast<std::size_t>(std::max(0, pick(-5, 8))));
    std::ranges::generate(jumps, [&] { return std::pair{any_centre(), Point{}}; });
    std::ranges::for_each(jumps, [&](auto& jump) { jump.second = any_centre(); });
    const Edit older{floor, jumps, pick};
    const Edit newer{floor, jumps, pick};
    const Outcome outcome = diff_of(older.document, newer.document, radius);
    std::vector<Point> points;
    double lost_area = 0;
    // What is thinner than two hundredths is a strip even with no tolerance.
    double sliver_area = 0;
    for (const FaceId face : floor.face_ids()) {
        const bool is_sliver = area_from_above(floor.triangle(face)) < longest_side(floor.triangle(face)) / 4;
        sliver_area += is_sliver ? area_from_above(floor.triangle(face)) : 0;
        lost_area += older.has[face.index()] && !newer.has[face.index()] ? area_from_above(floor.triangle(face)) : 0;
        if (!is_sliver && older.has[face.index()] && newer.has[face.index()] && (radius == 0 || points.size() < 40)) {
            const Point corner = to_point(floor.triangle(face)[0]);
            points.push_back(centre(floor.triangle(face)) * 0.99 + corner * 0.007 +
                             to_point(floor.triangle(face)[1]) * 0.003);
        }
    }
    if (std::abs(area_of_rule(outcome, "ground-lost") - lost_area) > 1 + 1e-5 * lost_area + sliver_area) {
        return fmt::format("the area that is lost is that of the faces that are: {}, not {}", lost_area,
                           area_of_rule(outcome, "ground-lost"));
    }
    const bool has_every_face = radius == 0 && sliver_area == 0;
    const std::string broken = broken_way_promise(outcome, "route-lost", older, newer, points, radius, has_every_face);
    return broken.empty() ? broken_way_promise(outcome, "route-gained", newer, older, points, radius, has_every_face)
                          : broken;
}

} // namespace navcheck::fuzz
