#include "formats/unity/surfaces.hpp"
#include "base/platform.hpp"
#include "base/text.hpp"
#include "formats/detour/repack.hpp"
#include "formats/unity/rotation.hpp"
#include "formats/unity/unity.hpp"
#include "navmesh/agent_types.hpp"
#include "navmesh/placement.hpp"
#include "navmesh/polygon_places.hpp"

namespace navcheck::unity {
namespace {

std::string surface_text(const Surface& surface) {
    return surface.path.empty() ? "the scene's own bake" : "the surface " + in_quotes(surface.path);
}

LoadedSurface embedded_surface(const Surface& surface, const File& input, const Placement& placement) {
    if (!surface.prefab.empty() || !input.has(ClassId::mesh, surface.mesh)) {
        refuse_at(surface.offset, FailureKind::unsupported,
                  "{} has a mesh that is neither an asset nor in this file; bake it with its Bake button, which saves "
                  "an asset",
                  surface_text(surface));
    }
    return {surface, std::make_shared<Asset>(read_asset(input, placement, surface.mesh)), "the scene"};
}

LoadedSurface load_surface(const Surface& surface, Project& project, const Placement& placement) {
    const Project::Found found = project.find(surface.guid);
    if (found.name.empty()) {
        const std::string hint = project.orphan_hint();
        refuse_at(surface.offset, FailureKind::io,
                  "{} has the mesh {}, and {}; {}{}commit the asset with its .meta file, or bake again",
                  surface_text(surface), shorten(surface.guid), found.why_not, hint, hint.empty() ? "" : ", so ");
    }
    const std::string name = path_text(found.name);
    if (!found.source) {
        refuse_at(surface.offset, FailureKind::io, "{} has its mesh in {}, and {}", surface_text(surface),
                  in_quotes(name), found.why_not);
    }
    try {
        const File file{*found.source};
        if (file.count(ClassId::mesh) == 0) {
            refuse(FailureKind::unsupported, "{}",
                   file.count(ClassId::old_mesh) != 0 ? too_old : "it holds no baked mesh; bake again");
        }
        return {surface, std::make_shared<Asset>(read_asset(file, placement, surface.mesh)), name,
                path_text(found.source->path())};
    } catch (const Refusal& refusal) {
        refuse_naming(name, refusal.failure);
    }
}

/// The world itself if the largest surface stands upright in it. Otherwise the least turn that makes it so.
Pose space_for(const LoadedSurface* largest) {
    if (largest == nullptr || is_nearly_upright(largest->surface.pose)) {
        return {};
    }
    const Point up = largest->surface.pose.y;
    const Point axis = cross_product({0, 1, 0}, up);
    return pose_of(length(axis) < 1e-6 ? rotation_of(1, 0, 0, 0) : rotation_of(axis.x, axis.y, axis.z, 1 + up.y), {});
}

/// Appends the polygons of an asset as they are, with its joins.
void append_polygons(const PolygonMesh& from, PolygonMesh& mesh) {
    const auto first_vertex = static_cast<std::uint32_t>(mesh.vertices.size());
    const auto first_edge = static_cast<std::uint32_t>(mesh.corners.size());
    const std::size_t first_polygon = mesh.states.size();
    const auto append = [](auto& to, const auto& more, auto change) {
        std::ranges::transform(more, std::back_inserter(to), change);
    };
    const auto moved = [&](PolygonEdgeId edge) { return edge ? PolygonEdgeId{first_edge + edge.index()} : edge; };
    append(mesh.corners, from.corners,
           [&](std::uint32_t vertex) { return vertex == UINT32_MAX ? vertex : first_vertex + vertex; });
    append(mesh.owners, from.owners, [&](PolygonId polygon) { return PolygonId{first_polygon + polygon.index()}; });
    append(mesh.first_edges, std::span{from.first_edges}.subspan(1),
           [&](std::uint32_t edge) { return first_edge + edge; });
    append(mesh.twins, from.twins, moved);
    append(mesh.contacts, from.contacts, [&](const EdgeContact& contact) {
        return EdgeContact{moved(contact.from), moved(contact.to), contact.kind};
    });
    append(mesh.bad_neighbours, from.bad_neighbours, [&](const BadNeighbour& bad) {
        return BadNeighbour{moved(bad.edge), bad.number, bad.cause};
    });
    append(mesh.groups, from.groups, [&](PolygonGroup group) {
        group.first = PolygonId{first_polygon + group.first.index()};
        return group;
    });
    append(mesh.detail.ranges, from.detail.ranges, [&](PolygonDetail::Range range) {
        range.first_vertex += static_cast<std::uint32_t>(mesh.detail.vertices.size());
        range.first_triangle += static_cast<std::uint32_t>(mesh.detail.triangles.size());
        return range;
    });
    append(mesh.vertices, from.vertices, std::identity{});
    append(mesh.states, from.states, std::identity{});
    append(mesh.areas, from.areas, std::identity{});
    append(mesh.flags, from.flags, std::identity{});
    append(mesh.detail.vertices, from.detail.vertices, std::identity{});
    append(mesh.detail.triangles, from.detail.triangles, std::identity{});
}

class SurfaceLayer {
public:
    SurfaceLayer(std::vector<AgentType> types, const Placement& placement)
        : types_(std::move(types)), placement_(placement) {}

