#include "navmesh/origins.hpp"
#include "base/source_reader.hpp"
#include "geometry/vectors.hpp"
#include "navmesh/face_search.hpp"
#include "navmesh/placement.hpp"
#include "navmesh/polygon_places.hpp"

#include <navcheck/source_layout.hpp>

#include <algorithm>
#include <numeric>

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

/// Nothing for an argument that is no part of the ground.
std::optional<Message> polygon_words(const Document& document, const Message::Value& value) {
    const auto words = [&](std::string_view lead, const Subject& subject) {
        const PolygonId polygon = polygon_of(document, subject);
        return polygon ? std::optional{std::string{lead} + polygon_text(*document.polygons, polygon)} : std::nullopt;
    };
    if (const FaceId* const face = std::get_if<FaceId>(&value)) {
        return words("", *face);
    }
    if (const HalfEdgeId* const edge = std::get_if<HalfEdgeId>(&value)) {
        return words("an edge of ", *edge);
    }
    const VertexId* const vertex = std::get_if<VertexId>(&value);
    return vertex != nullptr ? words("a corner of ", *vertex) : std::nullopt;
}

void speak_of_polygons(const Document& document, Message& message) {
    Message spoken;
    std::size_t done = 0;
    for (const auto& [value, first, size] : message.arguments()) {
        if (first >= done && first + size <= message.size()) {
            spoken += message.substr(done, first - done);
            spoken += polygon_words(document, value).value_or(Message{message.substr(first, size), {{value, 0, size}}});
            done = first + size;
        }
    }
    message = spoken + message.substr(done);
}

void name_origin(const Document& document, const Origins& origins, Remark& remark) {
    if (!origins.vertex_polygons.empty()) {
        speak_of_polygons(document, remark.message);
        speak_of_polygons(document, remark.detail);
    }
    const Subject subject = anchor_of(remark);
    if (const PolygonId polygon = polygon_of(origins, subject)) {
        name_polygon(*document.polygons, polygon, remark.place);
    } else if (const std::uint32_t record = record_of(origins, subject);
               origins.records && record != SourceNumbers::none && places_of(*origins.records, subject).part) {
        remark.place.part = places_of(*origins.records, subject).part(record);
    }
    if (origins.placement && remark.position && !remark.place.source_position) {
        remark.place.source_position = to_known_units(*origins.placement, *remark.position);
    }
}

} // namespace

PolygonId polygon_of(const Document& document, const Subject& subject) {
    return document.origins ? polygon_of(*document.origins, subject) : PolygonId{};
}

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

std::size_t SourceLayout::index_of(std::uint32_t polygon) const {
    return polygon_numbers.empty()
               ? polygon
               : static_cast<std::size_t>(std::ranges::lower_bound(polygon_numbers, polygon) - polygon_numbers.begin());
}

const SourcePart* SourceLayout::part_of(std::uint32_t polygon) const {
    const auto after = std::ranges::upper_bound(parts, polygon, {}, &SourcePart::first_polygon);
    return after == parts.begin() || polygon == SourceNumbers::none ? nullptr : &*std::prev(after);
}

const SourceMaterial* SourceLayout::material_of(std::uint32_t polygon) const {
    const auto after =
        std::ranges::upper_bound(material_changes, polygon, {}, [](const auto& change) { return change.first; });
    if (after == material_changes.begin() || polygon == SourceNumbers::none || std::prev(after)->second < 0) {
        return nullptr;
    }
    return &materials[static_cast<std::size_t>(std::prev(after)->second)];
}

SourceNumbers source_numbers(const Document& document) {
    std::optional<SourceNumbers> numbers = document.origins ? document.origins->numbers : std::nullopt;
    if (!numbers) {
        numbers = {std::vector<std::uint32_t>(document.mesh.face_count()),
                   std::vector<std::uint32_t>(document.mesh.vertex_count())};
        std::iota(numbers->polygons.begin(), numbers->polygons.end(), 0U);
        std::iota(numbers->vertices.begin(), numbers->vertices.end(), 0U);
    }
    numbers->polygons.resize(document.mesh.face_count(), SourceNumbers::none);
    numbers->vertices.resize(document.mesh.vertex_count(), SourceNumbers::none);
    if (document.import_record && document.import_record->layout) {
        const std::vector<std::uint32_t>& in_file = document.import_record->layout->polygon_numbers;
        for (std::uint32_t& polygon : numbers->polygons) {
            polygon = polygon < in_file.size() ? in_file[polygon] : polygon;
        }
    }
    return std::move(*numbers);
}

} // namespace navcheck
