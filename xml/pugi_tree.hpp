#pragma once

#include "xml/document_builder.hpp"

#include <pugixml.hpp>

#include <deque>
#include <string>

namespace navcheck {

/// Bytes of the source that were taken out of a text, just before an offset in it.
struct TextGap {
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
};

/// UTF-8 text parsed by pugixml, with the checks that pugixml leaves out.
class PugiTree {
public:
    /// Parses in place. The text has no NUL.
    explicit PugiTree(std::string text, std::vector<TextGap> gaps = {});

    [[nodiscard]] const pugi::xml_parse_result& result() const { return result_; }
    /// Gives every node to the builder. The parse must have succeeded.
    void feed(DocumentBuilder& builder);

private:
    [[nodiscard]] std::uint64_t in_source(std::uint64_t offset) const;
    [[nodiscard]] std::uint64_t offset_of(const char* in_text) const;
    [[nodiscard]] std::uint64_t offset_of(pugi::xml_node node) const;
    void check_top_level() const;
    void enter(pugi::xml_node node, DocumentBuilder& builder);
    void open_element(pugi::xml_node element, DocumentBuilder& builder);

    std::string text_;
    std::vector<TextGap> gaps_;
    pugi::xml_document document_;
    pugi::xml_parse_result result_;
    std::vector<ParsedAttribute> attributes_;
    std::deque<std::string> expanded_values_;
};

} // namespace navcheck
