#include <navcheck/source_layout.hpp>

#include "base/say.hpp"
#include "base/text.hpp"
#include "formats/exports/exported.hpp"
#include "formats/exports/level_export.hpp"
#include "navmesh/draft.hpp"
#include "navmesh/left_behind.hpp"
#include "navmesh/placement.hpp"
#include "repair/weldable.hpp"

#include <algorithm>

namespace navcheck {
namespace {

void note_reshaping(const Weldable& weldable, Exported& exported) {
    if (weldable.ramps + weldable.welded_steps != 0) {
        exported.notes.push_back(say("{} cannot hold steps: made a narrow ramp at {}, and welded {} of a unit or less",
                                     exported.name, count_text(weldable.ramps, "edge"),
                                     count_text(weldable.welded_steps, "step")));
    }
    if (weldable.raised_vertices != 0) {
        exported.notes.push_back(say("{} cannot hold seams: raised {} very slightly, to keep unconnected edges apart",
                                     exported.name, count_text(weldable.raised_vertices, "vertex", "vertices")));
    }
}

void require_places(const GroundMesh& mesh, std::string_view format) {
    for (const HalfEdgeId corner : mesh.half_edge_ids()) {
        if (!mesh.contains(mesh.start(corner))) {
            refuse(FailureKind::unsupported, "{} cannot hold {}, which names a vertex that does not exist", format,
                   face_of(corner));
        }
    }
}

class ExportNames {
public:
    ExportNames(Exported& exported, const SourceLayout& layout, std::string (*spell)(std::string_view))
        : exported_(exported), layout_(layout), spell_(spell) {}

    void add(FaceId face, std::uint32_t polygon) {
        const std::optional<std::int32_t> type = exported_.mesh.attribute(face, FaceAttribute::surface_type);
        exported_.faces.push_back(
            {face, object_of(layout_.part_of(polygon)),
             type ? std::optional{material_of(layout_.material_of(polygon), *type)} : std::nullopt});
    }

private:
    std::uint32_t object_of(const SourcePart* part) {
        const auto [found, is_new] = of_part_.try_emplace(part);
        if (is_new) {
            const Exported::Object object =
                part != nullptr ? Exported::Object{spell_(part->object), part->properties} : Exported::Object{};
            found->second = objects_.try_emplace(object, objects_.size()).first->second;
            exported_.objects.resize(objects_.size(), object);
        }
        return found->second;
    }

    std::uint32_t material_of(const SourceMaterial* source, std::int32_t type) {
        const auto [found, is_new] = of_source_.try_emplace({source, type});
        if (is_new) {
            std::string name = source != nullptr && source->surface_type == type ? spell_(source->name) : "";
            const auto taken = materials_.find(name);
            if (name.empty() || name.starts_with(surface_material_prefix) ||
                (taken != materials_.end() && exported_.materials[taken->second].surface_type != type)) {
                name = fmt::format("{}{}", surface_material_prefix, type);
            }
            found->second = materials_.try_emplace(name, materials_.size()).first->second;
            exported_.materials.resize(materials_.size(), {name, type});
        }
        return found->second;
    }

    Exported& exported_;
    const SourceLayout& layout_;
    std::string (*spell_)(std::string_view);
    std::map<const SourcePart*, std::uint32_t> of_part_;
    std::map<std::pair<const SourceMaterial*, std::int32_t>, std::uint32_t> of_source_;
    std::map<Exported::Object, std::uint32_t> objects_;
    std::map<std::string, std::uint32_t> materials_;
};

} // namespace

Exported::Exported(const WriteJob& job, std::string_view format_name, std::string (*spell)(std::string_view))
    : name(format_name), left_behind(all_but_geometry_left_behind(job.document(), name)) {
    const Document& document = job.document();
    refuse_oversized_numbers(document);
    is_valid = job.is_valid();
    std::vector<FaceId> sources;
    if (is_valid) {
        Weldable weldable = make_weldable(document.mesh, job.level.twins(), import_weld_height);
        note_reshaping(weldable, *this);
        mesh = std::move(weldable.mesh);
        sources = std::move(weldable.source_faces);
    } else {
        require_places(document.mesh, name);
        mesh = document.mesh;
        notes.emplace_back("the mesh has errors, so its faces are written as they are: steps will read back "
                           "unconnected, and seams connected");
    }
    SourceLayout layout =
        document.import_record && document.import_record->layout ? *document.import_record->layout : SourceLayout{};
    if (document.import_record && document.import_record->generation) {
        // Generated ground is a new object, and not a part of each one that it lies on.
        layout.parts.clear();
    }
    const std::vector<std::uint32_t> polygons = source_numbers(document).polygons;
    ExportNames names{*this, layout, spell};
    for (const FaceId face : mesh.face_ids()) {
        names.add(face, polygons[(sources.empty() ? face : sources[face.index()]).index()]);
    }
    std::ranges::stable_sort(faces, {}, &Face::object);
}

std::array<HalfEdgeId, 3> Exported::corners_of(FaceId face, const Placement& placement) {
    const auto [a, b, c] = half_edges(face);
    return is_clockwise_as_listed(placement) ? std::array{a, b, c} : std::array{a, c, b};
}

void Exported::require_reads_back(const std::string& bytes, Format format, const Placement& placement) const {
    if (!is_valid) {
        return;
    }
    const Result<Document> read =
        import_level(Source::from_view(std::as_bytes(std::span{bytes})), format,
                     {{placement.up, placement.scale, placement.offset, placement.flip, placement.mirror}});
    if (!read) {
        refuse(FailureKind::unsupported, "the {} could not be read back ({}); write .xml or .tok", name,
               read.failure().message);
    }
    const GroundMesh& back = read->mesh;
    const Links links{mesh};
    const Links links_back{back};
    for (const HalfEdgeId edge : back.half_edge_ids()) {
        const auto as_meant = [&](HalfEdgeId id) {
            return id ? half_edge(faces[face_of(id).index()].id, edge_number(id)) : id;
        };
        const HalfEdgeId meant = as_meant(edge);
        if (!same_from_above(back.corner(edge), mesh.corner(meant)) ||
            as_meant(links_back.twin(edge)) != links.twin(meant) || (!links.twin(meant) && back.connection(edge))) {
            refuse(FailureKind::unsupported,
                   "{} cannot hold the edge at {}, which would be read back moved or connected otherwise; write .xml "
                   "or .tok, or try `fix --join`",
                   name, mesh.corner(meant));
        }
    }
}

} // namespace navcheck
