// From polygons to ground. Each polygon becomes faces with corners of their own, and the faces are glued where the
// engine joins. Only then are places rounded, once for all the corners that gluing has brought together, so rounding
// can neither open a crack nor close one. What it flattens or folds is cured afterwards.

#include "base/text.hpp"
#include "formats/engines.hpp"
#include "formats/polygons/carve.hpp"
#include "formats/polygons/sheet.hpp"
#include "navmesh/fans.hpp"
#include "navmesh/origins.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace navcheck {
namespace {

class FaceMaker {
public:
    explicit FaceMaker(Sheet& sheet)
        : sheet_(sheet), mesh_(sheet.mesh), seams_(plan_seams(sheet)), whole_edges_(mesh_.corners.size()) {
        const std::size_t faces = mesh_.corners.size() - std::min(mesh_.corners.size(), 2 * mesh_.states.size());
        corners_.reserve(4 * faces);
        twins.reserve(4 * faces);
        polygons.reserve(2 * faces);
        for (const PolygonId polygon : mesh_.polygon_ids()) {
            if (sheet.has_faces(polygon)) {
                add_polygon(polygon);
            }
        }
        for (const PolygonEdgeId edge : mesh_.edge_ids()) {
            if (const PolygonEdgeId twin = sheet.twins[edge.index()]; twin < edge) {
                glue(whole_edges_[edge.index()], whole_edges_[twin.index()]);
            }
        }
        std::ranges::for_each(seams_.meetings, [&](const Seams::Meeting& meeting) { close(meeting); });
    }

    /// Each fan of corners becomes one vertex.
    [[nodiscard]] GroundMesh rounded() const {
        const bool has_maps =
            std::ranges::any_of(mesh_.groups, [](const PolygonGroup& group) { return group.map != 0; });
        GroundMesh faces;
        faces.reserve(mesh_.vertices.size(), polygons.size());
        std::ranges::for_each(polygons, [&](std::uint32_t) { faces.add_face({}); });
        for (const FaceId face : faces.face_ids()) {
            const std::uint32_t polygon = polygons[face.index()];
            for (const HalfEdgeId corner : half_edges(face)) {
                const Vertex& at = corners_[corner.index()];
                if (!faces.start(corner)) {
                    const VertexId vertex = faces.add_vertex(at);
                    for_each_in_fan(twins, corner, [&](HalfEdgeId other) { faces.set_start(other, vertex); });
                }
                // Two tiles work out one height in floats, each by itself.
                if (std::abs(faces.vertex(faces.start(corner)).z - at.z) > 0.01) {
                    faces.set_corner_height(corner, at.z);
                }
            }
            if (const std::uint32_t layers = layers_of(mesh_, PolygonId{polygon}); layers != 1) {
                faces.set_attribute(face, FaceAttribute::layers, static_cast<std::int32_t>(layers));
            }
            if (const std::uint32_t map = has_maps ? mesh_.group(PolygonId{polygon}).map : 0; map != 0) {
                faces.set_attribute(face, FaceAttribute::map, static_cast<std::int32_t>(map));
            }
            if (!mesh_.areas.empty()) {
                faces.set_attribute(face, FaceAttribute::surface_type, mesh_.areas[polygon]);
            }
            // Unity's flags say no more than its areas.
            if (!mesh_.areas.empty() && mesh_.agent_types.empty()) {
                faces.set_attribute(face, FaceAttribute::user_data, static_cast<std::int32_t>(mesh_.flags[polygon]));
            }
        }
        return faces;
    }

    /// For each vertex of the rounded faces, a vertex of the file that became it, or none.
    [[nodiscard]] std::vector<std::uint32_t> file_vertices(const GroundMesh& faces) const {
        std::vector<std::uint32_t> found(faces.vertex_count(), SourceNumbers::none);
        for (const PolygonEdgeId edge : mesh_.edge_ids()) {
            const HalfEdgeId side = seams_.is_cut[edge.index()] ? seams_.cuts.at(edge).begin()->second.half_edge
                                                                : whole_edges_[edge.index()];
            if (side) {
                const VertexId vertex =
                    sheet_.is_reversed[mesh_.owner(edge).index()] ? faces.end(side) : faces.start(side);
                found[vertex.index()] = std::min(found[vertex.index()], mesh_.corners[edge.index()]);
            }
        }
        return found;
    }

    std::vector<HalfEdgeId> twins;
    /// Of each face.
    std::vector<std::uint32_t> polygons;
    std::size_t misfit_details = 0;

private:
    using Nodes = std::pair<std::uint32_t, std::uint32_t>;

