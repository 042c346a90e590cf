#include "validate/naive_checker.hpp"

#include <navcheck/mesh.hpp>

#include <cmath>

namespace navcheck::test {
namespace {

HalfEdgeId any_declaring_edge(const GroundMesh& mesh, std::mt19937& random) {
    HalfEdgeId edge;
    do {
        edge = HalfEdgeId{random() % mesh.corners().size()};
    } while (!mesh.connection(edge));
    return edge;
}

/// Damages a valid mesh in one way, and returns the one finding that it should give.
std::string inject_fault(GroundMesh& mesh, int kind, std::mt19937& random) {
    const VertexId vertex{random() % mesh.vertex_count()};
    const HalfEdgeId edge = any_declaring_edge(mesh, random);
    const FaceId face = face_of(edge);
    const auto add_loose_face = [&](const Vertex& a, const Vertex& b, const Vertex& c) {
        return mesh.add_face({mesh.add_vertex(a), mesh.add_vertex(b), mesh.add_vertex(c)});
    };
    switch (kind) {
    case 0:
        mesh.set_vertex(vertex, {-1'500'001, 0});
        return label("coordinate-range", vertex);
    case 1:
        mesh.set_corner_height(edge, NAN);
        return label("height-not-finite", edge);
    case 2:
        mesh.set_start(edge, VertexId{mesh.vertex_count()});
        return label("vertex-index", edge);
    case 3:
        mesh.set_start(edge, mesh.end(edge));
        return label("zero-area", face);
    case 4:
        return label("vertical-face", add_loose_face({0, 0, 0}, {5, 5, 9}, {9, 9, 0}));
    case 5:
        reverse_face(mesh, face);
        return label("face-winding", face);
    case 6:
        mesh.set_connection(edge, FaceId{mesh.face_count()});
        return label("connection-target", edge);
    case 7:
        mesh.set_connection(edge, add_loose_face({0, 0}, {0, 9}, {9, 0}));
        return label("connection-mismatch", edge);
    case 8: {
        const HalfEdgeId twin = Links{mesh}.twin(edge);
        mesh.add_face({mesh.start(edge), mesh.end(edge), mesh.add_vertex(mesh.corner(previous(edge)))},
                      {face_of(twin)});
        return label("multiple-connections", twin);
    }
    case 9:
        return label("orphan-vertex", mesh.add_vertex({}));
    default:
        const Vertex at = mesh.vertex(vertex);
        mesh.add_face({vertex, mesh.add_vertex({at.x, at.y + 9}), mesh.add_vertex({at.x + 9, at.y})});
        return label("multiple-fans", vertex);
    }
}

} // namespace

RC_GTEST_PROP(Properties, GeneratedLevelsPass, ()) {
    std::mt19937 random = seeded();
    const Report report = validate({random_level(random)});
    RC_ASSERT(report.count(Severity::error) + report.count(Severity::warning) == 0U);
}

RC_GTEST_PROP(Properties, EachFaultGivesExactlyItsFinding, ()) {
    std::mt19937 random = seeded();
    const GroundMesh sound = shuffled(random_level(random), random);
    for (int kind = 0; kind <= 10; ++kind) {
        GroundMesh mesh = sound;
        const std::string expected = inject_fault(mesh, kind, random);
        RC_ASSERT(errors_of(mesh) == Names{expected});
    }
}

RC_GTEST_PROP(Properties, RenumberingRotatingAndMovingChangeNoVerdict, ()) {
    std::mt19937 random = seeded();
    GroundMesh level = random_level(random);
    inject_fault(level, pick(random, 0, 10), random);
    for (const GroundMesh& mesh : {level, random_soup(random), random_soup(random)}) {
        GroundMesh moved = shuffled(mesh, random);
        const int dx = pick(random, -1'000'000, 1'000'000);
        for (const VertexId id : moved.vertex_ids()) {
            if (const Vertex at = moved.vertex(id); std::abs(at.x) <= default_max_coord) {
                moved.set_vertex(id, {at.x + dx, at.y - dx / 3, at.z});
            }
        }
        RC_ASSERT(validate({moved}, {RuleSet::errors()}).counts == validate({mesh}, {RuleSet::errors()}).counts);
    }
}

RC_GTEST_PROP(Properties, TheEngineAgreesWithANaiveChecker, ()) {
    std::mt19937 random = seeded();
    for (int round = 0; round < 30; ++round) {
        const GroundMesh mesh = random_soup(random);
        RC_LOG() << xml_of(mesh);
        RC_ASSERT(errors_of(mesh) == naive_errors(mesh));
    }
}

} // namespace navcheck::test
