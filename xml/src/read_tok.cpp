#include <navcheck/xml.hpp>

#include "io/src/encoding.hpp"
#include "io/src/source_reader.hpp"
#include "navmesh/src/bytes.hpp"
#include "navmesh/src/refusal.hpp"
#include "navmesh/src/text.hpp"
#include "xml/src/document_builder.hpp"
#include "xml/src/short_value.hpp"
#include "xml/src/tok_format.hpp"

namespace navcheck {
namespace {

class TokParser {
public:
    explicit TokParser(std::string_view bytes) : bytes_(bytes) {}

    Document parse() {
        read_tables();
        const std::size_t root_offset = at_;
        const std::string_view root = element_named(take_byte(), root_offset);
        // Another kind of document is only passed over if it is sound, so it is walked all the same.
        is_mesh_ = !is_other_root(root);
        open_element(root, root_offset);
        read_elements();
        if (!is_mesh_) {
            refuse_other_root(root, root_offset);
        }
        Document document = builder_.finish(std::nullopt);
        document.format = Format::tok;
        return document;
    }

private:
    struct AttributeName {
        std::string_view name;
        TokType type;
        Field field;
    };

    /// How to read a token's value at once. Its field is `unknown` if the value may need a message.
    struct PlainAttribute {
        Field field = Field::unknown;
        /// 0 for text.
        std::uint8_t size = 0;
        std::uint32_t mask = 0;
        std::uint32_t sign = 0;
        bool is_height = false;
    };

    static PlainAttribute plain_form(const AttributeName& attribute) {
        if (attribute.type == TokType::text || attribute.type == TokType::uint32) {
            return {attribute.type == TokType::text ? attribute.field : Field::unknown};
        }
        const std::uint32_t mask = UINT32_MAX >> (32 - 8 * size_of(attribute.type));
        return {attribute.field, static_cast<std::uint8_t>(size_of(attribute.type)), mask,
                is_signed(attribute.type) ? mask / 2 + 1 : 0, contains(height_fields, attribute.field)};
    }

    [[noreturn]] void refuse_truncated() const {
        refuse_at(bytes_.size(), FailureKind::syntax, "the file ends before its elements are closed; it is truncated");
    }

    std::string_view take(std::size_t count) {
        if (count > bytes_.size() - at_) {
            refuse_truncated();
        }
        at_ += count;
        return {bytes_.data() + at_ - count, count};
    }

    std::uint8_t take_byte() { return static_cast<std::uint8_t>(take(1)[0]); }

    std::string_view take_text() {
        const std::size_t end = bytes_.find('\0', at_);
        if (end == std::string_view::npos) {
            refuse_truncated();
        }
        const std::string_view text = take(end - at_);
        ++at_;
        return text;
    }

    std::string_view take_name(std::size_t listed, std::size_t most) {
        const std::size_t offset = at_;
        const std::string_view name = take_text();
        if (name.size() > max_tok_name_length) {
            refuse_at(offset, FailureKind::limit, "a name is longer than the limit of {} bytes", max_tok_name_length);
        }
        if (listed == most && !name.empty()) {
            refuse_at(offset, FailureKind::syntax, "a table has more names than there are tokens");
        }
        return name;
    }

    void read_tables() {
        for (std::string_view name; !(name = take_name(elements_.size(), max_tok_element_names)).empty();) {
            elements_.push_back(name);
        }
        while (const std::uint8_t type = take_byte()) {
            const std::size_t offset = at_ - 1;
            const std::string_view name = take_name(attributes_.size(), max_tok_attribute_names);
            if (name.empty()) {
                refuse_at(offset, FailureKind::syntax, "an attribute has no name");
            }
            if (type > static_cast<std::uint8_t>(TokType::uint8)) {
                refuse_at(offset, FailureKind::syntax, "attribute {} has type {}; the types are 1 to 7", shorten(name),
                          type);
            }
            attributes_.push_back({name, static_cast<TokType>(type), field_named(name)});
            plain_[attributes_.size()] = plain_form(attributes_.back());
        }
    }

    [[nodiscard]] std::string_view element_named(std::uint8_t token, std::size_t offset) const {
        if (token == 0 || token > elements_.size()) {
            refuse_at(offset, FailureKind::syntax, "element token {} is not in the table of {} names", token,
                      elements_.size());
        }
        return elements_[token - 1U];
    }

    std::int64_t take_number(TokType type) {
        const std::string_view bytes = take(size_of(type));
        return is_signed(type) ? signed_little_endian(bytes, bytes.size())
                               : static_cast<std::int64_t>(little_endian(bytes, bytes.size()));
    }