    /// More than these are sorted.
    static constexpr std::size_t few_sides = 12;

    void glue(HalfEdgeId a, HalfEdgeId b) {
        twins[a.index()] = b;
        twins[b.index()] = a;
    }

    std::array<HalfEdgeId, 3> add_face(const std::array<Point, 3>& corners, std::uint32_t polygon) {
        for (const Point& corner : corners) {
            corners_.push_back(nearest_vertex(corner));
            twins.emplace_back();
        }
        polygons.push_back(polygon);
        return half_edges(FaceId{polygons.size() - 1});
    }

    /// Sides are recorded as the polygon lists them, whichever way the face runs.
    void add_piece(PolygonId polygon, std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        const bool is_reversed = sheet_.is_reversed[polygon.index()];
        const std::vector<Point>& nodes = pieces_.nodes;
        const auto [first, middle, last] =
            add_face({nodes[a], nodes[is_reversed ? c : b], nodes[is_reversed ? b : c]}, polygon.index());
        sides_.emplace_back(Nodes{a, b}, is_reversed ? last : first);
        sides_.emplace_back(Nodes{b, c}, middle);
        sides_.emplace_back(Nodes{c, a}, is_reversed ? first : last);
    }

    /// Adds the planned cuts to the rim. Returns the new nodes by the two that they lie between.
    std::map<Nodes, std::vector<std::uint32_t>> cut_rim() {
        std::map<Nodes, std::vector<std::uint32_t>> added;
        const std::size_t size = pieces_.rim.size();
        for (std::size_t index = 0; index < size && !seams_.cuts.empty(); ++index) {
            const PolygonPieces::RimNode from = pieces_.rim[index];
            const PolygonPieces::RimNode to = pieces_.rim[(index + 1) % size];
            if (!seams_.is_cut[from.edge.index()]) {
                continue;
            }
            const Seams::Cuts& cuts = seams_.cuts.at(from.edge);
            const double end = to.share == 0 ? 1 : to.share;
            for (auto cut = cuts.upper_bound(from.share); cut->first < end; ++cut) {
                const auto node = static_cast<std::uint32_t>(pieces_.nodes.size());
                const Point start = pieces_.nodes[from.node];
                pieces_.nodes.push_back(start + (pieces_.nodes[to.node] - start) *
                                                    ((cut->first - from.share) / (end - from.share)));
                pieces_.rim.push_back({node, from.edge, cut->first});
                added[{from.node, to.node}].push_back(node);
            }
        }
        if (!added.empty()) {
            std::ranges::stable_sort(pieces_.rim, {}, [](const auto& node) {
                return std::pair{node.edge, node.share};
            });
        }
        return added;
    }

    /// A triangle with cuts on one side is a fan from the opposite corner, and with more, from its middle.
    void add_cut_piece(PolygonId polygon, const CornerTriple& triple,
                       const std::map<Nodes, std::vector<std::uint32_t>>& added) {
        std::vector<std::uint32_t> loop;
        std::uint32_t hub = triple[0];
        std::size_t cut_sides = 0;
        for (std::size_t k = 0; k < 3; ++k) {
            loop.push_back(triple[k]);
            if (const auto found = added.find({triple[k], triple[(k + 1) % 3]}); found != added.end()) {
                loop.insert(loop.end(), found->second.begin(), found->second.end());
                hub = triple[(k + 2) % 3];
                ++cut_sides;
            }
        }
        if (std::vector<Point>& nodes = pieces_.nodes; cut_sides > 1) {
            hub = static_cast<std::uint32_t>(nodes.size());
            nodes.push_back((nodes[triple[0]] + nodes[triple[1]] + nodes[triple[2]]) * (1.0 / 3));
        }
        for (std::size_t k = 0; k < loop.size(); ++k) {
            if (const std::uint32_t after = loop[(k + 1) % loop.size()]; loop[k] != hub && after != hub) {
                add_piece(polygon, hub, loop[k], after);
            }
        }
    }

    [[nodiscard]] HalfEdgeId side(std::uint32_t from, std::uint32_t to) const {
        const auto found =
            sides_.size() > few_sides
                ? std::ranges::lower_bound(sides_, std::pair{Nodes{from, to}, HalfEdgeId{0}})
                : std::ranges::find(sides_, Nodes{from, to}, [](const auto& entry) { return entry.first; });
        return found != sides_.end() && found->first == Nodes{from, to} ? found->second : HalfEdgeId{};
    }

