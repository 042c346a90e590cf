#include "validate/rule_kit.hpp"
#include "base/say.hpp"

#include <limits>

namespace navcheck {

std::string example_xml(std::initializer_list<Vertex> vertices, std::initializer_list<ExampleFace> faces,
                        std::string_view sections) {
    std::string xml = "<mesh>\n  <mesh3D>\n    <verts>\n";
    for (const Vertex& vertex : vertices) {
        xml += fmt::format("      <vert x=\"{}\" y=\"{}\"{}/>\n", vertex.x, vertex.y,
                           vertex.z == 0 ? "" : fmt::format(" z=\"{}\"", vertex.z));
    }
    xml += "    </verts>\n    <tris>\n";
    for (const ExampleFace& face : faces) {
        xml += fmt::format("      <tri edge0StartVert=\"{}\" edge1StartVert=\"{}\" edge2StartVert=\"{}\"{}{}/>\n",
                           face.a, face.b, face.c, face.more.empty() ? "" : " ", face.more);
    }
    return xml + fmt::format("    </tris>\n  </mesh3D>\n{}</mesh>\n", sections);
}

void report_incomplete(RuleContext& context, std::string_view rule) {
    check_of(context).findings.report("incomplete", {}, [&] {
        return Remark{
            fmt::format("{} stopped at its limit of work (--max-work {}), so there may be more than it reports", rule,
                        context.options().max_work)};
    });
}

const Joins& joins_for(RuleContext& context, std::string_view rule) {
    const Joins& joins = analysis_of(context).joins();
    if (!joins.complete) {
        report_incomplete(context, rule);
    }
    return joins;
}

double rise_between(const GroundMesh& mesh, HalfEdgeId edge, HalfEdgeId other) {
    const auto apart = [&](HalfEdgeId a, HalfEdgeId b) {
        return std::abs(double{mesh.corner(a).z} - double{mesh.corner(b).z});
    };
    return std::max(apart(edge, next(other)), apart(next(edge), other));
}

Point between_edges(const GroundMesh& mesh, HalfEdgeId edge, HalfEdgeId other) {
    const auto middle = [&](HalfEdgeId of) {
        return midpoint(to_point(mesh.corner(of)), to_point(mesh.corner(next(of))));
    };
    return midpoint(middle(edge), middle(other));
}

Message corners_text(const GroundMesh& mesh, FaceId face) {
    Message text = "corners:";
    for (const HalfEdgeId edge : half_edges(face)) {
        text += say("{} {} {}", edge_number(edge) == 0 ? "" : ",", mesh.start(edge), mesh.corner(edge));
    }
    return text;
}

std::string held_number_text(std::int32_t value) {
    using Limits = std::numeric_limits<std::int32_t>;
    return fmt::format("{}{}", value, value == Limits::max() ? " or more" : value == Limits::min() ? " or less" : "");
}

std::string index_range_text(std::size_t count, std::string_view plural) {
    return count == 0 ? fmt::format("the mesh has no {}", plural)
                      : fmt::format("the {} are 0 to {}", plural, count - 1);
}

} // namespace navcheck
