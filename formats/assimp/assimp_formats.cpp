// FBX, Collada and STL, as a level.

#include "base/encoding.hpp"
#include "base/foreign_formats.hpp"
#include "base/refusal.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "formats/assimp/assimp_scene.hpp"
#include "formats/assimp/assimp_stream.hpp"
#include "formats/assimp/fbx_order.hpp"
#include "formats/assimp/inheritance.hpp"
#include "formats/exports/level_export.hpp"

#include <algorithm>

namespace navcheck {
namespace {

class AssimpLevel {
public:
    AssimpLevel(const AssimpScene& scene, ObjectFilter& objects, bool is_stl, Inheritance usual)
        : scene_(scene), objects_(objects), is_stl_(is_stl), inheritance_(usual) {}

    LevelExport read() {
        level_.material_names = scene_.materials;
        choose_objects();
        std::ranges::for_each(scene_.nodes, [&](const AssimpScene::Node& node) { add_node(node); });
        for (const auto& [what, count] : noted_) {
            level_.notes.push_back(say("{}: {}", what, count));
        }
        constexpr std::size_t most_complaints = 3;
        for (std::size_t index = 0; index < std::min(scene_.complaints.size(), most_complaints); ++index) {
            level_.notes.emplace_back("Assimp says: " + scene_.complaints[index]);
        }
        level_.vertex_origins.part = naming(std::move(vertex_stretches_), "corner");
        level_.polygon_origins.part = naming(std::move(polygon_stretches_), "polygon");
        return std::move(level_);
    }

private:
    /// Assimp makes a chain of nodes out of one that has pivots, and names the others after it.
    static std::string_view owner_of(const AssimpScene::Node& node) {
        return std::string_view{node.name}.substr(0, node.name.find("_$AssimpFbx$_"));
    }
    [[nodiscard]] std::string_view name_of(const AssimpScene::Node& node) const {
        return &node == scene_.nodes.data() || owner_of(node) != node.name ? std::string_view{} : node.name;
    }

    /// Refuses a scene whose chosen meshes come to too much.
    void choose_objects() {
        std::vector<SceneSize> sizes;
        for (const AssimpScene::Mesh& mesh : scene_.meshes) {
            SceneSize& size = sizes.emplace_back(SceneSize{1, mesh.vertices.size()});
            std::ranges::for_each(mesh.sizes, [&](std::uint32_t corners) { size.faces += std::max(corners, 2U) - 2; });
        }
        SceneSize whole;
        for (const AssimpScene::Node& node : scene_.nodes) {
            choices_.push_back(objects_.named(name_of(node)) |
                               (choices_.empty() ? ObjectChoice{} : choices_[node.parent]));
            for (const std::uint32_t mesh : node.meshes) {
                const bool is_taken = (objects_.named(scene_.meshes[mesh].name) | choices_.back()).is_taken();
                whole.add(is_taken ? sizes[mesh] : SceneSize{.placements = 1});
            }
        }
    }

    void add_node(const AssimpScene::Node& node) {
        const bool is_root = level_.nodes.empty();
        const ObjectChoice choice = choices_[level_.nodes.size()];
        const std::string_view owner = owner_of(node);
        const std::string_view name = name_of(node);
        const Affine world = is_root ? node.transform : worlds_[node.parent].after(node.transform);
        const std::string label = is_root || owner.empty() ? "the mesh" : "node " + in_quotes(owner);
        level_.nodes.push_back(is_root ? SceneNode{label, SceneNode::none, {}, world}
                                       : SceneNode{label, node.parent, pose_of(node.transform), worlds_[node.parent]});
        worlds_.push_back(world);
        SceneNode& added = level_.nodes.back();
        added.own_name = is_stl_ ? "" : name;
        added.is_empty = node.meshes.empty();
        added.is_pivot = owner.size() != node.name.size();
        added.is_skipped = choice.is_skipped;
        inheritance_.add(node, added.is_pivot, label);
        if (added.is_empty && !added.is_pivot && !is_root && !inheritance_.cause(node.parent).empty()) {
            added.is_empty = false;
            ++noted_["empty nodes that Assimp misplaces, left out of markers and links"];
        }
        for (const std::uint32_t number : node.meshes) {
            if (const AssimpScene::Mesh& mesh = scene_.meshes[number];
                (objects_.named(mesh.name) | choice).is_taken()) {
                add_mesh(mesh, name,
                         node.meshes.size() == 1
                             ? label
                             : fmt::format("{}, material {}", label, in_quotes(material_name(mesh))));
            } else {
                ++noted_["meshes of other objects left out"];
            }
        }
    }

    [[nodiscard]] std::string_view material_name(const AssimpScene::Mesh& mesh) const {
        return is_stl_ || scene_.materials.empty() ? std::string_view{} : scene_.materials[mesh.material];
    }

