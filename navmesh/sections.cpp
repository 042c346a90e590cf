#include "base/numbers.hpp"
#include "geometry/vectors.hpp"
#include "navmesh/section_parts.hpp"

#include <navcheck/document.hpp>

#include <algorithm>

namespace navcheck {

std::optional<std::string_view> Element::attribute(std::string_view attribute_name) const {
    const auto found = std::ranges::find(attributes, attribute_name, &Attribute::name);
    return found == attributes.end() ? std::nullopt : std::optional<std::string_view>{found->value};
}

std::size_t ElementTree::subtree_end(ElementId id) const {
    std::size_t end = std::size_t{id.index()} + 1;
    while (end < elements.size() && elements[end].depth > (*this)[id].depth) {
        ++end;
    }
    return end;
}

std::vector<ElementId> ElementTree::children(ElementId parent, std::string_view name) const {
    std::vector<ElementId> found;
    if (parent.index() >= elements.size()) {
        return found;
    }
    const std::size_t end = subtree_end(parent);
    for (std::size_t i = parent.index() + 1; i < end; ++i) {
        if (elements[i].depth == (*this)[parent].depth + 1 && (name.empty() || elements[i].name == name)) {
            found.emplace_back(i);
        }
    }
    return found;
}

ElementId ElementTree::child(ElementId parent, std::string_view name) const {
    const std::vector<ElementId> found = children(parent, name);
    return found.empty() ? ElementId{} : found.front();
}

std::vector<ElementId> ElementTree::find_all(std::string_view name) const {
    std::vector<ElementId> found;
    for (const ElementId id : IdRange<ElementId>{elements.size()}) {
        if ((*this)[id].name == name) {
            found.push_back(id);
        }
    }
    return found;
}

namespace {

std::optional<std::int32_t> parse_int32(std::string_view text) {
    const std::optional<ParsedInteger> parsed = parse_integer(text);
    return parsed && !parsed->oversized ? std::optional{parsed->value} : std::nullopt;
}

} // namespace

std::optional<std::int32_t> integer_attribute(const Element& element, std::string_view name) {
    return parse_int32(element.attribute(name).value_or(""));
}

std::optional<Position> parse_position(std::string_view text) {
    const std::size_t colon = text.find(':');
    const std::size_t comma = text.find(',', colon);
    if (comma == std::string_view::npos) {
        return std::nullopt;
    }
    const std::optional<std::int32_t> cell = parse_int32(text.substr(0, colon));
    const std::optional<std::int32_t> x = parse_int32(text.substr(colon + 1, comma - colon - 1));
    const std::optional<std::int32_t> y = parse_int32(text.substr(comma + 1));
    if (!cell || !x || !y) {
        return std::nullopt;
    }
    return Position{CellId{static_cast<std::uint32_t>(*cell)}, *x, *y};
}

std::vector<PlacedElement> positions(const Document& document) {
    std::vector<PlacedElement> found;
    for (const ElementId id : IdRange<ElementId>{document.tree.elements.size()}) {
        if (const std::optional<Position> position =
                parse_position(document.tree[id].attribute("position").value_or(""))) {
            found.push_back({id, *position});
        }
    }
    return found;
}

std::vector<OffMeshSection> off_mesh_sections(const ElementTree& tree) {
    std::vector<OffMeshSection> sections;
    for (const ElementId id : tree.children(ElementTree::root, "offMeshConnections")) {
        sections.push_back({tree.children(tree.child(id, "endPoints"), "endPoint"),
                            tree.children(tree.child(id, "connections"), "connection")});
    }
    return sections;
}

std::vector<OffMeshConnection> off_mesh_connections(const Document& document) {
    const ElementTree& tree = document.tree;
    std::vector<OffMeshConnection> found;
    for (const OffMeshSection& section : off_mesh_sections(tree)) {
        std::vector<std::optional<Position>> ends;
        ends.reserve(section.end_points.size());
        for (const ElementId id : section.end_points) {
            ends.push_back(parse_position(tree[id].attribute("position").value_or("")));
        }
        for (const ElementId id : section.connections) {
            const auto end_named = [&](std::string_view name) {
                const auto index = static_cast<std::uint32_t>(integer_attribute(tree[id], name).value_or(-1));
                return index < ends.size() ? ends[index] : std::nullopt;
            };
            if (const auto from = end_named("from"), to = end_named("to"); from && to) {
                found.push_back({id, *from, *to, integer_attribute(tree[id], "penalty").value_or(0)});
            }
        }
    }
    return found;
}

std::vector<ElementId> other_sections(const ElementTree& tree) {
    const ElementId mesh3d = tree.child(ElementTree::root, "mesh3D");
    std::vector<ElementId> sections = tree.children(mesh3d);
    std::erase_if(sections, [&](ElementId id) { return tree[id].name == "verts" || tree[id].name == "tris"; });
    std::ranges::remove_copy(tree.children(ElementTree::root), std::back_inserter(sections), mesh3d);
    return sections;
}

Mapping::Mapping(const Document& document) {
    const ElementTree& tree = document.tree;
    const ElementId section = tree.child(ElementTree::root, "mappingTo2D");
    if (!section) {
        return;
    }
    const auto inside = std::span{tree.elements}.first(tree.subtree_end(section)).subspan(section.index());
    is_opaque = std::ranges::find(inside, "vert", &Element::name) != inside.end();
    for (const ElementId poly : tree.children(section, "poly")) {
        Cell cell{poly, tree.children(poly, "edge"), {}};
        for (const ElementId edge : cell.edges) {
            const VertexId vertex{static_cast<std::uint32_t>(integer_attribute(tree[edge], "startVert").value_or(-1))};
            if (is_opaque || !document.mesh.contains(vertex) ||
                !in_range(document.mesh.vertex(vertex), largest_max_coord)) {
                cell.outline.clear();
                break;
            }
            cell.outline.push_back(document.mesh.vertex(vertex));
        }
        cells.push_back(std::move(cell));
    }
}

std::span<const Vertex> Mapping::outline(CellId cell) const {
    return cell.index() < cells.size() ? cells[cell.index()].outline : std::span<const Vertex>{};
}

} // namespace navcheck
