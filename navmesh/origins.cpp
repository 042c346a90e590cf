#include "navmesh/origins.hpp"
#include "io/line_finder.hpp"
#include "navmesh/placement.hpp"
#include "navmesh/places.hpp"
#include "navmesh/polygon_places.hpp"

#include <algorithm>

namespace navcheck {
namespace {

std::uint32_t entry_of(std::span<const std::uint32_t> column, std::uint32_t index) {
    return index < column.size() ? column[index] : SourceNumbers::none;
}

/// The number in the file of a subject's face or else its vertex.
std::uint32_t record_of(const Origins& origins, const Subject& subject) {
    const std::uint32_t index = subject.face ? subject.face.index() : subject.vertex.index();
    return origins.numbers ? entry_of(subject.face ? origins.numbers->polygons : origins.numbers->vertices, index)
                           : index;
}

const RecordPlaces& places_of(const FileRecords& records, const Subject& subject) {
    return subject.face ? records.polygons : records.vertices;
}

/// None unless the ground was made from polygons.
PolygonId polygon_of(const Origins& origins, const Subject& subject) {
    if (origins.vertex_polygons.empty()) {
        return {};
    }
    return PolygonId{subject.face ? record_of(origins, subject)
                                  : entry_of(origins.vertex_polygons, subject.vertex.index())};
}

void name_origin(const Document& document, const Origins& origins, Remark& remark) {
    const Subject subject = anchor_of(remark);
    if (const PolygonId polygon = polygon_of(origins, subject)) {
        name_polygon(*document.polygons, polygon, remark.place);
    } else if (const std::uint32_t record = record_of(origins, subject);
               origins.records && record != SourceNumbers::none && places_of(*origins.records, subject).part) {
        remark.place.part = places_of(*origins.records, subject).part(record);
    }
    if (origins.placement && remark.position && !remark.place.source_position) {
        remark.place.source_position = to_source_units(*origins.placement, *remark.position);
    }
}

} // namespace

std::optional<std::uint64_t> RecordPlaces::offset_of(std::uint32_t record) const {
    if (record < offsets.size()) {
        return offsets[record];
    }
    return stride != 0 && record != SourceNumbers::none ? std::optional{first + std::uint64_t{record} * stride}
                                                        : std::nullopt;
}

std::shared_ptr<const Origins> inherited_origins(const Document& document, std::span<const VertexId> vertices,
                                                 std::span<const FaceId> faces) {
    const Origins none;
    const Origins& before = document.origins ? *document.origins : none;
    auto origins = std::make_shared<Origins>(Origins{before.records, before.text, before.placement, SourceNumbers{}});
    origins->numbers->polygons.resize(faces.size());
    origins->numbers->vertices.resize(vertices.size());
    const auto record = [&](const Subject& subject) { return record_of(before, subject); };
    std::ranges::transform(faces, origins->numbers->polygons.begin(), record);
    std::ranges::transform(vertices, origins->numbers->vertices.begin(), record);
    if (!before.vertex_polygons.empty()) {
        std::ranges::transform(vertices, std::back_inserter(origins->vertex_polygons),
                               [&](VertexId vertex) { return polygon_of(before, vertex).index(); });
    }
    return origins;
}

std::optional<std::uint64_t> offset_of(const Document& document, const Subject& subject) {
    const Origins* const origins = document.origins.get();
    if (origins == nullptr) {
        return std::nullopt;
    }
    if (const PolygonId polygon = polygon_of(*origins, subject)) {
        return offset_of(*document.polygons, polygon);
    }
    if (!origins->records) {
        return std::nullopt;
    }
    if (subject.element.index() < document.tree.elements.size()) {
        return document.tree[subject.element].offset;
    }
    return places_of(*origins->records, subject).offset_of(record_of(*origins, subject));
}

void locate(const Document& document, std::span<Remark* const> remarks) {
    if (!document.origins || remarks.empty()) {
        return;
    }
    std::vector<Place*> places;
    places.reserve(remarks.size());
    for (Remark* const remark : remarks) {
        name_origin(document, *document.origins, *remark);
        places.push_back(&remark->place);
    }
    if (document.origins->text) {
        find_lines(*document.origins->text, std::move(places));
    }
}

} // namespace navcheck