    void add_mesh(const AssimpScene::Mesh& mesh, std::string_view object, const std::string& part) {
        if (const std::string& cause = inheritance_.cause(worlds_.size() - 1); !cause.empty()) {
            refuse(FailureKind::unsupported,
                   "{}, and Assimp would misplace its mesh; apply the scales in the editor, or export as glTF", cause);
        }
        const Affine& world = worlds_.back();
        const auto first = static_cast<std::uint32_t>(level_.positions.size());
        level_.start_part(static_cast<std::uint32_t>(level_.nodes.size() - 1), object, part, first);
        vertex_stretches_.push_back({first, part});
        polygon_stretches_.push_back({level_.sizes.size(), part});
        std::ranges::for_each(mesh.vertices, [&](const Point& at) { level_.add_position(world(at)); });
        if (mesh.is_deformed) {
            ++noted_["meshes read without their skins or morph targets"];
        }
        // Assimp makes one up for faces that have none.
        const bool has_material = !material_name(mesh).empty() && material_name(mesh) != "DefaultMaterial";
        auto corners = mesh.indices.begin();
        for (const std::uint32_t size : mesh.sizes) {
            if (size < 3) {
                ++noted_["points and lines left out"];
            } else {
                std::transform(corners, corners + size, std::back_inserter(level_.indices),
                               [&](std::uint32_t index) { return first + index; });
                std::reverse(level_.indices.end() - (world.mirrors() ? size - 1 : 0), level_.indices.end());
                level_.end_polygon(size, has_material ? static_cast<std::int32_t>(mesh.material) : no_material);
            }
            corners += size;
        }
    }

    const AssimpScene& scene_;
    ObjectFilter& objects_;
    bool is_stl_;
    InheritanceCheck inheritance_;
    LevelExport level_;
    std::vector<Affine> worlds_;
    std::vector<ObjectChoice> choices_;
    std::vector<Stretch> vertex_stretches_;
    std::vector<Stretch> polygon_stretches_;
    std::map<std::string_view, std::size_t> noted_;
};

LevelExport read_through_assimp(const ReaderInput& input, const std::string& extension) {
    const std::string_view content = input.content.substr(input.content.starts_with(utf8_bom) ? utf8_bom.size() : 0);
    // It would drop such a polygon without a word.
    if (const std::size_t at = extension == "dae" ? content.find("<ph>") : std::string_view::npos;
        at != std::string_view::npos) {
        refuse_at(input.content.size() - content.size() + at, FailureKind::unsupported,
                  "Assimp does not read polygons with holes; export triangles");
    }
    if (extension == "fbx") {
        require_readable_fbx(input.content);
    }
    AssimpScene scene = read_with_assimp(content, extension);
    if (extension == "fbx") {
        order_as_gltf(scene, content);
    }
    if (const auto loss = std::ranges::find_if(scene.complaints, tells_of_loss); loss != scene.complaints.end()) {
        refuse(FailureKind::syntax, "Assimp cannot read all of this file, and would leave out a part: {}", *loss);
    }
    // It goes on past a facet that is damaged or cut short.
    if (extension == "stl" && !scene.complaints.empty()) {
        refuse(FailureKind::syntax, "Assimp cannot read all of this file: {}", scene.complaints.front());
    }
    return AssimpLevel{scene, input.objects, extension == "stl",
                       extension == "fbx" ? default_inheritance(content) : Inheritance::whole_transform}
        .read();
}

bool has_binary_start(std::string_view content) {
    const std::string_view head = content.substr(0, 256);
    return head.find('\0') != std::string_view::npos && !looks_like_utf16(head);
}

Evidence recognise_fbx(const Sample& sample) {
    return sample.head.starts_with("Kaydara FBX") || sample.text.starts_with("; FBX") ? Evidence::magic
                                                                                      : Evidence::none;
}

FormatRow through_assimp(FormatRow row) {
    // FBX and Collada give their own unit, from which they are read into metres.
    row.is_in_metres = row.format != Format::stl;
    row.runs_code = true;
    return row;
}

constexpr ExportReader fbx_reader{.read = [](const ReaderInput& input) { return read_through_assimp(input, "fbx"); },
                                  .is_binary = has_binary_start};

Evidence recognise_collada(const Sample& sample) {
    const auto mentions = [&](std::string_view tag) { return sample.text.find(tag) != std::string::npos; };
    // Named .xml, it is left to the XML reader, so that a folder skips it like any other document.
    const bool by_root = mentions("<COLLADA") && !mentions("<mesh3D") && sample.named != Format::xml;
    // A long comment can put the root beyond the sample.
    const bool by_name = sample.named == Format::collada && !mentions("<mesh");
    return sample.text.starts_with('<') && (by_root || by_name) ? Evidence::layout : Evidence::none;
}

constexpr ExportReader collada_reader{
    .read = [](const ReaderInput& input) { return read_through_assimp(input, "dae"); }};

Evidence recognise_stl(const Sample& sample) {
    // Its free bytes can look like the start of a .tok.
    if (has_size_of_binary_stl(sample.head, sample.size) && sample.head.find('\0') != std::string::npos &&
        !sample.head.starts_with(std::string_view{"mesh\0", 5})) {
        return Evidence::magic;
    }
    return first_word_if(sample.first_word == "solid");
}

constexpr ExportReader stl_reader{.read = [](const ReaderInput& input) { return read_through_assimp(input, "stl"); },
                                  .is_binary =
                                      [](std::string_view content) {
                                          return has_size_of_binary_stl(content, content.size()) ||
                                                 has_binary_start(content);
                                      }};

} // namespace

FormatRow fbx_format() {
    return through_assimp(export_row<fbx_reader>(Format::fbx, "fbx", ".fbx", recognise_fbx));
}

FormatRow collada_format() {
    return through_assimp(export_row<collada_reader>(Format::collada, "collada", ".dae", recognise_collada));
}

FormatRow stl_format() {
    return through_assimp(export_row<stl_reader>(Format::stl, "stl", ".stl", recognise_stl));
}

} // namespace navcheck