    void add_polygon(PolygonId polygon) {
        misfit_details += pieces_.cut(sheet_, polygon) ? 0U : 1U;
        const auto added = cut_rim();
        sides_.clear();
        for (const CornerTriple& triple : pieces_.triangles) {
            if (added.empty()) {
                add_piece(polygon, triple[0], triple[1], triple[2]);
            } else {
                add_cut_piece(polygon, triple, added);
            }
        }
        if (sides_.size() > few_sides) {
            std::ranges::sort(sides_);
        }
        for (const auto& [nodes, edge] : std::span{sides_}.first(sides_.size() == 3 ? 0 : sides_.size())) {
            twins[edge.index()] = side(nodes.second, nodes.first);
        }
        for (std::size_t index = 0; index < pieces_.rim.size(); ++index) {
            const PolygonPieces::RimNode& node = pieces_.rim[index];
            const std::uint32_t after = pieces_.rim[index + 1 == pieces_.rim.size() ? 0 : index + 1].node;
            if (!seams_.is_cut[node.edge.index()]) {
                whole_edges_[node.edge.index()] = side(node.node, after);
                continue;
            }
            Seams::Part& part = seams_.cuts.at(node.edge).at(node.share);
            part.half_edge = side(node.node, after);
            part.ends = {pieces_.nodes[node.node], pieces_.nodes[after]};
            if (sheet_.is_reversed[polygon.index()]) {
                std::swap(part.ends[0], part.ends[1]);
            }
        }
    }

    /// Glues two parts of edges, with two filler faces between them if they are apart.
    void close(const Seams::Meeting& meeting) {
        const HalfEdgeId a = meeting.first->half_edge;
        const HalfEdgeId b = meeting.second->half_edge;
        const std::array ends{meeting.first->ends[0], meeting.first->ends[1], meeting.second->ends[0],
                              meeting.second->ends[1]};
        if (!meeting.is_margin ||
            std::max(length_from_above(ends[0] - ends[3]), length_from_above(ends[1] - ends[2])) < 1) {
            return glue(a, b);
        }
        const auto [at_a, first_side, diagonal] = add_face({ends[1], ends[0], ends[3]}, polygons[face_of(a).index()]);
        const auto [at_b, second_side, other_diagonal] =
            add_face({ends[3], ends[2], ends[1]}, polygons[face_of(b).index()]);
        glue(a, at_a);
        glue(b, at_b);
        glue(diagonal, other_diagonal);
        // Fillers in a row are one strip, so that a wide agent fits where the edges are short.
        for (const HalfEdgeId filler_side : {first_side, second_side}) {
            const auto place = [&](HalfEdgeId corner) {
                const Vertex& at = corners_[corner.index()];
                return place_key({at.x, at.y, std::round(at.z)});
            };
            const auto facing = open_sides_.find({place(next(filler_side)), place(filler_side)});
            if (facing == open_sides_.end()) {
                open_sides_[{place(filler_side), place(next(filler_side))}] = filler_side;
            } else {
                glue(filler_side, facing->second);
                open_sides_.erase(facing);
            }
        }
    }

