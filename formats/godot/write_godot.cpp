// A new resource or scene, as text.

#include "base/refusal.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "formats/cargo.hpp"
#include "formats/godot/godot.hpp"
#include "formats/godot/target.hpp"
#include "formats/godot/text_values.hpp"
#include "formats/table.hpp"
#include "generate/generate.hpp"
#include "generate/paving.hpp"
#include "navmesh/left_behind.hpp"
#include "navmesh/placement.hpp"
#include "navmesh/topology.hpp"

#include <navcheck/engines.hpp>

#include <fmt/ranges.h>

namespace navcheck::godot {
namespace {

/// The numbers of a vector, as many as its map has dimensions.
std::string numbers_text(const Vector& at, bool is_2d) {
    if (!is_finite(as_point(at))) {
        refuse(FailureKind::limit, "the mesh does not fit Godot's floats; give a larger --scale");
    }
    return exact_text(at.x) + ", " + exact_text(at.y) + (is_2d ? "" : ", " + exact_text(at.z));
}

/// Godot cuts a polygon into a fan from its first corner, and takes a normal from the first three. So it starts where
/// the fan's thinnest triangle is fattest.
std::vector<HalfEdgeId> sides_for_a_fan(const GroundMesh& mesh, std::vector<HalfEdgeId> sides) {
    const auto thinnest_from = [&](HalfEdgeId hub) {
        double least = std::numeric_limits<double>::infinity();
        for (const HalfEdgeId side : sides) {
            const Triangle blade{mesh.corner(hub), mesh.corner(side), mesh.corner(next(side))};
            least = cross(blade) == 0 ? least : std::min(least, area_from_above(blade) / longest_side(blade));
        }
        return least;
    };
    std::ranges::rotate(sides, sides.size() == 3 ? sides.begin() : std::ranges::max_element(sides, {}, thinnest_from));
    return sides;
}

/// The properties of a navigation mesh.
class MeshText {
public:
    MeshText(const Target& target, bool is_godot_3) : target_(target), is_godot_3_(is_godot_3) {}

    void add_vertex(const Vector& at) {
        vertices_.append(vertices_.empty() ? "" : ", ").append(numbers_text(at, target_.is_2d()));
    }
    void add_polygon(std::span<const std::uint32_t> corners) {
        fmt::format_to(std::back_inserter(polygons_), "{}{}({})", polygons_.empty() ? "" : ", ",
                       is_godot_3_ ? "PoolIntArray" : "PackedInt32Array", fmt::join(corners, ", "));
    }
    void add_faces(const GroundMesh& mesh, const generate::Paving& paving, std::span<const FaceId> faces) {
        std::vector<VertexId> used;
        for (const FaceId face : faces) {
            std::ranges::copy(mesh.corners().subspan(3 * std::size_t{face.index()}, 3), std::back_inserter(used));
        }
        std::ranges::sort(used);
        used.erase(std::unique(used.begin(), used.end()), used.end());
        std::ranges::for_each(used, [&](VertexId vertex) { add_vertex(target_.stored(mesh.vertex(vertex))); });
        const auto number_at = [&](HalfEdgeId corner) {
            return static_cast<std::uint32_t>(std::ranges::lower_bound(used, mesh.start(corner)) - used.begin());
        };
        // Godot's faces are clockwise from above too, unless a mirror is undone.
        const auto& [x, y, z, move] = target_.own_space();
        const bool is_turned =
            target_.is_mirrored() != (target_.is_2d() ? x.x * y.y < y.x * x.y : x.x * z.z < z.x * x.z);
        std::vector<std::uint32_t> corners;
        for (const FaceId face : faces) {
            if (paving.leads(face)) {
                corners.clear();
                std::ranges::transform(sides_for_a_fan(mesh, paving.sides(face)), std::back_inserter(corners),
                                       number_at);
                std::reverse(is_turned ? corners.begin() + 1 : corners.end(), corners.end());
                add_polygon(corners);
            }
        }
    }

