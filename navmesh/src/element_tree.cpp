#include <navcheck/element_tree.hpp>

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

} // namespace navcheck
