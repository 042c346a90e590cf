#include "support/meshes.hpp"

#include <fmt/format.h>

#include <bit>
#include <cmath>
#include <numbers>
#include <numeric>

namespace navcheck::test {
namespace {

template <class IdType>
std::array<IdType, 3> ids_of(const std::array<int, 3>& numbers) {
    return {IdType(numbers[0]), IdType(numbers[1]), IdType(numbers[2])};
}

void add_random_floor(GroundMesh& mesh, std::mt19937& random, int max_cells, float base) {
    const int columns = pick(random, 2, max_cells);
    const int rows = pick(random, 2, max_cells);
    const int first = static_cast<int>(mesh.vertex_count());
    for (int row = 0; row <= rows; ++row) {
        for (int column = 0; column <= columns; ++column) {
            mesh.add_vertex({column * 100 + pick(random, -20, 20), row * 100 + pick(random, -20, 20),
                             base + static_cast<float>(pick(random, 0, 40)) / 4});
        }
    }
    for (int cell = 0; cell < rows * columns; ++cell) {
        const int row = cell / columns;
        const int column = cell % columns;
        const bool may_be_hole = row % 2 == 1 && column % 2 == 1 && row < rows - 1 && column < columns - 1;
        if (may_be_hole && pick(random, 0, 1) == 0) {
            continue;
        }
        const int a = first + row * (columns + 1) + column;
        const int b = a + columns + 1;
        const bool rising = pick(random, 0, 1) == 0;
        const bool raised = pick(random, 0, 7) == 0;
        for (const auto& corners :
             {std::array{a, b, rising ? b + 1 : a + 1}, std::array{rising ? a : b, b + 1, a + 1}}) {
            const FaceId face = mesh.add_face(ids_of<VertexId>(corners));
            for (const HalfEdgeId edge : half_edges(face)) {
                mesh.set_corner_height(edge, raised ? std::optional{mesh.corner(edge).z + 15} : std::nullopt);
            }
            if (pick(random, 0, 3) == 0) {
                mesh.set_attribute(face, face_attributes[pick(random, 0, 2)], pick(random, 0, 5));
            }
        }
    }
}

std::vector<int> permutation(std::size_t size, std::mt19937& random) {
    std::vector<int> order(size);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::shuffle(order, random);
    return order;
}

} // namespace

std::mt19937 seeded() {
#if defined(NAVCHECK_WITHOUT_RAPIDCHECK)
    return std::mt19937{property_seed};
#else
    return std::mt19937{*rc::gen::noShrink(rc::gen::resize(100, rc::gen::arbitrary<std::uint32_t>()))};
#endif
}

int pick(std::mt19937& random, int low, int high) {
    return low + static_cast<int>(random() % static_cast<unsigned>(high - low + 1));
}

GroundMesh mesh_of(const std::vector<Vertex>& vertices, const std::vector<FaceSpec>& faces) {
    GroundMesh mesh;
    for (const Vertex& vertex : vertices) {
        mesh.add_vertex(vertex);
    }
    for (const FaceSpec& face : faces) {
        mesh.add_face(ids_of<VertexId>(face.corners), ids_of<FaceId>(face.connections));
    }
    return mesh;
}

GroundMesh connected(GroundMesh mesh) {
    std::map<std::pair<VertexId, VertexId>, FaceId> seen;
    for (const HalfEdgeId edge : mesh.half_edge_ids()) {
        const auto other = seen.find({mesh.end(edge), mesh.start(edge)});
        mesh.set_connection(edge, other == seen.end() ? FaceId{} : other->second);
        seen[{mesh.start(edge), mesh.end(edge)}] = face_of(edge);
    }
    return mesh;
}

void add_room(GroundMesh& mesh, int x0, int y0, int x1, int y1, float z) {
    const VertexId a = mesh.add_vertex({x0, y0, z});
    const VertexId b = mesh.add_vertex({x0, y1, z});
    const VertexId c = mesh.add_vertex({x1, y1, z});
    const VertexId d = mesh.add_vertex({x1, y0, z});
    mesh.add_face({a, c, d}, {mesh.add_face({a, b, c}), FaceId{}, FaceId{}});
}

GroundMesh square() {
    GroundMesh mesh;
    add_room(mesh, 0, 0, 100, 100);
    return mesh;
}

GroundMesh wheel(int spokes, int radius, bool open) {
    GroundMesh mesh;
    mesh.add_vertex({});
    for (int i = 0; i < spokes; ++i) {
        const double angle = -2 * std::numbers::pi * i / spokes;
        mesh.add_vertex({static_cast<int>(std::lround(radius * std::cos(angle))),
                         static_cast<int>(std::lround(radius * std::sin(angle)))});
    }
    for (int i = 0; i < spokes - (open ? 1 : 0); ++i) {
        mesh.add_face(ids_of<VertexId>({0, i + 1, (i + 1) % spokes + 1}),
                      ids_of<FaceId>({i - 1, -1, i == spokes - 1 ? 0 : -1}));
    }
    return mesh;
}

GroundMesh random_level(std::mt19937& random, int max_cells) {
    GroundMesh mesh;
    for (int floor = pick(random, 0, 2); floor >= 0; --floor) {
        add_random_floor(mesh, random, max_cells, 300.0F * static_cast<float>(floor));
    }
    return connected(mesh);
}

GroundMesh random_soup(std::mt19937& random) {
    const int vertices = pick(random, 0, 7);
    const int faces = pick(random, 0, 7);
    const auto rarely = [&] { return pick(random, 0, 24) == 0; };
    GroundMesh mesh;
    for (int i = 0; i < vertices; ++i) {
        mesh.add_vertex({rarely() ? 1'500'001 : pick(random, 0, 3), pick(random, 0, 3),
                         rarely() ? NAN : static_cast<float>(pick(random, 0, 1))});
    }
    for (int i = 0; i < faces; ++i) {
        const std::vector<int> order = permutation(std::max(vertices, 3), random);
        const FaceId face = mesh.add_face(ids_of<VertexId>({order[0], order[1], order[2]}));
        for (const HalfEdgeId edge : half_edges(face)) {
            if (rarely()) {
                mesh.set_start(edge, VertexId(pick(random, -1, vertices)));
            }
            if (rarely()) {
                mesh.set_corner_height(edge, pick(random, 0, 2) == 0 ? INFINITY : 2);
            }
        }
    }
    mesh = connected(mesh);
    for (const HalfEdgeId edge : mesh.half_edge_ids()) {
        if (pick(random, 0, 7) == 0) {
            mesh.set_connection(edge, FaceId(pick(random, -2, faces)));
        }
    }
    return mesh;
}

GroundMesh shuffled(const GroundMesh& mesh, std::mt19937& random) {
    const std::vector<int> vertex_to = permutation(mesh.vertex_count(), random);
    const std::vector<int> face_to = permutation(mesh.face_count(), random);
    GroundMesh result = mesh;
    for (const VertexId id : mesh.vertex_ids()) {
        result.set_vertex(VertexId(vertex_to[id.index()]), mesh.vertex(id));
    }
    for (const FaceId face : mesh.face_ids()) {
        const FaceId moved(face_to[face.index()]);
        const int turn = pick(random, 0, 2);
        for (const HalfEdgeId edge : half_edges(face)) {
            const HalfEdgeId to = half_edge(moved, (edge_number(edge) + turn) % 3);
            const VertexId start = mesh.start(edge);
            const FaceId across = mesh.connection(edge);
            const FaceAttribute which = face_attributes[edge_number(edge)];
            result.set_start(to, mesh.contains(start) ? VertexId(vertex_to[start.index()]) : start);
            result.set_connection(to, mesh.contains(across) ? FaceId(face_to[across.index()]) : across);
            result.set_corner_height(to, mesh.corner_height(edge));
            result.set_attribute(moved, which, mesh.attribute(face, which));
        }
    }
    return result;
}

void reverse_face(GroundMesh& mesh, FaceId face) {
    const auto [a, b, c] = half_edges(face);
    const GroundMesh before = mesh;
    for (const auto& [to, from] : {std::pair{a, b}, std::pair{b, a}}) {
        mesh.set_start(to, before.start(from));
        mesh.set_corner_height(to, before.corner_height(from));
    }
    mesh.set_connection(b, before.connection(c));
    mesh.set_connection(c, before.connection(b));
}

std::string xml_of(const GroundMesh& mesh) {
    std::string xml = "<mesh>\n<mesh3D>\n<verts>\n";
    for (const Vertex& vertex : mesh.vertices()) {
        xml += fmt::format(R"(<vert x="{}" y="{}"{}/>)"
                           "\n",
                           vertex.x, vertex.y, vertex.z == 0 ? "" : fmt::format(R"( z="{}")", vertex.z));
    }
    xml += "</verts>\n<tris>\n";
    const std::array attribute_names{"surfaceType", "sectionID", "userData"};
    for (const FaceId face : mesh.face_ids()) {
        xml += "<tri";
        for (unsigned k = 0; k < 3; ++k) {
            const HalfEdgeId edge = half_edge(face, k);
            xml += fmt::format(R"( edge{}StartVert="{}")", k, static_cast<int>(mesh.start(edge).index()));
            if (const FaceId across = mesh.connection(edge)) {
                xml += fmt::format(R"( edge{}Connection="{}")", k, static_cast<int>(across.index()));
            }
            if (const auto height = mesh.corner_height(edge)) {
                xml += fmt::format(R"( edge{}StartZ="x{:x}")", k, std::bit_cast<std::uint32_t>(*height));
            }
            if (const auto value = mesh.attribute(face, face_attributes[k])) {
                xml += fmt::format(R"( {}="{}")", attribute_names[k], *value);
            }
        }
        xml += "/>\n";
    }
    return xml + "</tris>\n</mesh3D>\n</mesh>\n";
}

Result<Document> read_text(const std::string& text) {
    return read_document(Source::from_string(text));
}

Document document_of(const std::string& text) {
    Result<Document> document = read_text(text);
    if (!document) {
        throw std::runtime_error{document.failure().message};
    }
    return std::move(*document);
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    if (text.find(from) == std::string::npos) {
        throw std::logic_error{"nothing to replace: " + from};
    }
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

std::string label(const std::string& rule, const Subject& subject) {
    std::string text = rule;
    text += subject.face ? fmt::format(" f{}", subject.face.index()) : "";
    text += subject.edge ? fmt::format("e{}", *subject.edge) : "";
    return text + (subject.vertex ? fmt::format(" v{}", subject.vertex.index()) : "");
}

Names labels(const Report& report) {
    Names names;
    for (const Finding& finding : report.findings) {
        names.push_back(label(finding.rule, finding.subject));
    }
    std::ranges::sort(names);
    return names;
}

Names errors_of(const GroundMesh& mesh) {
    return labels(validate({mesh}, {RuleSet::errors()}));
}

Report run_rule(const GroundMesh& mesh, const std::string& rule, ValidateOptions options) {
    options.rules.disable("all");
    options.rules.enable(rule);
    return validate({mesh}, options);
}

} // namespace navcheck::test
