// Makes one floor of faces that overlap at one level: two rooms pushed into each other, or a ramp stood on a floor.
//
// The faces are cut into cells by an overlay. In each cell the highest face stays, and those within a step under it
// go; what lies deeper is another storey, and stays too. Lines are added where that changes in the middle of a face.
// From the side, for a ramp on a floor, where # is taken from the floor and the ramp's foot is then glued at A:
//
//                        .-'
//                  .-'  |  a step
//     ______A.-'########|____________
//
// Each cell lies in the plane of its own face, so no ground moves.

#include "base/disjoint_sets.hpp"
#include "repair/face_tree.hpp"
#include "repair/joining.hpp"
#include "repair/overlay.hpp"
#include "repair/steps.hpp"

#include <set>

namespace navcheck {
namespace {

/// Two floors this close are one height, and neither is the upper.
constexpr double tie = 0.05;

/// Faces that overlap each other or are neighbours of one that does, and so must be cut together.
struct Cluster {
    /// Sorted.
    std::vector<FaceId> faces;
    std::vector<FacePair> overlaps;
};

/// How much the height of one face over another can change when a point is rounded, with some to spare.
double rounding_margin(const Triangle& a, const Triangle& b) {
    const Point of_a = normal_of(a);
    const Point of_b = normal_of(b);
    return 1.5 * length_from_above(of_a * (1 / of_a.z) - of_b * (1 / of_b.z)) + same_height;
}

/// The lines along which two faces pass through each other, and are just under and just over a step apart.
void add_contours(const Triangle& a, const Triangle& b, double level, std::vector<Segment>& cuts) {
    const std::vector<Point> piece = common_piece(a, b);
    const auto [least, most] = height_above(piece, b);
    const double margin = rounding_margin(a, b);
    std::vector<double> heights{level + margin, -level - margin};
    if (least < -tie && most > tie) {
        heights.push_back(0);
    }
    if (level > 5 * margin) {
        // So that the low end of a ramp can be entered from the side.
        heights.insert(heights.end(), {level - margin, margin - level});
    }
    for (const double height : heights) {
        std::vector<Vertex> ends;
        for (std::size_t index = 0; index < piece.size(); ++index) {
            const Point& from = piece[index];
            const Point& to = piece[(index + 1) % piece.size()];
            const double before = from.z - height_at(b, from) - height;
            const double after = to.z - height_at(b, to) - height;
            if ((before < 0) != (after < 0)) {
                const Point at = from + (to - from) * (before / (before - after));
                ends.push_back({static_cast<std::int32_t>(std::floor(at.x + 0.5)),
                                static_cast<std::int32_t>(std::floor(at.y + 0.5))});
            }
        }
        if (ends.size() >= 2) {
            cuts.push_back({ends.front(), ends.back()});
        }
    }
}

class ClusterMerger {
public:
    ClusterMerger(EditMesh& mesh, const Cluster& cluster, double level, std::span<const double> island_areas,
                  WorkLimit& work)
        : mesh_(mesh), faces_(cluster.faces), level_(level), island_areas_(island_areas), work_(work),
          corners_(triangles_of(mesh, cluster.faces)), overlay_(corners_, contours_of(cluster), work),
          layers_(overlay_.cells().size()), has_stayed_(faces_.size()), lost_to_(faces_.size()) {
        for (const auto& [a, b] : cluster.overlaps) {
            overlaps_.insert(std::minmax({*number_of(a), *number_of(b)}));
        }
    }

    void run(RepairLog& log) {
        for (std::size_t cell = 0; cell < layers_.size(); ++cell) {
            choose_layers(cell);
        }
        if (work_.is_passed()) {
            return;
        }
        // Faces that go whole need cut no other. The rest wait for the next round.
        const auto goes_whole = [&](std::size_t face) { return lost_to_[face] && !has_stayed_[face]; };
        bool any_goes_whole = false;
        for (std::size_t face = 0; face < faces_.size(); ++face) {
            any_goes_whole = any_goes_whole || goes_whole(face);
        }
        if (!any_goes_whole) {
            add_faces();
            glue_cells();
            glue_to_neighbours();
        }
        if (std::ranges::none_of(lost_to_, [](FaceId winner) { return bool{winner}; })) {
            const FaceId source = mesh_.source(faces_.front());
            log.change("merge-overlap", source, "rounded away an overlap of less than a unit at {}", source);
        }
        for (std::size_t face = 0; face < faces_.size(); ++face) {
            if (any_goes_whole && !goes_whole(face)) {
                continue;
            }
            mesh_.remove(faces_[face]);
            if (const FaceId source = mesh_.source(faces_[face]); lost_to_[face]) {
                log.change("merge-overlap", source, "{} {}, which {} covers", goes_whole(face) ? "dropped" : "cut back",
                           source, mesh_.source(lost_to_[face]));
            }
        }
    }

private:
    /// One face in one cell.
    struct Layer {
        std::uint32_t face = 0;
        double height = 0;
        FaceId made{};
    };

