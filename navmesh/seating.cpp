#include "navmesh/seating.hpp"
#include "geometry/plane.hpp"
#include "navmesh/grounded_positions.hpp"
#include "navmesh/one_way.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace navcheck {
namespace {

bool covers(const Triangle& corners, const Vertex& point) {
    return cross(corners[0], corners[1], point) <= 0 && cross(corners[1], corners[2], point) <= 0 &&
           cross(corners[2], corners[0], point) <= 0;
}

/// A point's own face, and those that are connected to it within `reach` of the point.
std::vector<FaceId> faces_near(const GroundMesh& mesh, const Links& twins, const GroundPoint& point, double reach) {
    constexpr std::size_t most_faces = 64;
    std::vector<FaceId> found{point.face};
    for (std::size_t index = 0; index < found.size() && found.size() < most_faces; ++index) {
        for (const HalfEdgeId edge : half_edges(found[index])) {
            const HalfEdgeId twin = twins.twin(edge);
            if (twin && std::ranges::find(found, face_of(twin)) == found.end() &&
                squared_distance(from_above(point.at), from_above(mesh.corner(edge)), from_above(mesh.corner(twin))) <=
                    reach * reach) {
                found.push_back(face_of(twin));
            }
        }
    }
    return found;
}

/// Cells that nothing stands in any more are left for the engine to make.
void remove_sections(Document& document, std::string_view name) {
    const std::vector<ElementId> sections = document.tree.children(ElementTree::root, name);
    remove_elements(document.tree, sections);
    if (!sections.empty() && !document.raw_block && positions(document).empty()) {
        remove_elements(document.tree, document.tree.children(ElementTree::root, "mappingTo2D"));
    }
}

} // namespace

std::string position_text(const GroundMesh& mesh, const Links& twins, const GroundPoint& point) {
    constexpr std::int32_t reach = 2;
    const auto distance = [&](const Vertex& at) { return squared(from_above(at) - from_above(point.at)); };
    // A thin face may cover no whole point but its corners.
    std::pair best{point.face, std::ranges::min(mesh.triangle(point.face), {}, distance)};
    for (const FaceId face : faces_near(mesh, twins, point, reach)) {
        for (std::int32_t right = -reach; right <= reach; ++right) {
            for (std::int32_t up = -reach; up <= reach; ++up) {
                const Vertex at{static_cast<std::int32_t>(std::lround(point.at.x)) + right,
                                static_cast<std::int32_t>(std::lround(point.at.y)) + up};
                if (distance(at) < distance(best.second) && covers(mesh.triangle(face), at)) {
                    best = {face, at};
                }
            }
        }
    }
    return fmt::format("{}:{},{}", best.first.index(), best.second.x, best.second.y);
}

void make_cells(Document& document, const Links& twins) {
    ElementTree& tree = document.tree;
    if (tree.elements.empty()) {
        tree.elements = {
            {"mesh"}, {.name = "mesh3D", .depth = 1}, {.name = "verts", .depth = 2}, {.name = "tris", .depth = 2}};
    }
    remove_elements(tree, tree.children(ElementTree::root, "mappingTo2D"));
    const auto mesh_end = tree.elements.begin() + static_cast<std::ptrdiff_t>(tree.subtree_end(ElementId{1}));
    std::vector<Element> later{std::make_move_iterator(mesh_end), std::make_move_iterator(tree.elements.end())};
    tree.elements.erase(mesh_end, tree.elements.end());
    tree.elements.reserve(tree.elements.size() + 1 + 4 * document.mesh.face_count() + later.size());
    tree.elements.push_back({.name = "mappingTo2D", .depth = 1});
    for (const FaceId face : document.mesh.face_ids()) {
        tree.elements.push_back({.name = "poly", .depth = 2});
        for (const HalfEdgeId edge : half_edges(face)) {
            Element side{.name = "edge",
                         .attributes = {{"startVert", std::to_string(document.mesh.start(edge).index())}},
                         .depth = 3};
            if (const HalfEdgeId twin = twins.twin(edge); twin < edge) {
                side.attributes.push_back({"connection", std::to_string(face_of(twin).index())});
            }
            tree.elements.push_back(std::move(side));
        }
    }
    std::ranges::move(later, std::back_inserter(tree.elements));
}

void remove_elements(ElementTree& tree, std::span<const ElementId> elements) {
    std::vector<bool> is_removed(tree.elements.size());
    for (const ElementId element : elements) {
        std::fill_n(is_removed.begin() + element.index(), tree.subtree_end(element) - element.index(), true);
    }
    std::vector<Element> kept;
    for (std::size_t index = 0; index < is_removed.size(); ++index) {
        if (!is_removed[index]) {
            kept.push_back(std::move(tree.elements[index]));
        }
    }
    tree.elements = std::move(kept);
}

void set_attribute(Element& element, std::string_view name, std::string value) {
    std::ranges::find(element.attributes, name, &Attribute::name)->value = std::move(value);
}

void add_placed_sections(Document& document, const Links& twins, std::span<const Link> links,
                         std::span<const std::pair<std::string, GroundPoint>> anchors) {
    std::vector<Element>& elements = document.tree.elements;
    const auto seat = [&](const GroundPoint& point) { return position_text(document.mesh, twins, point); };
    for (const auto& [element, position] : saved_places(document, twins)) {
        if (position.lies_on_face) {
            set_attribute(elements[element.index()], "position", seat({position.face, position.at}));
        }
    }
    make_cells(document, twins);
    if (!anchors.empty()) {
        elements.push_back({.name = "anchors", .depth = 1});
    }
    for (const auto& [name, point] : anchors) {
        elements.push_back({.name = "anchor", .attributes = {{"id", name}, {"position", seat(point)}}, .depth = 2});
    }
    const std::vector<Link> each_way = one_way_links(links);
    if (each_way.empty()) {
        return;
    }
    elements.push_back({.name = "offMeshConnections", .depth = 1});
    elements.push_back({.name = "endPoints", .depth = 2});
    for (const Link& link : each_way) {
        for (const GroundPoint& end : {link.from, link.to}) {
            elements.push_back({.name = "endPoint", .attributes = {{"position", seat(end)}}, .depth = 3});
        }
    }
    elements.push_back({.name = "connections", .depth = 2});
    for (std::size_t index = 0; index < each_way.size(); ++index) {
        elements.push_back({.name = "connection",
                            .attributes = {{"from", std::to_string(2 * index)},
                                           {"to", std::to_string(2 * index + 1)},
                                           {"penalty", std::to_string(each_way[index].penalty)}},
                            .depth = 3});
    }
}

void remove_links(Document& document) {
    document.links.clear();
    remove_sections(document, "offMeshConnections");
}

void remove_markers(Document& document) {
    document.markers.clear();
    remove_sections(document, "anchors");
}

} // namespace navcheck