    [[nodiscard]] std::string_view type() const { return target_.is_2d() ? "NavigationPolygon" : "NavigationMesh"; }
    [[nodiscard]] std::string properties() const {
        return fmt::format("vertices = {}Vector{}Array({})\npolygons = [{}]\n{}", is_godot_3_ ? "Pool" : "Packed",
                           target_.is_2d() ? 2 : 3, vertices_, polygons_, target_.origin().bake_settings);
    }
    [[nodiscard]] std::string as_resource() const {
        return fmt::format("[gd_resource type=\"{}\" format={}]\n\n[resource]\n{}", type(), is_godot_3_ ? 2 : 3,
                           properties());
    }

private:
    const Target& target_;
    bool is_godot_3_;
    std::string vertices_;
    std::string polygons_;
};

/// The ground, by the layers that it is on.
using MeshTexts = std::map<std::uint32_t, MeshText>;

/// A scene of Godot 4 with a region for each mask of layers, and the links and markers beside them.
class SceneText {
public:
    SceneText(const Target& target, const MeshTexts& meshes)
        : text("[gd_scene format=3]\n"), target_(target), size_(target.is_2d() ? 2 : 3) {
        const auto suffix = [](std::uint32_t layers) { return layers == 1 ? "" : std::to_string(layers); };
        for (const auto& [layers, mesh] : meshes) {
            text += fmt::format("\n[sub_resource type=\"{}\" id=\"ground{}\"]\n{}", mesh.type(), suffix(layers),
                                mesh.properties());
        }
        text += fmt::format("\n[node name=\"Level\" type=\"Node{}D\"]\n", size_);
        for (const auto& [layers, mesh] : meshes) {
            add_node("Navigation" + suffix(layers), "NavigationRegion");
            text += fmt::format("navigation_{} = SubResource(\"ground{}\")\n", target.is_2d() ? "polygon" : "mesh",
                                suffix(layers));
            text += layers != 1 ? fmt::format("navigation_layers = {}\n", layers) : "";
            // Their keys join them just where the ground is connected, and a margin would join more.
            text += meshes.size() > 1 ? "use_edge_connections = false\n" : "";
        }
    }

    void add_link(const Link& link, bool keeps_layers) {
        add_node(link.name.empty() ? fmt::format("Link{}", ++unnamed_links_)
                                   : link.name.substr(link.name.rfind('/') + 1),
                 "NavigationLink");
        text += link.both_ways ? "" : "bidirectional = false\n";
        text += keeps_layers && link.layers != 1 ? fmt::format("navigation_layers = {}\n", link.layers) : "";
        text += fmt::format("start_position = Vector{0}({1})\nend_position = Vector{0}({2})\n", size_,
                            place_text(link.from.at), place_text(link.to.at));
    }

    void add_marker(const Marker& marker) {
        renamed += add_node(marker.name, "Marker") ? 0U : 1U;
        text += target_.is_2d()
                    ? fmt::format("position = Vector2({})\n", place_text(marker.at))
                    : fmt::format("transform = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, {})\n", place_text(marker.at));
    }

    std::string text;
    std::size_t renamed = 0;

private:
    [[nodiscard]] std::string place_text(const Point& at) const {
        return numbers_text(to_vector(to_source_units(target_.placement(), at)), target_.is_2d());
    }

    /// False if Godot does not allow the name, so that the node has another.
    bool add_node(std::string_view wanted, std::string_view type) {
        std::string name = wanted.empty() ? std::string{type} : printable(wanted);
        std::ranges::replace_if(
            name, [](char c) { return std::string_view{".:@/\"%\\"}.find(c) != std::string_view::npos; }, '_');
        // The children of one node have different names, so each repeat of a name goes below a node of its own.
        const std::size_t repeat = uses_[name]++;
        const std::string parent = repeat == 0 ? "." : fmt::format("Repeated names {}", repeat);
        if (repeat > parents_) {
            parents_ = repeat;
            text += fmt::format("\n[node name=\"{}\" type=\"Node{}D\" parent=\".\"]\n", parent, size_);
        }
        text += fmt::format("\n[node name=\"{}\" type=\"{}{}D\" parent=\"{}\"]\n", name, type, size_, parent);
        return name == wanted;
    }

