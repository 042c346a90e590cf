#include "base/bytes.hpp"
#include "base/refusal.hpp"
#include "base/text.hpp"
#include "xml/tok_format.hpp"
#include "xml/tree_writer.hpp"
#include "xml/xml.hpp"

#include <algorithm>
#include <charconv>

namespace navcheck {
namespace {

/// The number that gives back exactly this attribute's text. `007` has none.
std::optional<std::int64_t> exact_number(const ParsedAttribute& attribute) {
    if (attribute.number || attribute.text.empty()) {
        return attribute.number;
    }
    std::int64_t value = 0;
    std::from_chars(attribute.text.data(), attribute.text.data() + attribute.text.size(), value);
    return std::to_string(value) == attribute.text ? std::optional{value} : std::nullopt;
}

class NameTable {
public:
    NameTable(std::size_t most, std::string_view kind) : most_(most), kind_(kind) {}

    std::vector<std::string> names;

    /// The 0-based position of a name, which is added if it is new and the table is open.
    std::size_t index_of(std::string_view name) {
        const auto found = std::ranges::find(names, name);
        if (found != names.end()) {
            return static_cast<std::size_t>(found - names.begin());
        }
        if (closed_) {
            refuse(FailureKind::unsupported, "the raw block needs the file's own tables, which have no {} {}", kind_,
                   shorten(name));
        }
        if (names.size() == most_) {
            refuse(FailureKind::unsupported, "a tokenised file has tokens for {} {} names, and {} is one more", most_,
                   kind_, shorten(name));
        }
        if (name.empty() || name.size() > max_tok_name_length || name.find('\0') != std::string_view::npos) {
            refuse(FailureKind::unsupported, "a tokenised file cannot hold the name {}", in_quotes(name));
        }
        names.emplace_back(name);
        return names.size() - 1;
    }
    void close() { closed_ = true; }

private:
    std::size_t most_;
    std::string_view kind_;
    bool closed_ = false;
};

struct TokTables {
    NameTable elements{max_tok_element_names, "element"};
    NameTable attributes{max_tok_attribute_names, "attribute"};
    std::vector<TokType> types;
};

/// Lists names in order of first use, each with the narrowest signed type that holds all its values.
class TableSurvey final : public TreeSink {
public:
    explicit TableSurvey(TokTables& tables) : tables_(tables) {}

    void open(std::string_view name, std::span<const ParsedAttribute> attributes, std::string_view /*text*/) override {
        tables_.elements.index_of(name);
        for (const ParsedAttribute& attribute : attributes) {
            const std::size_t index = tables_.attributes.index_of(attribute.name);
            tables_.types.resize(tables_.attributes.names.size(), TokType::int8);
            TokType& type = tables_.types[index];
            const std::optional<std::int64_t> number = exact_number(attribute);
            while (type != TokType::text && !(number && fits(type, *number))) {
                type = static_cast<TokType>(static_cast<std::uint8_t>(type) - 1);
            }
        }
    }
    void close(std::string_view /*name*/) override {}

private:
    TokTables& tables_;
};

class TokSink final : public TreeSink {
public:
    std::string bytes;

    explicit TokSink(TokTables& tables) : tables_(tables) {
        tables.elements.close();
        tables.attributes.close();
        for (const std::string& name : tables.elements.names) {
            bytes.append(name) += '\0';
        }
        bytes += '\0';
        for (std::size_t index = 0; index < tables.types.size(); ++index) {
            bytes += static_cast<char>(tables.types[index]);
            bytes.append(tables.attributes.names[index]) += '\0';
        }
        bytes += '\0';
    }

    void open(std::string_view name, std::span<const ParsedAttribute> attributes, std::string_view text) override {
        if (!text.empty()) {
            refuse(FailureKind::unsupported, "a tokenised file cannot hold the text content of <{}>", shorten(name));
        }
        bytes += static_cast<char>(tables_.elements.index_of(name) + 1);
        for (const ParsedAttribute& attribute : attributes) {
            const std::size_t index = tables_.attributes.index_of(attribute.name);
            const TokType type = tables_.types[index];
            bytes += static_cast<char>(index + 1);
            if (type == TokType::text && attribute.text.find('\0') == std::string_view::npos) {
                bytes.append(attribute.spelling()) += '\0';
            } else if (const std::optional<std::int64_t> number = exact_number(attribute);
                       number && fits(type, *number)) {
                append_little_endian(bytes, static_cast<std::uint64_t>(*number), size_of(type));
            } else {
                refuse(FailureKind::unsupported, "{}={} does not fit that attribute's type in the file's tables",
                       shorten(attribute.name), in_quotes(attribute.spelling()));
            }
        }
        bytes += '\0';
    }
    void close(std::string_view /*name*/) override { bytes += '\0'; }

private:
    TokTables& tables_;
};

} // namespace

Result<std::string> write_tok(const Document& document) {
    return guarded([&] {
        const Links links{document.mesh};
        TokTables tables;
        if (document.raw_block) {
            tables.elements.names = document.raw_block->element_names;
            for (const auto& [type, name] : document.raw_block->attribute_names) {
                tables.types.push_back(static_cast<TokType>(type));
                tables.attributes.names.push_back(name);
            }
        } else {
            TableSurvey survey{tables};
            write_tree(document, links, survey);
        }
        TokSink sink{tables};
        write_tree(document, links, sink);
        return std::move(sink.bytes += document.raw_block ? document.raw_block->bytes : "");
    });
}

} // namespace navcheck
