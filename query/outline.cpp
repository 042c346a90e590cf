// Takes the vertices out of the open ground and out of straight walls, so that a search costs what the walls that it
// passes cost, however finely the floor is cut. As in Kirkpatrick's hierarchy ("Optimal search in planar subdivisions",
// 1983), each round removes vertices of low degree that are not neighbours, which keeps the whole linear.

#include "query/hole.hpp"
#include "query/on_face.hpp"

namespace navcheck {
namespace {

/// Counts exactly how often the fan passes the line of its first edge.
FloorPlan::Corner corner_of(const HalfEdgeMesh& mesh, VertexId vertex) {
    const HalfEdgeId first = mesh.arrays().vertex_edges[vertex.index()];
    const Vertex& centre = mesh.vertex(vertex);
    const Vertex& ahead = mesh.vertex(mesh.end(first));
    unsigned half_turns = 0;
    VertexId last;
    std::int64_t side = 0;
    for (auto face = mesh.faces_around(vertex).begin(); face != FaceFan::end(); ++face) {
        last = mesh.start(previous(face.edge()));
        side = cross(centre, ahead, mesh.vertex(last));
        // A face spans less than half a turn, so an edge on the line ends the half that it is in.
        half_turns += (half_turns % 2 == 0 ? side > 0 : side < 0) ? 1U : 0U;
    }
    FloorPlan::Corner corner{PlanEdge{first.index()}, first};
    if (mesh.is_external(first)) {
        corner.before = PlanVertex{last.index()};
        corner.after = PlanVertex{mesh.end(first).index()};
        corner.bend = half_turns == 1 ? Bend::jutting : side == 0 ? Bend::straight : Bend::nook;
    }
    corner.bend = half_turns > 1 ? Bend::winding : corner.bend;
    return corner;
}

class VertexRemover {
public:
    VertexRemover(const HalfEdgeMesh& mesh, FloorPlan& plan)
        : vertices_(mesh.arrays().vertices), plan_(plan), hole_(plan), round_of_(plan.points.size()) {}

    void remove_all(std::vector<PlanVertex> waiting) {
        for (std::size_t most_faces = 8; !waiting.empty();) {
            ++round_;
            const std::size_t before = waiting.size();
            std::erase_if(waiting, [&](PlanVertex vertex) { return try_to_remove(vertex, most_faces); });
            most_faces *= 16 * (before - waiting.size()) < before ? 2U : 1U;
        }
    }

private:
    bool try_to_remove(PlanVertex vertex, std::size_t most_faces) {
        if (round_of_[vertex.index()] == round_ || !gather_hole(vertex, most_faces)) {
            return false;
        }
        if (const FloorPlan::Corner& corner = plan_.corner(vertex); corner.after) {
            hole_.add_side({corner.before, {}});
            plan_.corners[corner.before.index()].after = corner.after;
            plan_.corners[corner.after.index()].before = corner.before;
        }
        for (const Hole::SideId side : hole_.side_ids()) {
            round_of_[hole_.start(side).index()] = round_;
        }
        fill_hole(vertex);
        return true;
    }

    bool gather_hole(PlanVertex vertex, std::size_t most_faces) {
        hole_.clear();
        const PlanEdge first = plan_.corner(vertex).first_edge;
        PlanEdge edge = first;
        do {
            hole_.add_side(plan_.edges[next(edge).index()]);
            hole_.add_face(face_of(edge));
            edge = plan_.turn(edge, true);
        } while (edge && edge != first && hole_.sides_left() <= most_faces);
        return hole_.sides_left() <= most_faces;
    }