    LaidSurfaces run(std::span<LoadedSurface> surfaces, std::optional<Pose> space) && {
        std::vector<LoadedSurface*> chosen;
        for (LoadedSurface& one : surfaces) {
            if (type_of(one).is_read && one.surface.is_chosen && has_ground(one)) {
                chosen.push_back(&one);
            }
        }
        const auto largest = std::ranges::max_element(
            chosen, {}, [](const LoadedSurface* one) { return one->asset->mesh.states.size(); });
        space_ = space.value_or(space_for(largest != chosen.end() ? *largest : nullptr));
        placement_.world = space_;
        std::erase_if(chosen, [&](const LoadedSurface* one) { return !is_upright(*one); });
        std::ranges::for_each(surfaces, [&](const LoadedSurface& one) { note_left_out(one); });
        number_maps(chosen);
        // Instances multiply, so the whole is measured before any of it is made.
        std::size_t vertices = 0;
        std::size_t corners = 0;
        for (const LoadedSurface* const one : chosen) {
            const PolygonMesh& own = one->asset->mesh;
            vertices += own.vertices.size() + own.detail.vertices.size() + 8 * one->asset->links.size();
            corners += own.corners.size() + own.states.size() + own.detail.triangles.size() + 16 * own.groups.size();
            require_room({}, vertices, corners);
        }
        std::ranges::for_each(chosen, [&](LoadedSurface* one) { add(*one, chosen.size() == 1); });
        mesh_.engine = &profile();
        mesh_.placement = placement_;
        mesh_.bake = types_.front().bake;
        mesh_.agent_types = std::move(types_);
        if (mesh_.groups.empty()) {
            mesh_.groups.emplace_back();
        }
        std::ranges::transform(misses_, std::back_inserter(laid_.file.findings),
                               [&](const PortalMiss& miss) { return describe_miss(mesh_, miss, TileEngine::unity); });
        return std::move(laid_);
    }

private:
    AgentType& type_of(const LoadedSurface& one) {
        return *std::ranges::find(types_, one.surface.agent_type, &AgentType::id);
    }
    static bool has_ground(const LoadedSurface& one) { return one.asset && !one.asset->mesh.states.empty(); }
    [[nodiscard]] bool is_upright(const LoadedSurface& one) const {
        return is_nearly_upright(seen_from(space_, one.surface.pose));
    }

    void note_left_out(const LoadedSurface& one) {
        const Surface& surface = one.surface;
        if (!type_of(one).is_read) {
            return;
        }
        if (has_ground(one) && (!surface.is_chosen || !is_upright(one))) {
            const Agent agent = one.asset->mesh.bake.value_or(Bake{}).agent;
            const Point reach = Point{agent.radius_or_default(), agent.height_or_default(), agent.radius_or_default()} *
                                (1 / placement_.scale);
            const auto [box, is_new] = boxes_.try_emplace(one.asset.get());
            if (is_new && !one.asset->mesh.vertices.empty()) {
                box->second = box_round(one.asset->mesh.vertices).grown(reach);
            }
            laid_.aside.push_back({surface.pose, box->second, surface.agent_type});
        }
        // An asset that is the input and has no polygons is an empty mesh.
        if (!surface.is_chosen || (one.asset && one.name.empty())) {
            return;
        }
        std::vector<Finding>& findings = laid_.file.findings;
        if (!has_ground(one)) {
            findings.push_back(finding_on(
                surface, "unbaked",
                say("{} has no {}, so it was not checked", surface_text(surface), one.asset ? "polygons" : "data")));
        } else if (!is_upright(one)) {
            findings.push_back(
                finding_on(surface, "unread-object",
                           say("{} was not checked, since it is turned more than 30 degrees from the largest",
                               surface_text(surface)),
                           "--object checks it by itself; the links to it are left out"));
        } else if (one.asset->agent_type != surface.agent_type) {
            laid_.file.record.notes.push_back(say("{} is for {}, and was baked for another; bake it again",
                                                  surface_text(surface), agent_type_text(type_of(one))));
        }
    }

    void number_maps(std::span<LoadedSurface* const> chosen) {
        for (const LoadedSurface* const one : chosen) {
            std::optional<Bake>& bake = type_of(*one).bake;
            bake = bake ? bake : one->asset->mesh.bake;
        }
        std::ranges::stable_partition(types_, [](const AgentType& type) { return type.bake.has_value(); });
    }

