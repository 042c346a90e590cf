#include "base/say.hpp"
#include "base/text.hpp"
#include "formats/exports/exported.hpp"
#include "formats/gltf/gltf.hpp"
#include "formats/gltf/gltf_builder.hpp"
#include "navmesh/placement.hpp"

#include <algorithm>
#include <bit>
#include <unordered_map>

namespace navcheck {
namespace {

/// One node, with a primitive for each material. They share their vertices.
void add_object(const Exported& exported, std::span<const Exported::Face> faces, const Placement& placement,
                GltfBuilder& file) {
    std::unordered_map<std::uint64_t, std::uint32_t> numbers;
    std::vector<Point> positions;
    std::map<std::optional<std::uint32_t>, std::vector<std::uint32_t>> by_material;
    for (const Exported::Face& face : faces) {
        std::vector<std::uint32_t>& corners = by_material[face.material];
        for (const HalfEdgeId corner : Exported::corners_of(face.id, placement)) {
            const Vertex at = exported.mesh.corner(corner);
            const auto [found, is_new] = numbers.try_emplace(std::uint64_t{exported.mesh.start(corner).index()} << 32U |
                                                                 std::bit_cast<std::uint32_t>(at.z),
                                                             positions.size());
            if (is_new) {
                positions.push_back(to_source_units(placement, to_point(at)));
            }
            corners.push_back(found->second);
        }
    }
    const std::size_t accessor = file.add_positions(positions);
    std::vector<GltfBuilder::Primitive> primitives;
    primitives.reserve(by_material.size());
    for (const auto& [material, corners] : by_material) {
        primitives.push_back({accessor, corners, material});
    }
    const std::string& name = exported.objects[faces.front().object];
    file.add_node({name, file.add_mesh(name, primitives)});
}

void merge_into_one_primitive(Exported& exported) {
    const auto differs = [&](const Exported::Face& face) { return face.material != exported.faces.front().material; };
    const bool loses_types = std::ranges::any_of(exported.faces, differs);
    if (loses_types) {
        exported.materials.clear();
        exported.notes.emplace_back(
            "left behind the materials and surface types, since a web loader takes only one primitive");
    }
    if (exported.objects.size() > 1) {
        exported.notes.push_back(
            say("merged {} objects into {}", exported.objects.size(), in_quotes(exported.objects.front())));
    }
    for (Exported::Face& face : exported.faces) {
        face = {face.id, 0, loses_types ? std::nullopt : face.material};
    }
}

} // namespace

Encoded write_gltf_file(const WriteJob& job) {
    const ImportOptions& options = job.options;
    Placement placement = options.placement.or_defaults();
    placement.up = UpAxis::y;
    require_sound(placement);
    Exported exported{job, "glTF", [](std::string_view name) { return std::string{name}; }};
    if (options.placement.or_defaults().up != UpAxis::y) {
        exported.notes.emplace_back("wrote the glTF with y up, as that format has it, so read it without --up z");
    }
    if (options.engine == &web_profile()) {
        merge_into_one_primitive(exported);
    }
    GltfBuilder file;
    for (const Exported::Material& material : exported.materials) {
        file.add_material({material.name, {}, GltfBuilder::Json::object({{"surfaceType", material.surface_type}})});
    }
    std::ranges::stable_sort(exported.faces, {}, [](const Exported::Face& face) {
        return std::pair{face.object, face.material};
    });
    for (auto first = exported.faces.begin(); first != exported.faces.end();) {
        const auto last = std::ranges::upper_bound(exported.faces, first->object, {}, &Exported::Face::object);
        add_object(exported, {first, last}, placement, file);
        first = last;
    }
    Encoded encoded{options.gltf_as_text ? file.as_text() : file.as_glb(), exported.notes};
    exported.require_reads_back(encoded.bytes, Format::gltf, placement);
    return encoded;
}

} // namespace navcheck
