#include "navmesh/places.hpp"

#include "geometry/vectors.hpp"
#include "navmesh/face_search.hpp"

namespace navcheck {

std::optional<Point> position_of(const GroundMesh& mesh, const Subject& subject) {
    Point sum;
    double count = 0;
    const auto add = [&](Vertex vertex) {
        vertex.z = std::isfinite(vertex.z) ? vertex.z : 0;
        sum = sum + to_point(vertex);
        ++count;
    };
    if (mesh.contains(subject.vertex)) {
        add(mesh.vertex(subject.vertex));
    } else if (mesh.contains(subject.face)) {
        // An edge is placed where it starts or, if that vertex does not exist, at the next corner that does.
        HalfEdgeId edge = half_edge(subject.face, subject.edge.value_or(0) % 3);
        for (unsigned k = 0; k < 3; ++k, edge = next(edge)) {
            if (mesh.contains(mesh.start(edge)) && (!subject.edge || count == 0)) {
                add(mesh.corner(edge));
            }
        }
    }
    return count == 0 ? std::nullopt : std::optional{Point{sum.x / count, sum.y / count, sum.z / count}};
}

Subject anchor_of(const Remark& remark) {
    return remark.subject == Subject{} && !remark.related.empty() ? remark.related.front() : remark.subject;
}

void seat_findings(const GroundMesh& mesh, std::span<Finding> findings) {
    std::vector<Finding*> seated;
    std::vector<Point> points;
    for (Finding& finding : findings) {
        if (finding.position && finding.place == Place{}) {
            seated.push_back(&finding);
            points.push_back(*finding.position);
        }
    }
    const std::vector<FaceId> faces = nearest_faces(mesh, points);
    for (std::size_t index = 0; index < faces.size(); ++index) {
        seated[index]->subject = faces[index];
    }
}

void anchor(const Document& document, Remark& remark) {
    const Subject subject = anchor_of(remark);
    if (!remark.position || !is_finite(*remark.position)) {
        remark.position = position_of(document.mesh, subject);
    }
    if (!remark.place.offset) {
        remark.place.offset = offset_of(document, subject);
    }
}

} // namespace navcheck