    /// The whole hole can be seen from its vertex, so a convex corner is an ear unless that vertex is inside it.
    void fill_hole(PlanVertex vertex) {
        const auto place = [&](Hole::SideId side) -> const Vertex& { return vertices_[hole_.start(side).index()]; };
        for (Hole::SideId b{0}; hole_.sides_left() >= 3;) {
            const Hole::SideId a = hole_.before(b);
            const Hole::SideId c = hole_.after(b);
            if (hole_.sides_left() > 3 && (cross(place(a), place(b), place(c)) >= 0 ||
                                           cross(vertices_[vertex.index()], place(a), place(c)) > 0)) {
                b = c;
                continue;
            }
            hole_.cut_ear(b);
            // Skipping a corner cuts the hole down evenly, and not into one fan.
            b = hole_.after(c);
        }
        for (const PlanFace face : hole_.unused_faces()) {
            plan_.edges[first_edge_of(face).index()].start = {};
        }
    }

    std::span<const Vertex> vertices_;
    FloorPlan& plan_;
    Hole hole_;
    /// For each vertex, the last round in which a neighbour was removed.
    std::vector<std::uint32_t> round_of_;
    std::uint32_t round_ = 0;
};

bool is_needless(const FloorPlan::Corner& corner) {
    return corner.bend == Bend::inner || corner.bend == Bend::straight;
}

/// Closes the holes that removal left in the numbering.
void compact(FloorPlan& plan) {
    std::vector<PlanVertex> vertices(plan.points.size());
    std::size_t vertex_count = 0;
    for (const PlanVertex vertex : plan.vertex_ids()) {
        vertices[vertex.index()] = is_needless(plan.corner(vertex)) ? PlanVertex{} : PlanVertex{vertex_count++};
    }
    std::vector<PlanFace> faces(plan.face_count());
    std::size_t face_count = 0;
    for (const PlanFace face : plan.face_ids()) {
        faces[face.index()] = plan.start(first_edge_of(face)) ? PlanFace{face_count++} : PlanFace{};
    }
    const auto new_vertex = [&](PlanVertex vertex) { return vertex ? vertices[vertex.index()] : vertex; };
    const auto new_edge = [&](PlanEdge edge) {
        return edge ? PlanEdge{first_edge_of(faces[face_of(edge).index()]).index() + edge.index() % 3} : edge;
    };
    for (const PlanEdge edge : plan.edge_ids()) {
        if (faces[face_of(edge).index()]) {
            plan.edges[new_edge(edge).index()] = {new_vertex(plan.start(edge)), new_edge(plan.twin(edge))};
        }
    }
    for (const PlanVertex vertex : plan.vertex_ids()) {
        if (const PlanVertex kept = new_vertex(vertex)) {
            const FloorPlan::Corner old = plan.corner(vertex);
            plan.points[kept.index()] = plan.at(vertex);
            plan.corners[kept.index()] = {new_edge(old.first_edge), old.source, new_vertex(old.before),
                                          new_vertex(old.after), old.bend};
        }
    }
    plan.edges.resize(3 * face_count);
    plan.points.resize(vertex_count);
    plan.corners.resize(vertex_count);
}

} // namespace

FloorPlan outline_of(const HalfEdgeMesh& mesh) {
    FloorPlan plan;
    plan.edges.reserve(mesh.half_edge_ids().size());
    for (const HalfEdgeId edge : mesh.half_edge_ids()) {
        plan.edges.push_back({PlanVertex{mesh.start(edge).index()}, PlanEdge{mesh.twin(edge).index()}});
    }
    plan.points.reserve(mesh.vertex_count());
    plan.corners.reserve(mesh.vertex_count());
    std::vector<PlanVertex> needless;
    for (const VertexId vertex : mesh.vertex_ids()) {
        plan.slack =
            std::max(plan.slack, slack_at(rough_norm(plan.points.emplace_back(from_above(mesh.vertex(vertex))))));
        if (is_needless(plan.corners.emplace_back(corner_of(mesh, vertex)))) {
            needless.emplace_back(vertex.index());
        }
    }
    VertexRemover{mesh, plan}.remove_all(std::move(needless));
    compact(plan);
    return plan;
}

} // namespace navcheck
