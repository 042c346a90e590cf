#include "base/foreign_formats.hpp"
#include "base/text.hpp"
#include "xml/document_builder.hpp"
#include "xml/plain_tok_record.hpp"
#include "xml/tok_cursor.hpp"
#include "xml/xml.hpp"

#include <algorithm>
#include <deque>

namespace navcheck {
namespace {

class TokParser {
public:
    explicit TokParser(const Source& source) : cursor_(source) {}

    Document parse() {
        read_tables();
        const std::uint64_t root_offset = cursor_.offset();
        const std::string_view root = element_named(cursor_.take_byte(), root_offset);
        // Another kind of document is only passed over if it is sound, so it is walked all the same.
        is_mesh_ = !is_other_root(root);
        open_element(root, root_offset);
        read_elements();
        cursor_.require_unchanged();
        if (!is_mesh_) {
            refuse_other_root(root, root_offset);
        }
        Document document = builder_.finish(std::nullopt);
        document.format = Format::tok;
        return document;
    }

private:
    struct AttributeName {
        std::string name;
        TokType type;
        Field field;
    };

    std::string take_name(std::size_t listed, std::size_t most) {
        const std::uint64_t offset = cursor_.offset();
        std::string name = cursor_.take_text();
        if (name.size() > max_tok_name_length) {
            refuse_at(offset, FailureKind::limit, "a name is longer than the limit of {} bytes", max_tok_name_length);
        }
        if (listed == most && !name.empty()) {
            refuse_at(offset, FailureKind::syntax, "a table has more names than there are tokens");
        }
        return name;
    }

    void read_tables() {
        for (std::string name; !(name = take_name(elements_.size(), max_tok_element_names)).empty();) {
            elements_.push_back(name);
        }
        while (const std::uint8_t type = cursor_.take_byte()) {
            const std::uint64_t offset = cursor_.offset() - 1;
            const std::string name = take_name(attributes_.size(), max_tok_attribute_names);
            if (name.empty()) {
                refuse_at(offset, FailureKind::syntax, "an attribute has no name");
            }
            if (!is_tok_type(type)) {
                refuse_at(offset, FailureKind::syntax, "attribute {} has type {}; the types are 1 to 7", shorten(name),
                          type);
            }
            attributes_.push_back({name, static_cast<TokType>(type), field_named(name)});
        }
        prepare_scanner(RecordKind::vertex);
        prepare_scanner(RecordKind::face);
    }

    [[nodiscard]] std::string_view element_named(std::uint8_t token, std::uint64_t offset) const {
        if (token == 0 || token > elements_.size()) {
            refuse_at(offset, FailureKind::syntax, "element token {} is not in the table of {} names", token,
                      elements_.size());
        }
        return elements_[token - 1U];
    }

    void open_element(std::string_view name, std::uint64_t offset) {
        parsed_.clear();
        texts_.clear();
        while (const std::uint8_t token = cursor_.take_byte()) {
            if (token > attributes_.size()) {
                refuse_at(cursor_.offset() - 1, FailureKind::syntax,
                          "attribute token {} is not in the table of {} names", token, attributes_.size());
            }
            if (parsed_.size() > max_tok_attribute_names) {
                refuse_at(offset, FailureKind::syntax, "attributes are repeated in <{}>", shorten(name));
            }
            const AttributeName& known = attributes_[token - 1U];
            ParsedAttribute attribute{.name = known.name, .field = known.field, .offset = cursor_.offset() - 1};
            if (known.type == TokType::text) {
                attribute.text = texts_.emplace_back(cursor_.take_text());
            } else {
                attribute.number = cursor_.take_number(known.type);
            }
            parsed_.push_back(attribute);
        }
        if (is_mesh_) {
            builder_.open(name, parsed_, offset);
        }
        ++depth_;
    }

    void prepare_scanner(RecordKind kind) {
        const auto element = std::ranges::find(elements_, element_name(kind));
        if (element == elements_.end()) {
            return;
        }
        PlainTokScanner& scanner = scanners_[static_cast<std::size_t>(kind)].emplace(
            kind, static_cast<std::uint8_t>(element - elements_.begin() + 1));
        for (std::size_t index = 0; index < attributes_.size(); ++index) {
            scanner.learn(static_cast<std::uint8_t>(index + 1), attributes_[index].field, attributes_[index].type);
        }
    }

    void close_element() {
        if (is_mesh_) {
            builder_.close();
        }
        --depth_;
    }

    void keep_raw_block(std::uint64_t offset) {
        if (!is_mesh_) {
            return;
        }
        if (!builder_.is_past_mesh3d()) {
            refuse_at(offset, FailureKind::unsupported,
                      "a raw block starts before the mesh is complete, and its layout is not known");
        }
        RawBlock raw{
            .bytes = cursor_.bytes_from(offset), .depth = depth_, .offset = offset, .element_names = elements_};
        for (const AttributeName& attribute : attributes_) {
            raw.attribute_names.emplace_back(static_cast<std::uint8_t>(attribute.type), attribute.name);
        }
        builder_.document().raw_block = std::move(raw);
    }

    void read_elements() {
        while (depth_ > 0) {
            if (const std::optional<RecordKind> kind = builder_.open_list()) {
                if (const std::optional<PlainTokScanner>& scanner = scanners_[static_cast<std::size_t>(*kind)]) {
                    scanner->take_run(cursor_, builder_);
                }
            }
            const std::uint64_t offset = cursor_.offset();
            const std::uint8_t token = cursor_.take_byte();
            if (token == raw_block_token) {
                return keep_raw_block(offset);
            }
            if (token == 0) {
                close_element();
            } else {
                open_element(element_named(token, offset), offset);
            }
        }
        if (cursor_.left() != 0) {
            refuse_at(cursor_.offset(), FailureKind::syntax, "{} after the end of the root element",
                      count_text(static_cast<std::size_t>(cursor_.left()), "stray byte"));
        }
    }

    TokCursor cursor_;
    std::uint32_t depth_ = 0;
    bool is_mesh_ = true;
    std::vector<std::string> elements_;
    std::vector<AttributeName> attributes_;
    std::vector<ParsedAttribute> parsed_;
    /// Holds the text that `parsed_` points to.
    std::deque<std::string> texts_;
    std::array<std::optional<PlainTokScanner>, 2> scanners_;
    DocumentBuilder builder_;
};

} // namespace

Result<Document> read_tok(const Source& source) {
    return guarded([&] {
        refuse_foreign_formats(source);
        return TokParser{source}.parse();
    });
}

} // namespace navcheck
