#include "xml/record.hpp"
#include "base/numbers.hpp"
#include "base/refusal.hpp"
#include "base/say.hpp"
#include "base/text.hpp"

#include <limits>

namespace navcheck {
namespace {

std::string written_form(const ParsedAttribute& attribute) {
    return fmt::format("{}={}", attribute.name, in_quotes(attribute.spelling()));
}

std::string owner_text(const Subject& owner) {
    return owner.face ? say("{}", owner.face) : say("{}", owner.vertex);
}

[[noreturn]] void refuse_value(const ParsedAttribute& attribute, const Subject& owner, std::string_view why) {
    refuse_at(attribute.offset, FailureKind::bad_value, "{} of {} {}", written_form(attribute), owner_text(owner), why);
}

void note_number(Document& document, Quirk quirk, const ParsedAttribute& attribute) {
    note_quirk(document, quirk, attribute.offset, document.quirks.contains(quirk) ? "" : written_form(attribute));
}

float read_height(Document& document, const ParsedAttribute& attribute, const Subject& owner) {
    if (attribute.number) {
        return static_cast<float>(*attribute.number);
    }
    const std::optional<ParsedHeight> height = parse_height(attribute.text);
    if (!height) {
        refuse_value(attribute, owner, why_not_a_number(attribute.text));
    }
    if (height->oversized) {
        note_number(document, Quirk::oversized_number, attribute);
    }
    return height->value;
}

std::int32_t read_integer(Document& document, const ParsedAttribute& attribute, const Subject& owner) {
    constexpr std::int64_t largest = std::numeric_limits<std::int32_t>::max();
    const std::optional<ParsedInteger> integer =
        attribute.number ? ParsedInteger{static_cast<std::int32_t>(std::min(*attribute.number, largest)),
                                         *attribute.number > largest}
                         : parse_integer(attribute.text);
    if (!integer) {
        refuse_value(attribute, owner, why_not_a_number(attribute.text));
    }
    if (integer->oversized) {
        // A coordinate or an index this big breaks a rule. An attribute would be changed without a word.
        if (contains(attribute_fields, attribute.field)) {
            refuse_value(attribute, owner, "does not fit a signed 32-bit integer");
        }
        note_number(document, Quirk::oversized_number, attribute);
    }
    if (integer->decimal) {
        note_number(document, Quirk::whole_decimal, attribute);
    }
    return integer->value;
}

[[noreturn]] void refuse_missing(Field field, std::span<const ParsedAttribute> attributes, const Subject& owner,
                                 std::uint64_t offset) {
    for (const ParsedAttribute& attribute : attributes) {
        if (equal_ignoring_case(attribute.name, name_of(field))) {
            refuse_at(attribute.offset, FailureKind::structure,
                      "attribute {} of {} is in the wrong case; it must be {}", attribute.name, owner_text(owner),
                      name_of(field));
        }
    }
    refuse_at(offset, FailureKind::structure, "{} has no {} attribute", owner_text(owner), name_of(field));
}

} // namespace

void note_quirk(Document& document, Quirk quirk, std::uint64_t offset, std::string_view text) {
    QuirkUse& use = document.quirks[quirk];
    if (use.count++ == 0) {
        use.first_offset = offset;
        use.first_text = text;
    }
    use.first_offset = std::min(use.first_offset, offset);
}

Record read_record(Document& document, RecordKind kind, std::span<const ParsedAttribute> attributes,
                   std::uint64_t offset) {
    const Subject owner = kind == RecordKind::vertex ? Subject{VertexId{document.mesh.vertex_count()}}
                                                     : Subject{FaceId{document.mesh.face_count()}};
    Record record;
    for (const ParsedAttribute& attribute : attributes) {
        if (!contains(fields_of(kind), attribute.field)) {
            document.extra_attributes.push_back({owner, {std::string{attribute.name}, attribute.spelling()}});
        } else if (contains(height_fields, attribute.field)) {
            record.set_height(attribute.field, read_height(document, attribute, owner));
        } else {
            record.set(attribute.field, read_integer(document, attribute, owner));
        }
    }
    if (const FieldSet missing = fields_of(kind) & required_fields & ~record.present; missing != 0) {
        refuse_missing(static_cast<Field>(std::countr_zero(missing)), attributes, owner, offset);
    }
    return record;
}

} // namespace navcheck