    static std::vector<Triangle> triangles_of(const EditMesh& mesh, std::span<const FaceId> faces) {
        std::vector<Triangle> corners(faces.size());
        std::ranges::transform(faces, corners.begin(), [&](FaceId face) { return mesh.triangle(face); });
        return corners;
    }

    [[nodiscard]] std::vector<Segment> contours_of(const Cluster& cluster) const {
        std::vector<Segment> cuts;
        for (const auto& [a, b] : cluster.overlaps) {
            add_contours(mesh_.triangle(a), mesh_.triangle(b), level_, cuts);
        }
        return cuts;
    }

    [[nodiscard]] std::optional<std::uint32_t> number_of(FaceId face) const {
        const auto found = std::ranges::lower_bound(faces_, face);
        return found != faces_.end() && *found == face
                   ? std::optional{static_cast<std::uint32_t>(found - faces_.begin())}
                   : std::nullopt;
    }

    /// A point may have been rounded to just outside its face, where the plane of a thin one runs wild.
    [[nodiscard]] double height_in(std::uint32_t face, const Point& point) const {
        const Box box = box_of(corners_[face]);
        return std::clamp(height_at(corners_[face], point), box.min.z, box.max.z);
    }

    /// At one height the smaller floor stays, since it was put there to be seen; then the later material.
    [[nodiscard]] auto precedence(const Layer& layer) const {
        const FaceId face = faces_[layer.face];
        return std::tuple{-island_areas_[face.index()],
                          mesh_.input().attribute(mesh_.source(face), FaceAttribute::surface_type), face};
    }

    void choose_layers(std::size_t cell) {
        const auto [a, b, c] = overlay_.cells()[cell];
        const Point middle = centre({overlay_.points()[a], overlay_.points()[b], overlay_.points()[c]});
        std::vector<Layer> open;
        for (const std::uint32_t face : overlay_.covers(cell)) {
            open.push_back({face, height_in(face, middle)});
        }
        while (!open.empty() && !work_.is_passed()) {
            const double top = std::ranges::max(open, {}, &Layer::height).height;
            const Layer stays = std::ranges::max(open, {}, [&](const Layer& layer) {
                return std::pair{layer.height >= top - tie, precedence(layer)};
            });
            layers_[cell].push_back(stays);
            has_stayed_[stays.face] = true;
            for (const Layer& layer : std::exchange(open, {})) {
                const double under = stays.height - layer.height;
                if (!work_.spend() || layer.face == stays.face) {
                    continue;
                }
                if (overlaps_.contains(std::minmax({stays.face, layer.face})) &&
                    under <= level_ + rounding_margin(corners_[stays.face], corners_[layer.face])) {
                    lost_to_[layer.face] = faces_[stays.face];
                } else {
                    open.push_back(layer);
                }
            }
        }
    }

    void add_faces() {
        // Along an edge both its faces must get the same heights, so those are taken from the edge and not the plane.
        std::map<std::pair<std::uint32_t, std::uint32_t>, EditMesh::Corner> on_outline;
        vertices_.resize(overlay_.points().size());
        for (std::uint32_t face = 0; face < faces_.size(); ++face) {
            for (unsigned k = 0; k < 3; ++k) {
                const EditMesh::Corner corner = mesh_.corner(half_edge(faces_[face], k));
                on_outline[{face, overlay_.chain(face, k).front()}] = corner;
                vertices_[overlay_.chain(face, k).front()] = corner.vertex;
            }
        }
        for (std::size_t point = 0; point < vertices_.size(); ++point) {
            vertices_[point] = vertices_[point] ? vertices_[point] : mesh_.add_vertex(overlay_.points()[point]);
        }
        for (std::uint32_t face = 0; face < faces_.size(); ++face) {
            for (unsigned k = 0; k < 3; ++k) {
                for (const std::uint32_t point : overlay_.chain(face, k)) {
                    on_outline.try_emplace(
                        {face, point}, mesh_.corner_on(mesh_.segment(half_edge(faces_[face], k)), vertices_[point]));
                }
            }
        }
        for (std::size_t cell = 0; cell < layers_.size(); ++cell) {
            for (Layer& layer : layers_[cell]) {
                std::array<EditMesh::Corner, 3> corners;
                std::ranges::transform(overlay_.cells()[cell], corners.begin(), [&](std::uint32_t point) {
                    const auto found = on_outline.find({layer.face, point});
                    const auto inside = static_cast<float>(height_in(layer.face, to_point(overlay_.points()[point])));
                    return found != on_outline.end() ? found->second : EditMesh::Corner{vertices_[point], inside};
                });
                layer.made = mesh_.add_face(corners, faces_[layer.face]);
            }
        }
    }

