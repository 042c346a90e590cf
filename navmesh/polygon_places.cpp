#include "navmesh/polygon_places.hpp"
#include "base/say.hpp"
#include "base/text.hpp"
#include "navmesh/agent_types.hpp"
#include "navmesh/polygon_geometry.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace navcheck {
namespace {

std::uint32_t number_in_group(const PolygonGroup& group, PolygonId polygon) {
    return polygon.index() - group.first.index() + group.first_number;
}

std::string cell_text(const PolygonMesh& mesh, const PolygonGroup& group) {
    return fmt::format("{}", fmt::join(std::span{group.cell}.first(mesh.placement.axes == Axes::space ? 3 : 2), ", "));
}

std::string polygon_name(const PolygonMesh& mesh, PolygonId polygon) {
    const PolygonGroup& group = mesh.group(polygon);
    const std::string of_group = group.kind == PolygonGroup::Kind::tile     ? " of tile (" + group.name + ")"
                                 : group.kind == PolygonGroup::Kind::region ? " of " + in_quotes(group.name)
                                 : group.kind == PolygonGroup::Kind::cell
                                     ? fmt::format(" of cell ({}) in {}", cell_text(mesh, group), in_quotes(group.name))
                                     : "";
    return fmt::format("polygon {}{}{}{}", number_in_group(group, polygon), of_group,
                       group.object.empty() ? "" : " of " + in_quotes(group.object), for_agent_type(mesh, group.map));
}

Remark on_polygon(const PolygonMesh& mesh, PolygonId polygon, Remark remark) {
    name_polygon(mesh, polygon, remark.place);
    remark.place.offset = offset_of(mesh, polygon);
    return remark;
}

} // namespace

Message own_text(const PolygonMesh& mesh, const Point& own) {
    return Message{SourcePoint{as_known(mesh.placement, own), mesh.placement.axes != Axes::space}};
}

Message polygon_text(const PolygonMesh& mesh, PolygonId polygon) {
    const std::string name = polygon_name(mesh, polygon);
    return {name, {{polygon, 0, name.size()}}};
}

Message edge_text(const PolygonMesh& mesh, PolygonEdgeId edge) {
    const std::string name = fmt::format("edge {} of {}", mesh.number(edge), polygon_name(mesh, mesh.owner(edge)));
    return {name, {{edge, 0, name.size()}}};
}

Message ends_text(const PolygonMesh& mesh, PolygonEdgeId edge) {
    return say("from {} to {}", own_text(mesh, mesh.start(edge)), own_text(mesh, mesh.end(edge)));
}

std::optional<std::uint64_t> offset_of(const PolygonMesh& mesh, PolygonId polygon) {
    if (polygon.index() < mesh.offsets.size()) {
        return mesh.offsets[polygon.index()];
    }
    const PolygonGroup& group = mesh.group(polygon);
    const std::uint64_t before = polygon.index() - group.first.index();
    return group.offset ? std::optional{*group.offset + before * group.stride} : std::nullopt;
}

void name_polygon(const PolygonMesh& mesh, PolygonId polygon, Place& place) {
    const PolygonGroup& group = mesh.group(polygon);
    place.polygon = number_in_group(group, polygon);
    const bool is_cell = group.kind == PolygonGroup::Kind::cell;
    place.tile = group.kind == PolygonGroup::Kind::tile ? group.name : is_cell ? mesh.tile_names[group.tile] : "";
    place.cell = is_cell ? cell_text(mesh, group) : "";
    place.region = group.kind == PolygonGroup::Kind::region || is_cell ? group.name : "";
    place.object = group.object;
    place.agent_type = mesh.agent_types.empty() ? "" : label_of(mesh.agent_types[group.map]);
    place.mesh_file = group.mesh_file;
    place.mesh_number = group.mesh_number;
    place.part = mesh.name_of ? mesh.name_of(polygon.index())
                              : polygon_name(mesh, polygon) + (is_cell ? ", which has " + place.tile : "") +
                                    (group.file.empty() ? "" : ", in " + group.file);
}

Remark remark_at(const PolygonMesh& mesh, const std::optional<Point>& own, Message message, Message detail) {
    Remark remark{std::move(message), std::move(detail)};
    if (own && is_finite(to_mesh_units(mesh.placement, *own))) {
        remark.position = to_mesh_units(mesh.placement, *own);
        remark.place.source_position = as_known(mesh.placement, *own);
    }
    return remark;
}

Remark remark_on(const PolygonMesh& mesh, PolygonId polygon, Message message, Message detail) {
    return on_polygon(mesh, polygon, remark_at(mesh, own_centre(mesh, polygon), std::move(message), std::move(detail)));
}

Remark of_its_tile(Remark remark, std::uint32_t fault) {
    remark.tile_fault = remark.place.cell.empty() ? std::nullopt : std::optional{fault};
    return remark;
}

Remark remark_on(const PolygonMesh& mesh, PolygonEdgeId edge, Message message, Message detail) {
    const Point middle = midpoint(mesh.start(edge), mesh.end(edge));
    Remark remark = on_polygon(mesh, mesh.owner(edge), remark_at(mesh, middle, std::move(message), std::move(detail)));
    add_edge(remark, mesh, edge);
    return remark;
}

void add_edge(Remark& remark, const PolygonMesh& mesh, PolygonEdgeId edge) {
    const std::array ends{to_mesh_units(mesh.placement, mesh.start(edge)),
                          to_mesh_units(mesh.placement, mesh.end(edge))};
    if (std::ranges::all_of(ends, [](const Point& at) { return is_finite(at); })) {
        remark.edges.push_back(ends);
    }
}

} // namespace navcheck