    void add(LoadedSurface& one, bool is_alone) {
        Asset& asset = *one.asset;
        const auto map = static_cast<std::uint32_t>(&type_of(one) - types_.data());
        const Pose pose = one.surface.pose == space_ ? Pose{} : seen_from(space_, one.surface.pose);
        const std::size_t first_group = mesh_.groups.size();
        const std::size_t first_vertex = mesh_.vertices.size();
        const std::size_t first_detail = mesh_.detail.vertices.size();
        for (PortalMiss miss : asset.misses) {
            miss.edge = PolygonEdgeId{mesh_.corners.size() + miss.edge.index()};
            miss.other = PolygonEdgeId{mesh_.corners.size() + miss.other.index()};
            misses_.push_back(miss);
        }
        if (is_alone) {
            mesh_ = std::move(asset.mesh);
        } else {
            append_polygons(asset.mesh, mesh_);
        }
        if (!is_alone || pose != Pose{}) {
            mesh_.stored_vertices.insert(mesh_.stored_vertices.end(),
                                         mesh_.vertices.begin() + static_cast<std::ptrdiff_t>(first_vertex),
                                         mesh_.vertices.end());
            for (const std::span<Point> points : {std::span{mesh_.vertices}.subspan(first_vertex),
                                                  std::span{mesh_.detail.vertices}.subspan(first_detail)}) {
                std::ranges::for_each(points, [&](Point& at) { at = to_world(pose, at); });
            }
        }
        // Quarter turns keep the tiles on a grid.
        if (is_alone && pose.y == Point{0, 1, 0} && pose.x.x * pose.x.z == 0 && asset.tile_side > 0) {
            mesh_.engine_data = std::make_shared<TileSquares>(pose.origin, asset.tile_side);
        }
        for (PolygonGroup& group : std::span{mesh_.groups}.subspan(first_group)) {
            group.map = map;
            // A mesh that is saved in the scene is shared with no other file.
            group.mesh_number = one.name.empty() || !one.path.empty() ? std::optional{0U} : std::nullopt;
            if (!one.name.empty()) {
                group.object = one.surface.path;
                group.file = one.name;
                group.mesh_file = one.path;
                group.offset = one.surface.offset;
                group.stride = 0;
            }
        }
        for (std::size_t index = 0; index < asset.links.size(); ++index) {
            Link link = asset.links[index];
            link.from.at = to_world(pose, link.from.at);
            link.to.at = to_world(pose, link.to.at);
            laid_.links.push_back(
                {std::move(link), &one, map, one.name.empty() ? asset.link_offsets[index] : one.surface.offset});
        }
        std::ranges::move(std::exchange(asset.notes, {}), std::back_inserter(laid_.file.record.notes));
    }

    std::vector<AgentType> types_;
    Placement placement_;
    Pose space_;
    LaidSurfaces laid_{};
    PolygonMesh& mesh_ = laid_.file.mesh;
    std::vector<PortalMiss> misses_;
    std::map<const Asset*, Box> boxes_;
};

} // namespace

Finding finding_on(const Component& component, std::string rule, Message message, Message detail) {
    Remark remark{std::move(message), std::move(detail)};
    remark.key = remark.place.object = component.path;
    remark.place.offset = component.offset;
    if (!component.prefab.empty()) {
        remark.detail += say("{}it is written in {}", remark.detail.empty() ? "" : "; ", in_quotes(component.prefab));
    }
    return finding_of(std::move(rule), std::move(remark));
}

std::vector<LoadedSurface> load_surfaces(const Scene& scene, const File& input, Project& project,
                                         const Placement& placement) {
    std::map<std::pair<std::string_view, FileId>, Result<LoadedSurface>> assets;
    std::vector<LoadedSurface> loaded;
    loaded.reserve(scene.surfaces.size());
    for (const Surface& surface : scene.surfaces) {
        LoadedSurface& one = loaded.emplace_back();
        if (surface.mesh != 0) {
            const std::pair<std::string_view, FileId> key{surface.guid, surface.mesh};
            if (!assets.contains(key)) {
                assets.emplace(key, guarded([&] {
                                   return surface.guid.empty() ? embedded_surface(surface, input, placement)
                                                               : load_surface(surface, project, placement);
                               }));
            }
            one = assets.at(key) || surface.is_chosen ? value_or_refuse(assets.at(key)) : LoadedSurface{};
        }
        one.surface = surface;
        if (surface.path.empty() && one.asset) {
            one.surface.agent_type = one.asset->agent_type;
        }
    }
    return loaded;
}

LaidSurfaces lay_surfaces(std::span<LoadedSurface> surfaces, std::vector<AgentType> types, const Placement& placement,
                          std::optional<Pose> space) {
    return SurfaceLayer{std::move(types), placement}.run(surfaces, space);
}

} // namespace navcheck::unity