    /// The new edge from one point to another in what is left of a face, or none. Where the face has no cell there, the
    /// search goes on through its connection, and so through any neighbours that have closed up to a line.
    [[nodiscard]] HalfEdgeId new_edge(std::optional<std::uint32_t> face, std::uint32_t from, std::uint32_t to) const {
        const std::optional<std::uint32_t> cell = overlay_.cell_right_of(from, to);
        for (std::size_t passed = 0; cell && face && passed < faces_.size(); ++passed) {
            if (const std::optional<unsigned> leaving = overlay_.edge_along(*face, to, from)) {
                const HalfEdgeId twin = mesh_.twin(half_edge(faces_[*face], *leaving));
                face = twin ? number_of(face_of(twin)) : std::nullopt;
                continue;
            }
            const auto layer = std::ranges::find(layers_[*cell], *face, &Layer::face);
            const Overlay::Cell& points = overlay_.cells()[*cell];
            const auto number = static_cast<unsigned>(std::ranges::find(points, from) - points.begin());
            return layer == layers_[*cell].end() ? HalfEdgeId{} : half_edge(layer->made, number);
        }
        return {};
    }

    void glue_cells() {
        for (std::size_t cell = 0; cell < layers_.size(); ++cell) {
            const Overlay::Cell& points = overlay_.cells()[cell];
            for (const Layer& layer : layers_[cell]) {
                for (unsigned k = 0; k < 3; ++k) {
                    if (const HalfEdgeId other = new_edge(layer.face, points[(k + 1) % 3], points[k])) {
                        mesh_.glue(half_edge(layer.made, k), other);
                    }
                }
            }
        }
    }

    /// Splits each neighbour outside the cluster at the points that their common edge has gained.
    void glue_to_neighbours() {
        for (std::uint32_t face = 0; face < faces_.size(); ++face) {
            for (unsigned k = 0; k < 3; ++k) {
                HalfEdgeId outside = mesh_.twin(half_edge(faces_[face], k));
                if (!outside || number_of(face_of(outside))) {
                    continue;
                }
                const Segment whole = mesh_.segment(outside);
                const std::span<const std::uint32_t> chain = overlay_.chain(face, k);
                mesh_.sever(outside);
                for (std::size_t link = chain.size() - 1; link > 0; --link) {
                    const HalfEdgeId rest =
                        link == 1 ? HalfEdgeId{}
                                  : mesh_.split(outside, mesh_.corner_on(whole, vertices_[chain[link - 1]]));
                    mesh_.glue(outside, new_edge(face, chain[link - 1], chain[link]));
                    outside = rest;
                }
            }
        }
    }

    EditMesh& mesh_;
    std::span<const FaceId> faces_;
    double level_;
    std::span<const double> island_areas_;
    WorkLimit& work_;
    std::vector<Triangle> corners_;
    Overlay overlay_;
    std::set<std::pair<std::uint32_t, std::uint32_t>> overlaps_;
    /// For each cell, those that stay.
    std::vector<std::vector<Layer>> layers_;
    /// For each face: it keeps a cell, and a face to which it has lost one.
    std::vector<bool> has_stayed_;
    std::vector<FaceId> lost_to_;
    /// For each point of the overlay.
    std::vector<VertexId> vertices_;
};

std::vector<Cluster> clusters_of(const EditMesh& mesh, std::span<const FacePair> overlaps) {
    DisjointSets sets{mesh.face_ids().size()};
    std::set<FaceId> faces;
    for (const auto& [a, b] : overlaps) {
        sets.unite(a.index(), b.index());
        faces.insert({a, b});
    }
    for (const FaceId face : faces) {
        for (const HalfEdgeId edge : half_edges(face)) {
            if (mesh.twin(edge) && faces.contains(face_of(mesh.twin(edge)))) {
                sets.unite(face.index(), face_of(mesh.twin(edge)).index());
            }
        }
    }
    std::map<std::uint32_t, Cluster> by_root;
    std::ranges::for_each(faces, [&](FaceId face) { by_root[sets.find(face.index())].faces.push_back(face); });
    std::ranges::for_each(
        overlaps, [&](const FacePair& pair) { by_root[sets.find(pair.first.index())].overlaps.push_back(pair); });
    std::vector<Cluster> clusters;
    clusters.reserve(by_root.size());
    for (auto& [root, cluster] : by_root) {
        clusters.push_back(std::move(cluster));
    }
    return clusters;
}

} // namespace

void merge_overlaps(EditMesh& mesh, std::span<const FacePair> overlaps, double level, WorkLimit work, RepairLog& log) {
    const std::vector<double> areas = mesh.island_areas();
    for (const Cluster& cluster : clusters_of(mesh, overlaps)) {
        ClusterMerger{mesh, cluster, level, areas, work}.run(log);
    }
    if (work.is_passed()) {
        return refuse_crowded_join(log);
    }
    // A thin neighbour that was split at a rounded point may have closed up, or turned over.
    remove_flat_faces(mesh, mesh.faces_where([&](FaceId face) { return mesh.cross_of(face) == 0; }), log);
    std::ranges::for_each(cure_folds(mesh, std::min(level, 1.0), log), [&](FaceId face) { mesh.remove(face); });
}

} // namespace navcheck
