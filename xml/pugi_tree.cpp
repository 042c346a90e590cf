#include "xml/pugi_tree.hpp"
#include "base/refusal.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"

#include <array>
#include <charconv>
#include <cstdint>
#include <string>
#include <string_view>

namespace navcheck {
namespace {

char32_t referenced_character(std::string_view name, std::uint64_t offset) {
    constexpr std::array<std::pair<std::string_view, char32_t>, 5> entities{
        {{"lt", '<'}, {"gt", '>'}, {"amp", '&'}, {"quot", '"'}, {"apos", '\''}}};
    for (const auto& [entity, character] : entities) {
        if (name == entity) {
            return character;
        }
    }
    if (!name.starts_with('#')) {
        refuse_at(offset, FailureKind::unsupported, "the entity &{}; is not expanded; write its value out",
                  shorten(name));
    }
    const bool hex = name.starts_with("#x");
    const char* const end = name.data() + name.size();
    std::uint32_t code = 0;
    const auto [stop, error] = std::from_chars(name.data() + (hex ? 2 : 1), end, code, hex ? 16 : 10);
    if (error != std::errc{} || stop != end || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff)) {
        refuse_at(offset, FailureKind::syntax, "&{}; names no character", shorten(name));
    }
    if (code == 0) {
        refuse_at(offset, FailureKind::syntax, "&{}; is a NUL, which XML cannot hold", shorten(name));
    }
    return code;
}

/// Replaces character references and XML's five entities, and refuses any other use of `&`.
/// pugixml would end the value at `&#0;` and pass an unknown entity through.
std::string expand_references(std::string_view text, std::uint64_t offset) {
    std::string expanded;
    for (std::size_t start = text.find('&'); start != std::string_view::npos; start = text.find('&')) {
        const std::size_t end = text.find_first_of("; &", start + 1);
        if (end == std::string_view::npos || text[end] != ';') {
            refuse_at(offset, FailureKind::syntax, "a bare & must be written &amp;");
        }
        expanded += text.substr(0, start);
        append_character(expanded, referenced_character(text.substr(start + 1, end - start - 1), offset));
        text.remove_prefix(end + 1);
    }
    return expanded += text;
}

// As a fragment, so that text outside the root is kept and can be refused. References and the line ends of text
// are left as they are, which keeps offsets true.
constexpr unsigned parse_options = (pugi::parse_full & ~pugi::parse_escapes & ~pugi::parse_eol) | pugi::parse_fragment;

std::string with_line_feeds(std::string_view text) {
    std::string plain;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (!text.substr(at).starts_with("\r\n")) {
            plain += text[at] == '\r' ? '\n' : text[at];
        }
    }
    return plain;
}

/// The length of what stands before the name or value by which pugixml places a node.
std::size_t opening_length(pugi::xml_node_type type) {
    switch (type) {
    case pugi::node_element:
        return std::string_view{"<"}.size();
    case pugi::node_pi:
    case pugi::node_declaration:
        return std::string_view{"<?"}.size();
    case pugi::node_comment:
        return std::string_view{"<!--"}.size();
    case pugi::node_doctype:
    case pugi::node_cdata:
        return std::string_view{"<![CDATA["}.size();
    default:
        return 0;
    }
}

} // namespace

PugiTree::PugiTree(std::string text, std::vector<TextGap> gaps) : text_(std::move(text)), gaps_(std::move(gaps)) {
    // The terminator is included, or pugixml would overwrite the last character with one.
    result_ = document_.load_buffer_inplace(text_.data(), text_.size() + 1, parse_options, pugi::encoding_utf8);
    if (result_.status == pugi::status_out_of_memory) {
        throw std::bad_alloc{};
    }
}

std::uint64_t PugiTree::in_source(std::uint64_t offset) const {
    std::uint64_t shifted = offset;
    for (const TextGap& gap : gaps_) {
        shifted += gap.offset <= offset ? gap.size : 0;
    }
    return shifted;
}

std::uint64_t PugiTree::offset_of(const char* in_text) const {
    return in_source(static_cast<std::uint64_t>(in_text - text_.data()));
}

std::uint64_t PugiTree::offset_of(pugi::xml_node node) const {
    const auto offset = static_cast<std::size_t>(std::max<std::ptrdiff_t>(node.offset_debug(), 0));
    const std::string_view content = node.type() == pugi::node_pcdata ? node.value() : "";
    const auto blanks = static_cast<std::size_t>(trim(content).data() - content.data());
    return in_source(offset - std::min(offset, opening_length(node.type())) + blanks);
}

void PugiTree::check_top_level() const {
    pugi::xml_node root;
    for (const pugi::xml_node node : document_.children()) {
        if (node.type() == pugi::node_pcdata || node.type() == pugi::node_cdata) {
            refuse_at(offset_of(node), FailureKind::syntax, "text {} stands outside the root element{}",
                      in_quotes(trim(node.value())), document_.document_element().empty() ? "; this is not XML" : "");
        }
        if (node.type() == pugi::node_element) {
            if (!root.empty()) {
                refuse_at(offset_of(node), FailureKind::syntax, "a second root element, <{}>; a file holds one mesh",
                          shorten(node.name()));
            }
            root = node;
        }
    }
    if (root.empty()) {
        refuse(FailureKind::syntax, "the file is empty: it has no XML element");
    }
    if (is_other_root(root.name())) {
        refuse_other_root(root.name(), offset_of(root));
    }
}

void PugiTree::open_element(pugi::xml_node element, DocumentBuilder& builder) {
    attributes_.clear();
    expanded_values_.clear();
    for (const pugi::xml_attribute attribute : element.attributes()) {
        const std::string_view name = attribute.name();
        const std::uint64_t offset = offset_of(attribute.name());
        std::string_view value = attribute.value();
        if (value.find('<') != std::string_view::npos) {
            refuse_at(offset, FailureKind::syntax, "the value of {} has a <; close its quotes, or write &lt;",
                      shorten(name));
        }
        if (value.find('&') != std::string_view::npos) {
            value = expanded_values_.emplace_back(expand_references(value, offset));
        }
        attributes_.push_back({name, field_named(name), value, std::nullopt, offset});
    }
    builder.open(element.name(), attributes_, offset_of(element));
}

void PugiTree::enter(pugi::xml_node node, DocumentBuilder& builder) {
    switch (node.type()) {
    case pugi::node_element:
        return open_element(node, builder);
    case pugi::node_pcdata:
        return builder.text(expand_references(with_line_feeds(node.value()), offset_of(node)), offset_of(node));
    case pugi::node_cdata:
        return builder.text(with_line_feeds(node.value()), offset_of(node));
    case pugi::node_comment:
        return note_quirk(builder.document(), Quirk::comment, offset_of(node));
    case pugi::node_pi:
        return note_quirk(builder.document(), Quirk::processing_instruction, offset_of(node));
    case pugi::node_doctype:
        return note_quirk(builder.document(), Quirk::doctype, offset_of(node));
    default:
        return;
    }
}

void PugiTree::feed(DocumentBuilder& builder) {
    check_top_level();
    pugi::xml_node node = document_.first_child();
    while (!node.empty()) {
        enter(node, builder);
        if (!node.first_child().empty()) {
            node = node.first_child();
            continue;
        }
        for (; !node.empty(); node = node.parent()) {
            if (node.type() == pugi::node_element) {
                builder.close();
            }
            if (!node.next_sibling().empty()) {
                node = node.next_sibling();
                break;
            }
        }
    }
}

} // namespace navcheck
