#include "xml/tree_writer.hpp"
#include "base/numbers.hpp"
#include "base/refusal.hpp"
#include "base/text.hpp"
#include "navmesh/document_limits.hpp"
#include "navmesh/left_behind.hpp"
#include "navmesh/topology.hpp"

#include <algorithm>

namespace navcheck {
namespace {

constexpr std::array<std::pair<std::string_view, std::uint32_t>, 4> skeleton{
    {{"mesh", 0}, {"mesh3D", 1}, {"verts", 2}, {"tris", 2}}};

class RecordWriter {
public:
    RecordWriter(const Document& document, const Links& links, TreeSink& sink)
        : mesh_(document.mesh), links_(links), sink_(sink) {
        for (const ExtraAttribute& extra : document.extra_attributes) {
            if (mesh_.contains(extra.owner.face) || mesh_.contains(extra.owner.vertex)) {
                extras_.push_back(&extra);
            }
        }
        std::ranges::stable_sort(extras_, {}, [](const ExtraAttribute* extra) {
            return std::pair{extra->owner.vertex, extra->owner.face};
        });
    }

    void write_vertices() {
        for (const VertexId id : mesh_.vertex_ids()) {
            const Vertex& vertex = mesh_.vertex(id);
            add(Field::x, vertex.x);
            add(Field::y, vertex.y);
            if (whole_height(vertex.z) != 0) {
                add_height(Field::z, vertex.z);
            }
            finish("vert", id);
        }
    }

    void write_faces() {
        for (const FaceId face : mesh_.face_ids()) {
            for (unsigned k = 0; k < 3; ++k) {
                if (const std::optional<std::int32_t> value = mesh_.attribute(face, face_attributes[k])) {
                    add(attribute_field(k), *value);
                }
            }
            for (unsigned k = 0; k < 3; ++k) {
                const HalfEdgeId edge = half_edge(face, k);
                add(start_vert_field(k), signed_index(mesh_.start(edge)));
                if (const std::optional<float> height = mesh_.corner_height(edge)) {
                    add_height(start_z_field(k), *height);
                }
                if (const FaceId target = connection_to_write(edge)) {
                    add(connection_field(k), signed_index(target));
                }
            }
            finish("tri", face);
        }
    }

private:
    /// A pair moves to its later edge, unless that edge's one attribute is taken by a connection that is not paired.
    [[nodiscard]] FaceId connection_to_write(HalfEdgeId edge) const {
        const HalfEdgeId twin = links_.twin(edge);
        const auto names_another = [&](HalfEdgeId from, HalfEdgeId to) {
            return mesh_.connection(from) && mesh_.connection(from) != face_of(to);
        };
        if (!twin || names_another(edge, twin)) {
            return mesh_.connection(edge);
        }
        return twin < edge || names_another(twin, edge) ? face_of(twin) : FaceId{};
    }

    void add(Field field, std::int32_t value) {
        attributes_.push_back({.name = name_of(field), .field = field, .number = value});
    }

    void add_height(Field field, float height) {
        if (const std::optional<std::int32_t> whole = whole_height(height)) {
            return add(field, *whole);
        }
        attributes_.push_back({name_of(field), field, height_texts_[index_of(field)] = height_text(height)});
    }

    void finish(std::string_view name, const Subject& owner) {
        for (; next_extra_ < extras_.size() && extras_[next_extra_]->owner == owner; ++next_extra_) {
            const Attribute& extra = extras_[next_extra_]->attribute;
            attributes_.push_back({extra.name, Field::unknown, extra.value});
        }
        sink_.open(name, attributes_, {});
        sink_.close(name);
        attributes_.clear();
    }

    const GroundMesh& mesh_;
    const Links& links_;
    TreeSink& sink_;
    std::vector<const ExtraAttribute*> extras_;
    std::size_t next_extra_ = 0;
    std::vector<ParsedAttribute> attributes_;
    std::array<std::string, field_names.size()> height_texts_;
};

void require_writable(const Document& document, std::span<const Element> elements) {
    refuse_oversized_numbers(document);
    const auto matches = [](const Element& element, const auto& wanted) {
        return element.name == wanted.first && element.depth == wanted.second;
    };
    if (!std::ranges::equal(elements.first(std::min(elements.size(), skeleton.size())), skeleton, matches)) {
        refuse(FailureKind::structure, "the document's tree must start with mesh, mesh3D, verts and tris");
    }
    for (std::size_t index = 1; index < elements.size(); ++index) {
        const Element& before = elements[index - 1];
        const std::uint32_t depth = elements[index].depth;
        if (depth == 0 || depth > before.depth + 1 || depth >= max_depth) {
            refuse(FailureKind::structure, "element {} of the document's tree cannot be at depth {}", index, depth);
        }
        if (depth > before.depth && !before.text.empty()) {
            refuse_at(before.offset, FailureKind::unsupported,
                      "<{}> has text content between its elements, which cannot be written", shorten(before.name));
        }
    }
}

} // namespace

void write_tree(const Document& document, const Links& links, TreeSink& sink) {
    std::vector<Element> bare;
    bare.reserve(skeleton.size());
    for (const auto& [name, depth] : skeleton) {
        bare.push_back({.name = std::string{name}, .depth = depth});
    }
    const std::vector<Element>& elements = document.tree.elements.empty() ? bare : document.tree.elements;
    require_writable(document, elements);

    RecordWriter records{document, links, sink};
    std::vector<std::string_view> open;
    const auto close_to = [&](std::size_t depth) {
        for (; open.size() > depth; open.pop_back()) {
            sink.close(open.back());
        }
    };
    std::vector<ParsedAttribute> attributes;
    for (const Element& element : elements) {
        close_to(element.depth);
        attributes.clear();
        for (const Attribute& attribute : element.attributes) {
            attributes.push_back({attribute.name, Field::unknown, attribute.value});
        }
        sink.open(element.name, attributes, element.text);
        open.emplace_back(element.name);
        if (&element == &elements[2]) {
            records.write_vertices();
        } else if (&element == &elements[3]) {
            records.write_faces();
        }
    }
    close_to(document.raw_block ? document.raw_block->depth : 0);
}

} // namespace navcheck
