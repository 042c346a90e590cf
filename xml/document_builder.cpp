#include "xml/document_builder.hpp"
#include "base/refusal.hpp"
#include "base/text.hpp"

#include <algorithm>

namespace navcheck {
namespace {

void refuse_repeated(std::string_view element, std::span<const ParsedAttribute> attributes) {
    const auto refuse_second = [&](const ParsedAttribute& attribute) {
        refuse_at(attribute.offset, FailureKind::syntax, "attribute {} is repeated in <{}>", shorten(attribute.name),
                  shorten(element));
    };
    FieldSet known = 0;
    std::vector<const ParsedAttribute*> others;
    for (const ParsedAttribute& attribute : attributes) {
        if (attribute.field == Field::unknown) {
            others.push_back(&attribute);
        } else if (contains(known, attribute.field)) {
            refuse_second(attribute);
        }
        known |= set_of(attribute.field);
    }
    std::ranges::sort(others, {}, [](const ParsedAttribute* a) { return std::pair{a->name, a->offset}; });
    if (const auto first = std::ranges::adjacent_find(others, {}, &ParsedAttribute::name); first != others.end()) {
        refuse_second(**std::next(first));
    }
}

/// True for the wanted name; refuses the same name in another case.
bool is_named(std::string_view name, std::string_view wanted, std::uint64_t offset) {
    if (name == wanted) {
        return true;
    }
    if (equal_ignoring_case(name, wanted)) {
        refuse_at(offset, FailureKind::structure, "<{}> is in the wrong case; it must be <{}>", name, wanted);
    }
    return false;
}

template <class IdType>
IdType id_from(std::int32_t index) {
    return IdType{static_cast<std::uint32_t>(index)};
}

/// Most faces have none, and `add` is quicker for not holding this code.
[[gnu::noinline]] void set_optional_fields(GroundMesh& mesh, FaceId face, const Record& record) {
    for (unsigned k = 0; k < 3; ++k) {
        if (record.has(start_z_field(k))) {
            mesh.set_corner_height(half_edge(face, k), record.height(start_z_field(k)));
        }
        if (record.has(attribute_field(k))) {
            mesh.set_attribute(face, face_attributes[k], record[attribute_field(k)]);
        }
    }
}

[[gnu::flatten]] void append_faces_of(const GroundMesh& from, GroundMesh& to) {
    const std::size_t first = to.face_count();
    to.reserve(0, first + from.face_count());
    for (const FaceId face : from.face_ids()) {
        const auto [a, b, c] = half_edges(face);
        to.add_face({from.start(a), from.start(b), from.start(c)},
                    {from.connection(a), from.connection(b), from.connection(c)});
    }
    for (std::size_t edge = 0; edge < from.corner_heights().values.size(); ++edge) {
        to.set_corner_height(HalfEdgeId{3 * first + edge}, from.corner_heights()[edge]);
    }
    for (const FaceAttribute which : face_attributes) {
        for (std::size_t face = 0; face < from.attributes(which).values.size(); ++face) {
            to.set_attribute(FaceId{first + face}, which, from.attributes(which)[face]);
        }
    }
}

} // namespace

void refuse_too_deep(std::uint64_t offset) {
    refuse_at(offset, FailureKind::limit, "elements are nested deeper than the limit of {}", max_depth);
}

void refuse_too_many(RecordKind kind, std::uint64_t offset) {
    refuse_at(offset, FailureKind::limit, "the mesh has more than the limit of {} {}", max_mesh_elements,
              kind == RecordKind::vertex ? "vertices" : "faces");
}

bool is_other_root(std::string_view name) {
    return !equal_ignoring_case(name, "mesh") && !equal_ignoring_case(name, "mesh3D");
}

void refuse_other_root(std::string_view name, std::uint64_t offset) {
    const bool preprocess = name == "collisionPreprocess" || name == "pathfindPreprocess";
    throw Refusal{{FailureKind::structure,
                   fmt::format("the root is <{}>, not <mesh>: this is {}", shorten(name),
                               preprocess ? "the engine's preprocess data, not the ground mesh that it was made from"
                                          : "not a ground mesh"),
                   {.offset = offset},
                   is_other_root(name)}};
}

std::string_view DocumentBuilder::open_name() const {
    if (open_.back().role == Role::record) {
        return element_name(open_[open_.size() - 2].role == Role::verts ? RecordKind::vertex : RecordKind::face);
    }
    return document_.tree[open_.back().id].name;
}

DocumentBuilder::Role DocumentBuilder::role_in_skeleton(std::string_view name, std::uint64_t offset) {
    Role role = Role::other;
    if (open_.empty()) {
        if (!is_named(name, "mesh", offset)) {
            refuse_other_root(name, offset);
        }
        role = Role::mesh;
    } else if (open_.back().role == Role::mesh && is_named(name, "mesh3D", offset)) {
        role = Role::mesh3d;
    } else if (open_.back().role == Role::mesh3d) {
        role = is_named(name, "verts", offset)  ? Role::verts
               : is_named(name, "tris", offset) ? Role::tris
                                                : Role::other;
    }
    // Kept as an unknown section, a stray vertex or face would vanish from the mesh without a word.
    if (depth() <= 2 && (name == "vert" || name == "tri") && open_.back().role != Role::other) {
        refuse_at(offset, FailureKind::structure, "<{0}> stands in <{1}>; it belongs in <{0}s>", name, open_name());
    }
    if (role != Role::other) {
        if (id_of(role)) {
            refuse_at(offset, FailureKind::structure, "a second <{}>; a ground mesh has only one", name);
        }
        id_of(role) = ElementId{document_.tree.elements.size()};
    }
    return role;
}

void DocumentBuilder::open_record(RecordKind kind, std::string_view name, std::span<const ParsedAttribute> attributes,
                                  std::uint64_t offset) {
    if (!is_named(name, element_name(kind), offset)) {
        refuse_at(offset, FailureKind::structure, "<{}> stands in <{}>, which may hold only <{}>", shorten(name),
                  list_name(kind), element_name(kind));
    }
    add(kind, read_record(document_, kind, attributes, offset), offset);
    open_.push_back({Role::record, {}});
}

void DocumentBuilder::open(std::string_view name, std::span<const ParsedAttribute> attributes, std::uint64_t offset) {
    if (depth() == max_depth) {
        refuse_too_deep(offset);
    }
    refuse_repeated(name, attributes);
    if (const std::optional<RecordKind> kind = open_list()) {
        return open_record(*kind, name, attributes, offset);
    }
    if (!open_.empty() && open_.back().role == Role::record) {
        refuse_at(offset, FailureKind::structure, "<{}> stands in a <{}>, which may hold nothing", shorten(name),
                  open_name());
    }
    const Role role = role_in_skeleton(name, offset);
    Element element{.name = std::string{name}, .depth = static_cast<std::uint32_t>(depth()), .offset = offset};
    element.attributes.reserve(attributes.size());
    for (const ParsedAttribute& attribute : attributes) {
        element.attributes.push_back({std::string{attribute.name}, attribute.spelling()});
    }
    open_.push_back({role, ElementId{document_.tree.elements.size()}});
    document_.tree.elements.push_back(std::move(element));
}

void DocumentBuilder::text(std::string_view content, std::uint64_t offset) {
    if (open_.back().role == Role::other) {
        document_.tree.elements[open_.back().id.index()].text += content;
    } else if (!trim(content).empty()) {
        refuse_at(offset, FailureKind::structure, "stray text {} in <{}>", in_quotes(trim(content)), open_name());
    }
}

void DocumentBuilder::close() {
    if (const ElementId id = open_.back().id; id && trim(document_.tree[id].text).empty()) {
        document_.tree.elements[id.index()].text.clear();
    }
    open_.pop_back();
}

[[gnu::flatten]] void DocumentBuilder::add(RecordKind kind, const Record& record, std::uint64_t offset) {
    std::vector<std::uint64_t>& offsets =
        kind == RecordKind::vertex ? records_->vertices.offsets : records_->polygons.offsets;
    if (offsets.size() == max_mesh_elements) {
        refuse_too_many(kind, offset);
    }
    offsets.push_back(offset);
    GroundMesh& mesh = document_.mesh;
    if (kind == RecordKind::vertex) {
        mesh.add_vertex({record[Field::x], record[Field::y], record.has(Field::z) ? record.height(Field::z) : 0});
        return;
    }
    std::array<VertexId, 3> corners;
    std::array<FaceId, 3> connections;
    for (unsigned k = 0; k < 3; ++k) {
        corners[k] = id_from<VertexId>(record[start_vert_field(k)]);
        const bool is_declared = record.has(connection_field(k));
        const std::int32_t written = record[connection_field(k)];
        connections[k] = id_from<FaceId>(is_declared ? written : -1);
        if (written == -1 && is_declared) {
            note_quirk(document_, Quirk::minus_one_connection, offset);
        }
    }
    const FaceId face = mesh.add_face(corners, connections);
    if ((record.present & (height_fields | attribute_fields)) != 0) {
        set_optional_fields(mesh, face, record);
    }
}

void DocumentBuilder::append_faces(const DocumentBuilder& later) {
    std::vector<std::uint64_t>& offsets = records_->polygons.offsets;
    const std::vector<std::uint64_t>& added = later.records_->polygons.offsets;
    if (offsets.size() + added.size() > max_mesh_elements) {
        refuse_too_many(RecordKind::face, added[max_mesh_elements - offsets.size()]);
    }
    offsets.insert(offsets.end(), added.begin(), added.end());
    append_faces_of(later.document_.mesh, document_.mesh);
    for (const auto& [quirk, use] : later.document_.quirks) {
        note_quirk(document_, quirk, use.first_offset);
        document_.quirks[quirk].count += use.count - 1;
    }
}

void DocumentBuilder::expect(RecordKind kind, std::uint64_t sample_bytes, std::uint64_t bytes_to_end) {
    // The estimate is for the rest of the file, of which the faces take most.
    const std::uint64_t count = bytes_to_end * sample_count / sample_bytes;
    const auto room = static_cast<std::size_t>(
        std::min<std::uint64_t>(kind == RecordKind::vertex ? count / 3 : count, max_mesh_elements));
    auto& offsets = kind == RecordKind::vertex ? records_->vertices.offsets : records_->polygons.offsets;
    offsets.reserve(room);
    document_.mesh.reserve(kind == RecordKind::vertex ? room : 0, kind == RecordKind::face ? room : 0);
}

void DocumentBuilder::move_to_front(ElementId parent, std::string_view name) {
    ElementTree& tree = document_.tree;
    const ElementId moved = tree.child(parent, name);
    const auto at = [&](std::size_t index) { return tree.elements.begin() + static_cast<std::ptrdiff_t>(index); };
    std::rotate(at(parent.index() + 1), at(moved.index()), at(tree.subtree_end(moved)));
}

Document DocumentBuilder::finish(std::optional<Source> text) {
    const ElementTree& tree = document_.tree;
    if (!id_of(Role::mesh3d)) {
        if (const ElementId polygon = tree.child(ElementTree::root, "polygon")) {
            refuse_at(tree[polygon].offset, FailureKind::unsupported,
                      "this is the legacy <polygon> format, which the engine dropped in release 4.81; export it again");
        }
        refuse_at(tree[ElementTree::root].offset, FailureKind::structure, "<mesh> has no <mesh3D>");
    }
    if (!id_of(Role::verts) || !id_of(Role::tris)) {
        refuse_at(tree[id_of(Role::mesh3d)].offset, FailureKind::structure, "<mesh3D> has no <{}>",
                  id_of(Role::verts) ? "tris" : "verts");
    }
    move_to_front(ElementTree::root, "mesh3D");
    move_to_front(ElementId{1}, "tris");
    move_to_front(ElementId{1}, "verts");
    document_.origins = std::make_shared<Origins>(Origins{std::move(records_), std::move(text)});
    return std::move(document_);
}

} // namespace navcheck
