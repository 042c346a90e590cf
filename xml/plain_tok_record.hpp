#pragma once

#include "xml/document_builder.hpp"
#include "xml/tok_cursor.hpp"

namespace navcheck {

/// Reads the vertices or faces of a tokenised file about which the full parser would have nothing to say.
class PlainTokScanner {
public:
    PlainTokScanner(RecordKind kind, std::uint8_t element_token) : kind_(kind), element_token_(element_token) {}

    /// Tells it one entry of the file's table of attributes.
    void learn(std::uint8_t token, Field field, TokType type);
    /// Gives the builder the records from the cursor on, up to the first that is not plain.
    void take_run(TokCursor& cursor, DocumentBuilder& builder) const;

private:
    struct Form {
        Field field = Field::unknown;
        std::uint8_t token = 0;
        /// 0 for text.
        std::uint8_t size = 0;
        /// True for a number that is no height.
        bool is_integer = false;
        FieldSet as_set = 0;
        std::uint32_t mask = 0;
        std::uint32_t sign = 0;

        [[nodiscard]] std::int32_t number_at(const char* at) const {
            return static_cast<std::int32_t>(((load_little_endian<std::uint32_t>(at) & mask) ^ sign) - sign);
        }
    };

    /// This many bytes must be readable from the start of a record: every known attribute, and some past the last.
    static constexpr std::size_t reach = 12 * (field_names.size() + 1);

    /// Both return the end of what starts here, or null if it is not plain.
    static const char* take_value(const char* at, const Form& form, Record& record);
    const char* scan(const char* at, Record& record) const;

    RecordKind kind_;
    std::uint8_t element_token_;
    std::array<Form, 256> by_token_;
    std::vector<Form> in_engine_order_;
};

} // namespace navcheck
