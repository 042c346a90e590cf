#include "base/bytes.hpp"
#include "base/refusal.hpp"
#include "base/source_reader.hpp"
#include "formats/cargo.hpp"
#include "formats/navbin/baked_format.hpp"
#include "formats/table.hpp"
#include "navmesh/document_limits.hpp"
#include "navmesh/left_behind.hpp"
#include "navmesh/origins.hpp"
#include "navmesh/topology.hpp"
#include "validate/filters.hpp"

#include <navcheck/baked.hpp>

#include <algorithm>

namespace navcheck {
namespace {

class RestWriter {
public:
    std::string bytes;

    void number(std::uint64_t value) {
        if (value > UINT32_MAX) {
            refuse(FailureKind::unsupported, "a baked mesh cannot hold a value of more than 4 GiB");
        }
        append_little_endian(bytes, value, 4);
    }
    void text(std::string_view value) {
        number(value.size());
        bytes += value;
    }
    template <class Item, class Each>
    void list(const std::vector<Item>& items, Each each) {
        number(items.size());
        std::ranges::for_each(items, each);
    }
};

class RestReader {
public:
    RestReader(std::string_view bytes, std::uint64_t offset)
        : bytes_(bytes, [this] { require(false); }), offset_(offset) {}

    template <class Whole>
    void number(Whole& value) {
        value = static_cast<Whole>(bytes_.u32());
    }
    void text(std::string& value) { value = bytes_.take(bytes_.u32()); }
    template <class Item, class Each>
    void list(std::vector<Item>& items, Each each) {
        for (std::uint64_t left = bytes_.u32(); left > 0; --left) {
            each(items.emplace_back());
        }
    }
    void require(bool holds) const {
        if (!holds) {
            refuse_at(offset_, FailureKind::structure, "the baked mesh is damaged: its other sections cannot be read");
        }
    }

private:
    ByteCursor bytes_;
    std::uint64_t offset_;
};

struct OwnedAttribute {
    std::uint32_t vertex = 0;
    std::uint32_t face = 0;
    Attribute attribute;
};

/// The layout of the REST section, for reading and for writing.
template <class Stream, class Elements>
void transfer(Stream& stream, Elements& elements, std::vector<OwnedAttribute>& extras,
              std::vector<RawBlock>& raw_blocks) {
    const auto attribute = [&](auto& entry) {
        stream.text(entry.name);
        stream.text(entry.value);
    };
    stream.list(elements, [&](auto& element) {
        stream.number(element.depth);
        stream.text(element.name);
        stream.text(element.text);
        stream.list(element.attributes, attribute);
    });
    stream.list(extras, [&](auto& extra) {
        stream.number(extra.vertex);
        stream.number(extra.face);
        attribute(extra.attribute);
    });
    stream.list(raw_blocks, [&](auto& raw) {
        stream.number(raw.depth);
        stream.text(raw.bytes);
        stream.list(raw.element_names, [&](auto& name) { stream.text(name); });
        stream.list(raw.attribute_names, [&](auto& entry) {
            stream.number(entry.first);
            stream.text(entry.second);
        });
    });
}

void read_rest(std::string_view bytes, std::uint64_t offset, Document& document) {
    RestReader reader{bytes, offset};
    std::vector<OwnedAttribute> extras;
    std::vector<RawBlock> raw_blocks;
    transfer(reader, document.tree.elements, extras, raw_blocks);
    std::uint32_t deepest_next = 0;
    for (Element& element : document.tree.elements) {
        reader.require(element.depth <= deepest_next && element.depth < max_depth);
        deepest_next = element.depth + 1;
        element.offset = offset;
    }
    for (OwnedAttribute& extra : extras) {
        const Subject owner = FaceId{extra.face} ? Subject{FaceId{extra.face}} : Subject{VertexId{extra.vertex}};
        reader.require(document.mesh.contains(owner.face) || document.mesh.contains(owner.vertex));
        document.extra_attributes.push_back({owner, std::move(extra.attribute)});
    }
    for (RawBlock& raw : raw_blocks) {
        reader.require(
            std::ranges::all_of(raw.attribute_names, [](const auto& entry) { return is_tok_type(entry.first); }));
        raw.offset = offset;
        document.raw_block = std::move(raw);
    }
}

GroundMesh copy_of(const HalfEdgeMesh& view) {
    GroundMesh mesh;
    mesh.reserve(view.vertex_count(), view.face_count());
    std::ranges::for_each(view.arrays().vertices, [&](const Vertex& vertex) { mesh.add_vertex(vertex); });
    for (const FaceId face : view.face_ids()) {
        copy_attributes(view, face, mesh, mesh.add_face({}));
        for (const HalfEdgeId edge : half_edges(face)) {

            mesh.set_start(edge, view.start(edge));
            mesh.set_connection(edge, view.twin(edge) < edge ? face_of(view.twin(edge)) : FaceId{});
            mesh.set_corner_height(edge, view.corner_height(edge));
        }
    }
    return mesh;
}

/// The sections LINK, MARK and NAME.
struct PlaceRecords {
    explicit PlaceRecords(const Cargo& cargo) {
        for (const Link& link : cargo.links) {
            const std::uint32_t flags = (links.size() < cargo.saved_links ? baked_is_in_rest : 0) |
                                        (link.both_ways ? baked_both_ways : 0) |
                                        (link.surface ? baked_has_surface : 0) | (link.id ? baked_has_id : 0) |
                                        (link.is_seam ? baked_is_seam : 0);
            links.push_back({link.from.at, link.to.at, link.radius, link.from.face, link.to.face, add_name(link.name),
                             flags, link.layers, link.surface.value_or(0), link.penalty, link.id.value_or(0)});
        }
        for (const Cargo::Place& marker : cargo.markers) {
            const GroundPoint ground = marker.ground.value_or(GroundPoint{});
            markers.push_back({marker.at, ground.at, ground.face, add_name(marker.name),
                               markers.size() < cargo.saved_markers ? baked_is_in_rest : 0});
        }
    }

