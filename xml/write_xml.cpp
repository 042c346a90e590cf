#include "base/refusal.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "xml/tree_writer.hpp"
#include "xml/xml.hpp"

#include <algorithm>
#include <charconv>

namespace navcheck {
namespace {

void require_xml_name(std::string_view name) {
    const auto may_start = [](char c) {
        return (to_lower(c) >= 'a' && to_lower(c) <= 'z') || c == '_' || c == ':' ||
               static_cast<unsigned char>(c) >= 0x80;
    };
    const auto may_follow = [&](char c) { return may_start(c) || is_digit(c) || c == '-' || c == '.'; };
    if (name.empty() || !may_start(name[0]) || !std::ranges::all_of(name, may_follow) || !is_utf8(name)) {
        refuse(FailureKind::unsupported, "XML cannot hold the name {}", in_quotes(name));
    }
}

class XmlSink final : public TreeSink {
public:
    std::string text;

    void open(std::string_view name, std::span<const ParsedAttribute> attributes, std::string_view content) override {
        require_xml_name(name);
        if (state_ == State::in_start_tag) {
            text += ">\n";
        }
        text.append(depth_++, '\t').append("<").append(name);
        for (const ParsedAttribute& attribute : attributes) {
            if (attribute.field == Field::unknown) {
                require_xml_name(attribute.name);
            }
            text.append(" ").append(attribute.name).append("=\"");
            if (attribute.number) {
                std::array<char, 24> digits{};
                text.append(digits.data(),
                            std::to_chars(digits.data(), digits.data() + digits.size(), *attribute.number).ptr);
            } else {
                append_escaped(attribute.text, attribute.name, true);
            }
            text += '"';
        }
        state_ = content.empty() ? State::in_start_tag : State::after_text;
        if (!content.empty()) {
            text += '>';
            append_escaped(content, name, false);
        }
    }

    void close(std::string_view name) override {
        --depth_;
        if (state_ == State::in_start_tag) {
            text += "/>\n";
        } else {
            text.append(state_ == State::after_text ? 0 : depth_, '\t').append("</").append(name).append(">\n");
        }
        state_ = State::at_line_start;
    }

private:
    enum class State : std::uint8_t { at_line_start, in_start_tag, after_text };

    void append_escaped(std::string_view value, std::string_view owner, bool in_attribute) {
        const auto is_control = [](char c) { return static_cast<unsigned char>(c) < ' ' && !is_blank(c); };
        if (!is_utf8(value) || std::ranges::any_of(value, is_control)) {
            refuse(FailureKind::unsupported, "XML cannot hold {} of {}: it has control characters or is not UTF-8",
                   in_quotes(value), shorten(owner));
        }
        for (const char c : value) {
            if (c == '<' || c == '>' || c == '&' || c == '"') {
                text += c == '<' ? "&lt;" : c == '>' ? "&gt;" : c == '&' ? "&amp;" : "&quot;";
            } else if (c == '\r' || (in_attribute && (c == '\n' || c == '\t'))) {
                text += fmt::format("&#{};", static_cast<int>(c));
            } else {
                text += c;
            }
        }
    }

    std::size_t depth_ = 0;
    State state_ = State::at_line_start;
};

} // namespace

Result<std::string> write_xml(const Document& document) {
    return guarded([&] {
        if (document.raw_block) {
            refuse_at(document.raw_block->offset, FailureKind::unsupported,
                      "XML cannot hold the file's raw block; write it as .tok");
        }
        XmlSink sink;
        write_tree(document, Links{document.mesh}, sink);
        return std::move(sink.text);
    });
}

} // namespace navcheck