    const Target& target_;
    int size_;
    std::map<std::string, std::size_t> uses_;
    std::size_t parents_ = 0;
    std::size_t unnamed_links_ = 0;
};

/// The resource of the only region that was chosen, polygon for polygon. Nothing if there is no such region, or Godot
/// would refuse an edge of the resource by itself.
std::optional<std::string> region_as_it_is(const PolygonMesh& mesh, const Target& target,
                                           const ImportOptions& reading) {
    const std::optional<std::size_t> group = target.origin().only_chosen();
    if (!group) {
        return std::nullopt;
    }
    const PlacedRegion& region = target.origin().regions[*group];
    MeshText text{target, target.origin().is_godot_3};
    for (const Vector& at : region.mesh->vertices) {
        // No polygon of a mended mesh has a corner that is not finite.
        text.add_vertex(is_finite(as_point(at)) ? at : Vector{});
    }
    std::vector<std::uint32_t> corners;
    for (const PolygonId polygon : mesh.polygons_of(*group)) {
        corners.clear();
        for (std::uint32_t k = 0; k < mesh.size(polygon); ++k) {
            corners.push_back(mesh.corners[mesh.edge(polygon, k).index()] - region.first_vertex);
        }
        text.add_polygon(corners);
    }
    std::string bytes = text.as_resource();
    const Document alone = read_placed(Source::from_view(std::as_bytes(std::span{bytes})), reading,
                                       Surroundings{{}, target.origin().settings});
    return origin_of(*alone.polygons)->refused_edges.empty() ? std::optional{std::move(bytes)} : std::nullopt;
}

/// Godot has no surface types, so they need not keep polygons apart.
generate::Paving paving_of(GroundMesh mesh, double cell) {
    for (const FaceId face : mesh.face_ids()) {
        mesh.set_attribute(face, FaceAttribute::surface_type, std::nullopt);
    }
    return generate::flat_paving(detail::MeshAccess::view(mesh, Links{mesh}), cell);
}

/// The faces of the level's ground, fitted to Godot's grid.
MeshTexts fitted_faces(const WriteJob& job, const Target& target, bool is_godot_3, Written& written) {
    job.require_valid();
    EngineFit fit = fit_to_target(job.level, target);
    written.notes = std::move(fit.notes);
    if (!fit.changes.empty()) {
        written.notes.push_back(
            say("moved or merged {} for Godot's grid", count_text(fit.changes.size(), "vertex", "vertices")));
    }
    if (const auto regions =
            static_cast<std::size_t>(std::ranges::count_if(target.origin().regions, &PlacedRegion::is_chosen));
        regions > 1) {
        written.notes.push_back(say("wrote {} as one mesh in the scene's space, with the first one's bake settings; "
                                    "--object writes one in its own space",
                                    count_text(regions, "region")));
    }
    const GroundMesh& mesh = fit.reshaped ? fit.reshaped->mesh : job.document().mesh;
    std::map<std::uint32_t, std::vector<FaceId>> faces;
    for (const FaceId face : mesh.face_ids()) {
        faces[written.usual_layers && job.extension == ".tscn" ? layers_of(mesh, face) : 1].push_back(face);
    }
    const std::optional<double> cell = generated_cell(job.document());
    const generate::Paving paving = cell ? paving_of(mesh, *cell) : generate::Paving{};
    if (cell && *cell < target.origin().settings.cell_size * target.scale()) {
        written.notes.push_back(say("Godot warns of a bake whose cells are smaller than its map's, so before you bake "
                                    "this again, set the project's default_cell_size and default_cell_height to {}",
                                    exact_text(static_cast<float>(*cell / target.scale()))));
    }
    MeshTexts texts;
    for (const auto& [layers, own] : faces) {
        texts.try_emplace(layers, target, is_godot_3).first->second.add_faces(mesh, paving, own);
    }
    return texts;
}

void write_resource(const WriteJob& job, const Target& target, const Cargo& cargo, const ImportOptions& reading,
                    Written& written) {
    const PolygonMesh* const polygons = job.keeps_polygons ? job.level.file().polygons.get() : nullptr;
    std::optional<std::string> own = polygons != nullptr ? region_as_it_is(*polygons, target, reading) : std::nullopt;
    // Where the polygons stay, so do the connections that no edge of the ground could hold.
    cargo.require_none_of(own && !cargo.links.empty() ? polygons->links : cargo.links);
    cargo.leave_markers(written);
    // The resource of a region that was asked for goes back into that region, which keeps its layers.
    written.usual_layers =
        !job.options.objects.empty() && target.origin().only_chosen() ? std::optional{1U} : std::nullopt;
    written.bytes =
        own ? std::move(*own) : fitted_faces(job, target, target.origin().is_godot_3, written).at(1).as_resource();
}

void write_scene(const WriteJob& job, const Target& target, const Cargo& cargo, Written& written) {
    // Another engine's flags would put ground and links on layers that Godot's agents do not use.
    const bool is_from_godot = job.document().layering.value_or(Layering{}).usual == 1;
    written.usual_layers = is_from_godot ? std::optional{1U} : std::nullopt;
    SceneText scene{target, fitted_faces(job, target, false, written)};
    std::ranges::for_each(cargo.links, [&](const Link& link) { scene.add_link(link, is_from_godot); });
    std::ranges::for_each(cargo.markers, [&](const Marker& marker) { scene.add_marker(marker); });
    cargo.leave_of_links("penalty", has_penalty, written);
    if (!is_from_godot) {
        cargo.leave_of_links("flags, surface type or id", has_labels, written);
    }
    if (scene.renamed != 0) {
        written.left_behind.push_back(say("left behind the spelling of the names of {}, which Godot does not allow",
                                          count_text(scene.renamed, "marker")));
    }
    written.bytes = std::move(scene.text);
}

} // namespace

Written write_file(const WriteJob& job) {
    if (job.extension == ".res" || job.extension == ".scn") {
        refuse(FailureKind::unsupported,
               "a binary file is written only by `fix` of one of its own kind; write a .tres or a .tscn");
    }
    const bool is_scene = job.extension == ".tscn";
    const std::string_view name = is_scene ? "a Godot scene" : "a Godot resource";
    const Target target{job.document(), job.options, is_scene ? Target::Kind::scene : Target::Kind::resource};
    const Placement& placement = target.placement();
    const ImportOptions reading{.placement = {placement.up, placement.scale, placement.offset, false, placement.mirror},
                                .engine = &profile_of(target.origin().version)};
    const Cargo cargo{job, name};
    Written written{{}, all_but_shape_left_behind(job.document(), name)};
    if (is_scene) {
        write_scene(job, target, cargo, written);
    } else {
        write_resource(job, target, cargo, reading, written);
    }
    cargo.leave_dead_links(false, written);
    for (const std::string& setting : target.origin().unwritable_settings) {
        written.left_behind.push_back(say("left behind the resource's property {}", in_quotes(setting)));
    }
    written.read_back = [reading, place = Surroundings{target.own_space(), target.origin().settings}](
                            const Source& source) { return read_placed(source, reading, place); };
    return written;
}

} // namespace navcheck::godot

navcheck::Result<navcheck::Encoded> navcheck::write_godot(const Document& document, const ImportOptions& options) {
    return encode_level({Level::viewing(document), Format::godot, options});
}
