#include "base/say.hpp"
#include "base/text.hpp"
#include "formats/cargo.hpp"
#include "formats/exports/exported.hpp"
#include "formats/exports/scene_places.hpp"
#include "formats/gltf/gltf.hpp"
#include "formats/gltf/gltf_builder.hpp"
#include "formats/gltf/node_properties.hpp"
#include "formats/gltf/yuka_merge.hpp"
#include "navmesh/placement.hpp"

#include <algorithm>
#include <bit>
#include <unordered_map>

namespace navcheck {
namespace {

/// The file, and the extensions that its nodes could not keep.
struct GrowingScene {
    GltfBuilder file{};
    std::set<std::string> lost{};

    GltfBuilder::Node node_with(std::string name, const std::string& properties) {
        GltfBuilder::Node node{std::move(name)};
        std::ranges::move(give_properties(properties, node, file), std::inserter(lost, lost.end()));
        return node;
    }
};

/// The faces of one object, as a list of corners for each material. They share their vertices.
struct ObjectMesh {
    std::uint32_t object = 0;
    std::vector<Point> positions{};
    /// The same in mesh units, from above.
    std::vector<Point> plan{};
    std::map<std::optional<std::uint32_t>, std::vector<std::uint32_t>> by_material{};
};

ObjectMesh mesh_of_object(const Exported& exported, std::span<const Exported::Face> faces, const Placement& placement) {
    std::unordered_map<std::uint64_t, std::uint32_t> numbers;
    ObjectMesh mesh{faces.front().object};
    for (const Exported::Face& face : faces) {
        std::vector<std::uint32_t>& corners = mesh.by_material[face.material];
        for (const HalfEdgeId corner : Exported::corners_of(face.id, placement)) {
            const Vertex at = exported.mesh.corner(corner);
            const auto [found, is_new] = numbers.try_emplace(std::uint64_t{exported.mesh.start(corner).index()} << 32U |
                                                                 std::bit_cast<std::uint32_t>(at.z),
                                                             mesh.positions.size());
            if (is_new) {
                mesh.positions.push_back(to_source_units(placement, to_point(at)));
                mesh.plan.push_back({static_cast<double>(at.x), static_cast<double>(at.y), 0});
            }
            corners.push_back(found->second);
        }
    }
    return mesh;
}

/// For a mesh of one material. Gives the number of vertices that it took out.
std::size_t ease_for_yuka(ObjectMesh& mesh) {
    std::vector<std::uint32_t>& corners = mesh.by_material.begin()->second;
    std::vector<Point> stored(mesh.positions.size());
    std::ranges::transform(mesh.positions, stored.begin(), [](const Point& at) {
        return Point{static_cast<float>(at.x), static_cast<float>(at.y), static_cast<float>(at.z)};
    });
    std::vector<CornerTriple> faces = triples_of(corners);
    const std::size_t removed = remove_slit_tips(stored, mesh.plan, faces);
    std::unordered_map<std::uint32_t, std::uint32_t> numbers;
    mesh.positions.clear();
    corners.clear();
    for (const CornerTriple& face : faces) {
        for (const std::uint32_t corner : face) {
            const auto [found, is_new] = numbers.try_emplace(corner, mesh.positions.size());
            if (is_new) {
                mesh.positions.push_back(stored[corner]);
            }
            corners.push_back(found->second);
        }
    }
    return removed;
}

/// One node, with a primitive for each material.
void add_object(const Exported& exported, const ObjectMesh& mesh, GrowingScene& scene) {
    GltfBuilder& file = scene.file;
    const std::size_t accessor = file.add_positions(mesh.positions);
    std::vector<GltfBuilder::Primitive> primitives;
    primitives.reserve(mesh.by_material.size());
    for (const auto& [material, corners] : mesh.by_material) {
        primitives.push_back({accessor, corners, material});
    }
    const auto& [name, properties] = exported.objects[mesh.object];
    GltfBuilder::Node node = scene.node_with(name, properties);
    node.mesh = file.add_mesh(name, primitives);
    file.add_node(node);
}

void add_link(const Link& link, std::size_t number, const Placement& placement, GrowingScene& scene) {
    const std::string_view prefix = link.both_ways ? two_way_link_prefix : one_way_link_prefix;
    const std::string name = link.name.starts_with(prefix)
                                 ? link.name
                                 : fmt::format("{}_{}", prefix, link.name.empty() ? std::to_string(number) : link.name);
    GltfBuilder::Node node = scene.node_with(name, link.properties);
    give_link(link, placement.scale, node);
    node.translation = to_source_units(placement, link.from.at);
    node.child = scene.file.add_node(
        {.name = "End of " + name, .translation = to_source_units(placement, link.to.at) - node.translation});
    scene.file.add_node(node);
}

void add_marker(const Marker& marker, const Placement& placement, GrowingScene& scene) {
    GltfBuilder::Node node = scene.node_with(marker.name, marker.properties);
    node.translation = to_source_units(placement, marker.at);
    scene.file.add_node(node);
}

void merge_into_one_primitive(Exported& exported) {
    const auto differs = [&](const Exported::Face& face) { return face.material != exported.faces.front().material; };
    const bool loses_types = std::ranges::any_of(exported.faces, differs);
    if (loses_types) {
        exported.materials.clear();
        exported.left_behind.emplace_back(
            "left behind the materials and surface types, since a web loader takes only one primitive");
    }
    if (exported.objects.size() > 1) {
        exported.notes.push_back(
            say("merged {} objects into {}", exported.objects.size(), in_quotes(exported.objects.front().name)));
        // A loader may know the mesh by what one of the nodes has.
        std::set<std::string> properties;
        for (const Exported::Object& object : exported.objects) {
            if (std::string& kept = exported.objects.front().properties; !object.properties.empty()) {
                properties.insert(object.properties);
                kept = kept.empty() ? object.properties : kept;
            }
        }
        if (properties.size() > 1) {
            exported.left_behind.emplace_back(
                "left behind the extras and extensions of all but one of the merged nodes");
        }
    }
    for (Exported::Face& face : exported.faces) {
        face = {face.id, 0, loses_types ? std::nullopt : face.material};
    }
}

GrowingScene scene_of(const Exported& exported, std::span<const ObjectMesh> meshes, const Cargo& cargo,
                      const Placement& placement) {
    GrowingScene scene;
    for (const Exported::Material& material : exported.materials) {
        scene.file.add_material(
            {material.name, {}, GltfBuilder::Json::object({{"surfaceType", material.surface_type}})});
    }
    std::ranges::for_each(meshes, [&](const ObjectMesh& mesh) { add_object(exported, mesh, scene); });
    for (std::size_t number = 0; number < cargo.links.size(); ++number) {
        add_link(cargo.links[number], number, placement, scene);
    }
    std::ranges::for_each(cargo.markers, [&](const Marker& marker) { add_marker(marker, placement, scene); });
    return scene;
}

} // namespace

Written write_gltf_file(const WriteJob& job) {
    const ImportOptions& options = job.options;
    Placement placement = options.placement.or_defaults();
    placement.up = UpAxis::y;
    // No web loader can be told that the faces are reversed.
    placement.flip = placement.flip && options.engine != &web_profile();
    require_sound(placement);
    Exported exported{job, "glTF", [](std::string_view name) { return std::string{name}; }};
    if (options.placement.or_defaults().up != UpAxis::y) {
        exported.notes.emplace_back("wrote the glTF with y up, as that format has it, so read it without --up z");
    }
    if (options.engine == &web_profile()) {
        merge_into_one_primitive(exported);
    }
    std::ranges::stable_sort(exported.faces, {}, [](const Exported::Face& face) {
        return std::pair{face.object, face.material};
    });
    std::vector<ObjectMesh> meshes;
    for (auto first = exported.faces.begin(); first != exported.faces.end();) {
        const auto last = std::ranges::upper_bound(exported.faces, first->object, {}, &Exported::Face::object);
        meshes.push_back(mesh_of_object(exported, {first, last}, placement));
        first = last;
    }
    const Cargo cargo{job, "glTF"};
    const auto bytes_of = [&](const GltfBuilder& file) {
        return options.gltf_as_text || job.extension == ".gltf" ? file.as_text() : file.as_glb();
    };
    const GrowingScene scene = scene_of(exported, meshes, cargo, placement);
    Written written{bytes_of(scene.file), exported.left_behind, exported.notes};
    cargo.leave_dead_links(false, written);
    for (const std::string& name : scene.lost) {
        written.left_behind.push_back(
            say("left behind the extension {} of a node, since it refers to other parts of its file", in_quotes(name)));
    }
    exported.require_reads_back(written.bytes, Format::gltf, placement);
    if (const std::size_t removed = options.engine == &web_profile() && exported.is_valid && !meshes.empty()
                                        ? ease_for_yuka(meshes.front())
                                        : 0;
        removed != 0) {
        written.bytes = bytes_of(scene_of(exported, meshes, cargo, placement).file);
        written.notes.push_back(
            say("took {} out of the middle of flat ground, where yuka would merge the faces wrongly",
                count_text(removed, "vertex", "vertices")));
    }
    written.read_back = [given = options.placement, flip = placement.flip](const Source& source) {
        ImportOptions reading{given};
        reading.placement.up = UpAxis::y;
        reading.placement.flip = flip;
        return value_or_refuse(import_level(source, Format::gltf, reading));
    };
    return written;
}

} // namespace navcheck
