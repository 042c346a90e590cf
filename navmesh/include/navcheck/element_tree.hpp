#pragma once

#include <navcheck/ids.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace navcheck {

struct Attribute {
    std::string name;
    std::string value;
    bool operator==(const Attribute&) const = default;
};

struct Element {
    std::string name;
    std::vector<Attribute> attributes{};
    /// Its text content; empty when that is only blanks.
    std::string text{};
    /// 0 for the root, 1 for a section, and so on.
    std::uint32_t depth = 0;
    /// Where it starts in the source, in bytes.
    std::uint64_t offset = 0;

    [[nodiscard]] std::optional<std::string_view> attribute(std::string_view attribute_name) const;
};

/// Elements in document order, each followed by its descendants. An ElementId indexes `elements`.
struct ElementTree {
    std::vector<Element> elements;

    static constexpr ElementId root{0};
    [[nodiscard]] const Element& operator[](ElementId id) const { return elements[id.index()]; }
    /// The elements directly inside `parent`: all, or those of one name. None when `parent` is none.
    [[nodiscard]] std::vector<ElementId> children(ElementId parent, std::string_view name = {}) const;
    /// The first element of that name directly inside `parent`, or none.
    [[nodiscard]] ElementId child(ElementId parent, std::string_view name) const;
    /// Every element of that name, at any depth.
    [[nodiscard]] std::vector<ElementId> find_all(std::string_view name) const;
    /// The index after the last descendant of an element.
    [[nodiscard]] std::size_t subtree_end(ElementId id) const;
};

} // namespace navcheck