    const Sheet& sheet_;
    const PolygonMesh& mesh_;
    Seams seams_;
    std::vector<HalfEdgeId> whole_edges_;
    std::vector<Vertex> corners_;
    PolygonPieces pieces_;
    std::vector<std::pair<Nodes, HalfEdgeId>> sides_;
    std::map<std::array<decltype(place_key({})), 2>, HalfEdgeId> open_sides_;
};

std::size_t count_lost_islands(const PolygonMesh& mesh, std::span<const std::uint32_t> polygons) {
    std::vector<bool> has_faces(mesh.states.size());
    std::ranges::for_each(polygons, [&](std::uint32_t polygon) { has_faces[polygon] = true; });
    if (std::ranges::all_of(mesh.polygon_ids(),
                            [&](PolygonId id) { return has_faces[id.index()] || !mesh.is_ground(id); })) {
        return 0;
    }
    DisjointSets islands = polygon_islands(mesh);
    std::ranges::for_each(polygons, [&](std::uint32_t polygon) { has_faces[islands.find(polygon)] = true; });
    return static_cast<std::size_t>(std::ranges::count_if(mesh.polygon_ids(), [&](PolygonId polygon) {
        return mesh.is_ground(polygon) && islands.is_root(polygon.index()) && !has_faces[polygon.index()];
    }));
}

/// `polygons` has the polygon of each face, and `file_vertices` the file's vertex for each of those before curing.
std::shared_ptr<const Origins> origins_of(const Document& document, const Reshaped& ground,
                                          std::vector<std::uint32_t> polygons,
                                          std::span<const std::uint32_t> file_vertices) {
    Origins origins{.text = document.origins ? document.origins->text : std::nullopt,
                    .placement = document.polygons->placement,
                    .numbers = SourceNumbers{std::move(polygons), {}},
                    .vertex_polygons = std::vector<std::uint32_t>(ground.mesh.vertex_count())};
    for (const HalfEdgeId corner : ground.mesh.half_edge_ids()) {
        origins.vertex_polygons[ground.mesh.start(corner).index()] = origins.numbers->polygons[face_of(corner).index()];
    }
    origins.numbers->vertices.reserve(ground.source_vertices.size());
    std::ranges::transform(ground.source_vertices, std::back_inserter(origins.numbers->vertices), [&](VertexId vertex) {
        return vertex ? file_vertices[vertex.index()] : SourceNumbers::none;
    });
    return std::make_shared<Origins>(std::move(origins));
}

/// For faces that need no cure.
Reshaped as_connected(GroundMesh faces, std::span<const HalfEdgeId> twins) {
    for (const HalfEdgeId edge : faces.half_edge_ids()) {
        if (twins[edge.index()] < edge) {
            faces.set_connection(edge, face_of(twins[edge.index()]));
        }
    }
    const IdRange face_ids = faces.face_ids();
    const IdRange vertex_ids = faces.vertex_ids();
    return {std::move(faces), {face_ids.begin(), face_ids.end()}, {vertex_ids.begin(), vertex_ids.end()}};
}

void note_once(Document& document, Message note) {
    std::vector<Message>& notes =
        (document.import_record ? *document.import_record : document.import_record.emplace()).notes;
    if (std::ranges::find(notes, note) == notes.end()) {
        notes.push_back(std::move(note));
    }
}

} // namespace

Ground make_ground(const Document& file) {
    Document document = file;
    const std::optional<CarvedPolygons> carved =
        file.polygons->obstacles.empty() ? std::nullopt : std::optional{carve(*file.polygons)};
    Sheet sheet{carved ? carved->mesh : *file.polygons};
    std::optional<FaceMaker> maker{std::in_place, sheet};
    if (maker->misfit_details != 0) {
        note_once(document, fmt::format("the heights of {} come from the corners, since the detail mesh does not fit",
                                        count_text(maker->misfit_details, "polygon")));
    }
    GroundMesh faces = maker->rounded();
    std::vector<std::uint32_t> file_vertices = maker->file_vertices(faces);
    const std::vector<HalfEdgeId> twins = std::move(maker->twins);
    const std::vector<std::uint32_t> made_from = std::move(maker->polygons);
    maker.reset();

    const bool is_sound =
        std::ranges::all_of(faces.face_ids(), [&](FaceId face) { return cross(faces.triangle(face)) < 0; });
    Reshaped cured = is_sound ? as_connected(std::move(faces), twins) : cure_ground(std::move(faces), twins);
    std::vector<std::uint32_t> polygons(cured.source_faces.size());
    std::ranges::transform(cured.source_faces, polygons.begin(), [&](FaceId face) { return made_from[face.index()]; });
    if (const std::size_t lost = count_lost_islands(sheet.mesh, polygons); lost != 0) {
        note_once(document,
                  fmt::format(
                      "the ground leaves out {} with no area in whole mesh units; a larger --scale keeps thinner ones",
                      count_text(lost, "island")));
    }
    Links links{cured.mesh};
    // Without any of these, every way of the engine's is an edge of the ground.
    if (!is_sound || !sheet.mesh.links.empty() || !sheet.loose_ways.empty() || sheet.has_copies) {
        document.links = place_links(sheet, cured.mesh, links, polygons);
    } else {
        document.links.clear();
    }
    if (carved) {
        std::ranges::for_each(polygons, [&](std::uint32_t& piece) { piece = carved->sources[piece].index(); });
        std::ranges::for_each(document.links, [&](Link& link) { carved->trace(link); });
        std::ranges::fill(file_vertices, SourceNumbers::none);
        document.holes = carved->holes;
    }
    document.origins = origins_of(document, cured, std::move(polygons), file_vertices);
    document.mesh = std::move(cured.mesh);
    return {std::move(document), std::move(links)};
}

} // namespace navcheck
