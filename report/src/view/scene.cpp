#include "view/scene.hpp"

#include "geometry/vectors.hpp"
#include "io/platform.hpp"
#include "navmesh/linked_document.hpp"

namespace navcheck {
namespace {

Bounds frame_of(const GroundMesh& mesh) {
    std::vector<Point> points;
    for (const Vertex& vertex : mesh.vertices()) {
        points.push_back(to_point({vertex.x, vertex.y, std::isfinite(vertex.z) ? vertex.z : 0}));
    }
    if (points.empty()) {
        return {{0, 0, 0}, {100, 100, 0}};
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

const Document& document_to_draw(const Outcome& outcome) {
    if (outcome.document() == nullptr) {
        refuse(FailureKind::structure, "there is no mesh to draw");
    }
    return *outcome.document();
}

} // namespace

Scene::Scene(const Outcome& outcome)
    : title(path_text(path_from_text(outcome.path).filename())), document(document_to_draw(outcome)),
      report(outcome.report), routes(outcome.routes), rules(outcome.rules), links(outcome.linked->links),
      islands(find_islands(document.mesh, links)), frame(frame_of(document.mesh)) {}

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
