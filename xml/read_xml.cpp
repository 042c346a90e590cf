#include "base/encoding.hpp"
#include "base/foreign_formats.hpp"
#include "base/refusal.hpp"
#include "base/source_reader.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "xml/markup_survey.hpp"
#include "xml/pugi_tree.hpp"
#include "xml/xml.hpp"

namespace navcheck {
namespace {

/// Bytes that are not Unicode are read as Latin-1, which would garble a file that says it is something else.
void refuse_other_code_page(std::string_view text) {
    const std::size_t start = text.substr(0, 256).find("<?xml");
    const std::string_view declaration =
        start == std::string_view::npos ? "" : text.substr(start, text.find("?>", start) - start);
    const std::size_t open = declaration.find_first_of("\"'", declaration.find("encoding"));
    if (open == std::string_view::npos) {
        return;
    }
    const std::string name =
        to_lower(declaration.substr(open + 1, declaration.find(declaration[open], open + 1) - open - 1));
    if (!name.starts_with("utf") && !name.ends_with("8859-1") && !name.ends_with("1252") && !name.ends_with("ascii") &&
        name != "latin1" && name != "latin-1") {
        refuse_at(start, FailureKind::unsupported, "the encoding {} is not supported; save the file as UTF-8",
                  in_quotes(name));
    }
}

[[noreturn]] void refuse_syntax(const pugi::xml_parse_result& result, std::string_view text) {
    if (result.status == pugi::status_end_element_mismatch) {
        refuse_unclosed_element(text);
    }
    const auto offset = std::min(static_cast<std::size_t>(result.offset), text.size());
    const bool at_end = offset + 1 >= text.size() || text.find('>', offset) == std::string_view::npos;
    if (at_end && trim(text.substr(text.starts_with(utf8_bom) ? utf8_bom.size() : 0)).starts_with('<')) {
        refuse_at(text.find_last_not_of(" \t\r\n"), FailureKind::syntax,
                  "the file ends before its elements are closed; it is truncated");
    }
    refuse_at(offset, FailureKind::syntax, "this is not well-formed XML: {}", to_lower(result.description()));
}

Document build(DecodedText decoded, const Source& text) {
    if (decoded.encoding == Encoding::latin1) {
        refuse_other_code_page(decoded.text);
    }
    refuse_nul(decoded.text);
    refuse_past_limits(decoded.text);
    DocumentBuilder builder;
    if (decoded.encoding == Encoding::utf16) {
        note_quirk(builder.document(), Quirk::utf16, 0);
    } else if (decoded.text.starts_with(utf8_bom)) {
        note_quirk(builder.document(), Quirk::byte_order_mark, 0);
    }
    try {
        PugiTree tree{std::move(decoded.text)};
        if (!tree.result()) {
            refuse_syntax(tree.result(), SourceReader{text}.all());
        }
        tree.feed(builder);
    } catch (const Refusal& refusal) {
        // A conflict shows up as almost any error, and is the one worth naming.
        if (refusal.failure.kind != FailureKind::bad_value && !refusal.failure.not_a_mesh) {
            refuse_merge_conflict(SourceReader{text}.all());
        }
        throw;
    }
    return builder.finish(text);
}

} // namespace

Document read_xml_whole(const Source& source) {
    refuse_foreign_formats(source);
    DecodedText decoded = decode_text(SourceReader{source}.all());
    const Source text = source_of_text(source, decoded);
    try {
        return build(std::move(decoded), text);
    } catch (Refusal& refusal) {
        find_lines(text, {&refusal.failure.place});
        throw;
    }
}

Result<Document> read_xml(const Source& source, bool may_use_a_thread) {
    constexpr std::uint64_t worth_a_thread = std::uint64_t{2} << 20U;
    return guarded([&] {
        std::optional<Document> streamed =
            read_xml_streaming(source, may_use_a_thread && source.size() >= worth_a_thread);
        return streamed ? std::move(*streamed) : read_xml_whole(source);
    });
}

Result<Document> read_xml(const Source& source) {
    return read_xml(source, false);
}

} // namespace navcheck