    void open_element(std::string_view name, std::size_t offset) {
        parsed_.clear();
        while (const std::uint8_t token = take_byte()) {
            if (token > attributes_.size()) {
                refuse_at(at_ - 1, FailureKind::syntax, "attribute token {} is not in the table of {} names", token,
                          attributes_.size());
            }
            if (parsed_.size() > max_tok_attribute_names) {
                refuse_at(offset, FailureKind::syntax, "attributes are repeated in <{}>", shorten(name));
            }
            const AttributeName& known = attributes_[token - 1U];
            ParsedAttribute attribute{.name = known.name, .field = known.field, .offset = at_ - 1};
            if (known.type == TokType::text) {
                attribute.text = take_text();
            } else {
                attribute.number = take_number(known.type);
            }
            parsed_.push_back(attribute);
        }
        if (is_mesh_) {
            builder_.open(name, parsed_, offset);
        }
        ++depth_;
    }

    /// Takes the next element if it is a vertex or face that `open_element` would have nothing to say about.
    bool take_plain_record(RecordKind kind, std::uint8_t token) {
        // Room for every known attribute, and for reading past the last.
        constexpr std::size_t longest = 12 * field_names.size();
        const char* at = bytes_.data() + at_;
        const char* const last_start = bytes_.data() + bytes_.size() - std::min(bytes_.size(), longest);
        if (at >= last_start || static_cast<std::uint8_t>(*at++) != token) {
            return false;
        }
        FieldSet allowed = fields_of(kind);
        while (*at != 0) {
            const PlainAttribute& known = plain_[static_cast<std::uint8_t>(*at++)];
            if (!contains(allowed, known.field)) {
                return false;
            }
            allowed ^= set_of(known.field);
            if (known.size == 0) {
                at = take_short_value(at, known.field, record_);
                if (at == nullptr || *at++ != '\0') {
                    return false;
                }
                continue;
            }
            const auto value = static_cast<std::int32_t>(
                ((load_little_endian<std::uint32_t>(at) & known.mask) ^ known.sign) - known.sign);
            at += known.size;
            record_.values[index_of(known.field)] =
                known.is_height ? std::bit_cast<std::int32_t>(static_cast<float>(value)) : value;
        }
        record_.present = fields_of(kind) ^ allowed;
        if (at[1] != 0 || !record_.is_complete(kind)) {
            return false;
        }
        builder_.add(kind, record_, at_);
        at_ = static_cast<std::size_t>(at + 2 - bytes_.data());
        return true;
    }

    void take_plain_run() {
        constexpr std::size_t sample = 1024;
        const std::optional<RecordKind> kind = is_mesh_ ? builder_.open_list() : std::nullopt;
        const auto token = kind ? std::ranges::find(elements_, element_name(*kind)) : elements_.end();
        if (!kind || token == elements_.end()) {
            return;
        }
        const std::size_t run_start = at_;
        for (std::size_t count = 1; take_plain_record(*kind, static_cast<std::uint8_t>(token - elements_.begin() + 1));
             ++count) {
            if (count == sample) {
                builder_.expect(*kind, std::uint64_t{bytes_.size() - run_start} * sample / (at_ - run_start));
            }
        }
    }

    void close_element() {
        if (is_mesh_) {
            builder_.close();
        }
        --depth_;
    }

    void keep_raw_block(std::size_t offset) {
        if (!is_mesh_) {
            return;
        }
        if (!builder_.is_past_mesh3d()) {
            refuse_at(offset, FailureKind::unsupported,
                      "a raw block starts before the mesh is complete, and its layout is not known");
        }
        RawBlock raw{.bytes = std::string{bytes_.substr(offset)},
                     .depth = depth_,
                     .offset = offset,
                     .element_names = {elements_.begin(), elements_.end()}};
        for (const AttributeName& attribute : attributes_) {
            raw.attribute_names.emplace_back(static_cast<std::uint8_t>(attribute.type), attribute.name);
        }
        builder_.document().raw_block = std::move(raw);
    }

    void read_elements() {
        while (depth_ > 0) {
            take_plain_run();
            const std::size_t offset = at_;
            const std::uint8_t token = take_byte();
            if (token == raw_block_token) {
                return keep_raw_block(offset);
            }
            if (token == 0) {
                close_element();
            } else {
                open_element(element_named(token, offset), offset);
            }
        }
        if (at_ != bytes_.size()) {
            refuse_at(at_, FailureKind::syntax, "{} after the end of the root element",
                      count_text(bytes_.size() - at_, "stray byte"));
        }
    }

    std::string_view bytes_;
    std::size_t at_ = 0;
    std::uint32_t depth_ = 0;
    bool is_mesh_ = true;
    std::vector<std::string_view> elements_;
    std::vector<AttributeName> attributes_;
    std::vector<ParsedAttribute> parsed_;
    std::array<PlainAttribute, 256> plain_;
    Record record_;
    DocumentBuilder builder_;
};

} // namespace

Result<Document> read_tok(const Source& source) {
    return guarded([&] {
        refuse_known_non_meshes(head_of(source));
        const std::string bytes = SourceReader{source}.all();
        return TokParser{bytes}.parse();
    });
}

} // namespace navcheck
