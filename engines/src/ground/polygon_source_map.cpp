#include "ground/polygon_source_map.hpp"

#include "navmesh/places.hpp"
#include "navmesh/polygon_geometry.hpp"
#include "navmesh/polygon_places.hpp"
#include <cmath>
#include <map>

namespace navcheck {
namespace {

class PolygonSourceMap final : public SourceMap {
public:
    PolygonSourceMap(const Document& document, const GroundMesh& ground, std::vector<std::uint32_t> polygons)
        : mesh_(document.polygons), lines_(document.source_map), of_face_(std::move(polygons)),
          of_vertex_(ground.vertex_count()), places_(ground.vertices().begin(), ground.vertices().end()) {
        for (const HalfEdgeId corner : ground.half_edge_ids()) {
            of_vertex_[ground.start(corner).index()] = of_face_[face_of(corner).index()];
        }
    }

    [[nodiscard]] std::optional<std::uint64_t> offset_of(const Subject& subject) const override {
        const PolygonId polygon = polygon_of(subject);
        return polygon ? navcheck::offset_of(*mesh_, polygon) : std::nullopt;
    }

    void locate(std::span<Remark* const> remarks) const override {
        std::vector<Remark> lines(remarks.size());
        std::vector<Remark*> pointers;
        for (std::size_t index = 0; index < remarks.size(); ++index) {
            pointers.emplace_back(&lines[index])->place.offset = remarks[index]->place.offset;
        }
        if (lines_) {
            lines_->locate(pointers);
        }
        for (std::size_t index = 0; index < remarks.size(); ++index) {
            Remark& remark = *remarks[index];
            remark.place.line = lines[index].place.line;
            remark.place.column = lines[index].place.column;
            remark.place.excerpt = std::move(lines[index].place.excerpt);
            if (const PolygonId polygon = polygon_of(anchor_of(remark))) {
                name_polygon(*mesh_, polygon, remark.place);
            }
            if (remark.position && !remark.place.source_position) {
                remark.place.source_position = in_own_units(*mesh_, *remark.position);
            }
        }
    }

    [[nodiscard]] std::optional<SourceNumbers> numbers() const override {
        std::map<std::tuple<std::uint32_t, double, double>, std::uint32_t> corners;
        for (const PolygonEdgeId edge : mesh_->edge_ids()) {
            if (mesh_->is_ground(mesh_->owner(edge))) {
                const Point at = in_mesh_units(*mesh_, mesh_->start(edge));
                corners.try_emplace({mesh_->owner(edge).index(), std::round(at.x), std::round(at.y)},
                                    mesh_->corners[edge.index()]);
            }
        }
        SourceNumbers numbers{of_face_, {}};
        for (std::size_t vertex = 0; vertex < places_.size(); ++vertex) {
            const auto found = corners.find({of_vertex_[vertex], places_[vertex].x, places_[vertex].y});
            numbers.vertices.push_back(found == corners.end() ? SourceNumbers::none : found->second);
        }
        return numbers;
    }

private:
    [[nodiscard]] PolygonId polygon_of(const Subject& subject) const {
        if (subject.face.index() < of_face_.size()) {
            return PolygonId{of_face_[subject.face.index()]};
        }
        return subject.vertex.index() < of_vertex_.size() ? PolygonId{of_vertex_[subject.vertex.index()]} : PolygonId{};
    }

    std::shared_ptr<const PolygonMesh> mesh_;
    std::shared_ptr<const SourceMap> lines_;
    std::vector<std::uint32_t> of_face_;
    std::vector<std::uint32_t> of_vertex_;
    std::vector<Vertex> places_;
};

} // namespace

std::shared_ptr<const SourceMap> make_polygon_source_map(const Document& document, const GroundMesh& ground,
                                                         std::vector<std::uint32_t> polygons) {
    return std::make_shared<PolygonSourceMap>(document, ground, std::move(polygons));
}

} // namespace navcheck
