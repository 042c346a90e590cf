#include "invariants.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>

namespace navcheck::fuzz {
namespace {

class ByteStream {
public:
    explicit ByteStream(std::span<const std::uint8_t> bytes) : bytes_(bytes) {}
    [[nodiscard]] bool empty() const { return at_ >= bytes_.size(); }
    std::size_t below(std::size_t limit) { return empty() ? 0 : bytes_[at_++] % limit; }
    std::int32_t small() { return static_cast<std::int32_t>(below(64)) - 16; }

private:
    std::span<const std::uint8_t> bytes_;
    std::size_t at_ = 0;
};

void connect_opposite_edges(GroundMesh& mesh) {
    for (const HalfEdgeId edge : mesh.half_edge_ids()) {
        for (const HalfEdgeId other : IdRange<HalfEdgeId>{edge.index()}) {
            if (mesh.start(edge) == mesh.end(other) && mesh.end(edge) == mesh.start(other)) {
                mesh.set_connection(edge, face_of(other));
            }
        }
    }
}

void add_grid(GroundMesh& mesh, ByteStream& bytes) {
    const std::size_t side = 2 + bytes.below(3);
    const std::size_t first = mesh.vertex_count();
    const Vertex origin{bytes.small(), bytes.small(), static_cast<float>(bytes.below(8))};
    for (std::size_t i = 0; i < side * side; ++i) {
        mesh.add_vertex({origin.x + 10 * static_cast<std::int32_t>(i % side),
                         origin.y + 10 * static_cast<std::int32_t>(i / side), origin.z});
    }
    for (std::size_t i = 0; i < side * (side - 1); ++i) {
        if (const std::size_t a = first + i; i % side != side - 1) {
            mesh.add_face({VertexId{a}, VertexId{a + side}, VertexId{a + side + 1}});
            mesh.add_face({VertexId{a}, VertexId{a + side + 1}, VertexId{a + 1}});
        }
    }
    connect_opposite_edges(mesh);
}

void change(GroundMesh& mesh, ByteStream& bytes) {
    const auto any_vertex = [&] { return VertexId{bytes.below(mesh.vertex_count())}; };
    const std::size_t action = bytes.below(12);
    const HalfEdgeId edge{bytes.below(mesh.corners().size())};
    const VertexId start = mesh.start(edge);
    switch (action) {
    case 0:
        return mesh.set_start(edge, VertexId{bytes.below(mesh.vertex_count() + 2) - 1});
    case 1:
        return mesh.set_connection(edge, FaceId{bytes.below(mesh.face_count() + 2) - 1});
    case 2:
        return mesh.set_corner_height(edge, static_cast<float>(bytes.small()) / 2);
    case 3:
        mesh.set_start(edge, mesh.end(edge));
        return mesh.set_start(next(edge), start);
    case 4:
        mesh.add_face({any_vertex(), any_vertex(), any_vertex()});
        return;
    case 5:
        return mesh.set_start(edge, mesh.add_vertex(mesh.vertex(mesh.contains(start) ? start : any_vertex())));
    case 6:
        return connect_opposite_edges(mesh);
    case 7:
        return mesh.face_count() < 60 ? add_grid(mesh, bytes) : void();
    case 8: {
        constexpr std::array<Vertex, 5> extremes{
            {{INT32_MIN, INT32_MAX}, {1'500'000, -1'500'000}, {0, 0, NAN}, {5, 5, 3e38F}, {-1'500'000, 7}}};
        const VertexId moved = any_vertex();
        return mesh.set_vertex(moved, extremes[bytes.below(extremes.size())]);
    }
    case 9:
        return mesh.set_attribute(face_of(edge), face_attributes[edge_number(edge)], bytes.small());
    default:
        const VertexId moved = any_vertex();
        return mesh.set_vertex(moved, {bytes.small(), bytes.small(), static_cast<float>(bytes.below(4))});
    }
}

void check_report(const Report& report, const GroundMesh& mesh) {
    std::size_t counted = 0;
    for (const RuleCount& entry : report.counts) {
        counted += entry.count;
    }
    require(counted == report.findings.size(), "counts match the findings");
    require((report.status == Status::valid) == (report.count(Severity::error) == 0), "valid means no error");
    require(std::ranges::is_sorted(report.findings, {}, &Finding::severity), "findings come by severity");
    for (const Finding& finding : report.findings) {
        const Subject& subject = finding.subject;
        require(!finding.message.empty(), "a finding has a message");
        require(!subject.face || mesh.contains(subject.face), "a finding's face exists");
        require(!subject.vertex || mesh.contains(subject.vertex), "a finding's vertex exists");
        require(!finding.position || std::isfinite(finding.position->x + finding.position->y + finding.position->z),
                "a position is finite");
        require(finding.place.excerpt.size() < 300, "an excerpt is short");
    }
}

} // namespace

void require(bool holds, const char* promise) {
    if (!holds) {
        static_cast<void>(std::fprintf(stderr, "broken promise: %s\n", promise));
        std::abort();
    }
}

Source source_of(const std::uint8_t* data, std::size_t size, const char* name) {
    return Source::from_view(std::as_bytes(std::span{data, size}), name);
}

GroundMesh mesh_from(std::span<const std::uint8_t> bytes) {
    ByteStream stream{bytes.first(std::min<std::size_t>(bytes.size(), 160))};
    GroundMesh mesh;
    add_grid(mesh, stream);
    while (!stream.empty()) {
        change(mesh, stream);
    }
    return mesh;
}

void check_failure(const Failure& failure) {
    require(!failure.message.empty() && failure.message.size() < 4000, "a failure has a message of readable length");
    require(std::ranges::none_of(failure.message, [](char c) { return c >= 0 && c < ' '; }),
            "a message is one line of text");
}

void check_mesh(const HalfEdgeMesh& mesh) {
    require(mesh.face_count() > 0, "a valid mesh has a face");
    std::size_t external = 0;
    for (const HalfEdgeId edge : mesh.half_edge_ids()) {
        const HalfEdgeId twin = mesh.twin(edge);
        require(mesh.start(edge).index() < mesh.vertex_count(), "corners exist");
        require(!twin || (mesh.twin(twin) == edge && mesh.start(twin) == mesh.end(edge)), "twins are mutual");
        require(cross(mesh.triangle(face_of(edge))) < 0 && std::isfinite(mesh.corner(edge).z), "faces point up");
        external += twin ? 0U : 1U;
    }
    std::size_t corners = 0;
    for (const VertexId vertex : mesh.vertex_ids()) {
        corners += static_cast<std::size_t>(std::ranges::distance(mesh.faces_around(vertex)));
    }
    require(corners == 3 * mesh.face_count(), "the fans hold every corner once");
    for (const std::vector<HalfEdgeId>& loop : boundary_loops(mesh)) {
        external -= loop.size();
    }
    require(external == 0, "the loops hold every external edge once");
}

void check_document(const Document& document) {
    ValidateOptions options;
    options.rules.enable("all");
    const Loaded loaded = load(document, options);
    check_report(loaded.report(), document.mesh);
    if (loaded) {
        check_mesh(loaded.mesh());
    }
    options.max_findings = 1;
    require(validate(document, options).counts == loaded.report().counts, "showing fewer findings changes no count");
}

} // namespace navcheck::fuzz