    BakedName add_name(std::string_view name) {
        if (names.size() + name.size() > UINT32_MAX) {
            refuse(FailureKind::unsupported, "a baked mesh cannot hold more than 4 GiB of names");
        }
        names += name;
        return {static_cast<std::uint32_t>(names.size() - name.size()), static_cast<std::uint32_t>(name.size())};
    }

    std::vector<BakedLinkRecord> links;
    std::vector<BakedMarkerRecord> markers;
    std::string names;
};

/// Those that came from the document's sections are read from there, with all else that the sections say.
void read_places(const BakedMesh& baked, Document& document) {
    std::vector<Link> links = baked.links();
    for (std::size_t index = 0; index < links.size(); ++index) {
        if ((baked_record<BakedLinkRecord>(baked.link_records, index).flags & baked_is_in_rest) == 0) {
            document.links.push_back(std::move(links[index]));
        }
    }
    for (std::size_t index = 0; index < baked.marker_count(); ++index) {
        if ((baked_record<BakedMarkerRecord>(baked.marker_records, index).flags & baked_is_in_rest) == 0) {
            document.markers.push_back({std::string{baked.marker(index).name}, baked.marker(index).at});
        }
    }
}

Evidence recognise_navbin(const Sample& sample) {
    // Less the line break, so that a file which was copied as text is known, and called damaged.
    return sample.head.starts_with(baked_magic.substr(0, baked_magic.size() - 1)) ? Evidence::magic : Evidence::none;
}

Written write_navbin_file(const WriteJob& job) {
    job.require_valid();
    const Document& document = job.document();
    std::vector<OwnedAttribute> extras;
    extras.reserve(document.extra_attributes.size());
    for (const ExtraAttribute& extra : document.extra_attributes) {
        extras.push_back({extra.owner.vertex.index(), extra.owner.face.index(), extra.attribute});
    }
    std::vector<RawBlock> raw_blocks;
    if (document.raw_block) {
        raw_blocks.push_back(*document.raw_block);
    }
    RestWriter rest;
    transfer(rest, document.tree.elements, extras, raw_blocks);
    const Cargo cargo{job, "navbin"};
    const PlaceRecords places{cargo};
    const std::array usual{document.layering.value_or(Layering{}).usual};
    Written written{
        baked_file({job.level.valid_mesh(), std::as_bytes(std::span{rest.bytes}),
                    std::as_bytes(std::span{places.links}), std::as_bytes(std::span{places.markers}),
                    std::as_bytes(std::span{places.names}), std::span{usual}.first(uses_layers(document) ? 1 : 0)}),
        markup_left_behind(document)};
    cargo.leave_dead_links(true, written);
    written.usual_layers = usual.front();
    written.keeps_maps = true;
    return written;
}

Document read_navbin_file(const ReadJob& job) {
    const std::string file = SourceReader{job.source()}.all();
    const BakedMesh baked = value_or_refuse(open_baked(std::as_bytes(std::span{file})));
    if (std::max(baked.mesh.vertex_count(), baked.mesh.face_count()) > max_mesh_elements) {
        refuse(FailureKind::limit, "the mesh has more than the limit of {} vertices or faces", max_mesh_elements);
    }
    const auto offset_of = [&](const void* data) {
        return static_cast<std::size_t>(static_cast<const char*>(data) - file.data());
    };
    const auto records = std::make_shared<FileRecords>(
        FileRecords{{.first = offset_of(baked.mesh.arrays().vertices.data()), .stride = sizeof(Vertex)},
                    {.first = offset_of(baked.mesh.arrays().corners.data()), .stride = 3 * sizeof(VertexId)}});
    Document document{
        .mesh = copy_of(baked.mesh), .format = Format::navbin, .origins = std::make_shared<Origins>(Origins{records})};
    read_places(baked, document);
    if (!baked.usual_layers.empty()) {
        document.layering = {baked.usual_layers.front()};
    }
    if (!baked.rest.empty()) {
        read_rest(std::string_view{file}.substr(offset_of(baked.rest.data()), baked.rest.size()),
                  offset_of(baked.rest.data()), document);
    }
    return document;
}

} // namespace

FormatRow navbin_format() {
    return {.format = Format::navbin,
            .name = "navbin",
            .extensions = ".navbin",
            .kind = FileKind::ground_mesh,
            .recognise = recognise_navbin,
            .read = read_navbin_file,
            .write = write_navbin_file,
            .holds_links = true};
}

} // namespace navcheck
