#include "xml/plain_tok_record.hpp"
#include "xml/short_value.hpp"

#include <algorithm>

namespace navcheck {

void PlainTokScanner::learn(std::uint8_t token, Field field, TokType type) {
    // An unsigned 32-bit value may be too big to keep, which needs a message.
    if (!contains(fields_of(kind_), field) || type == TokType::uint32) {
        return;
    }
    Form form{.field = field, .token = token, .as_set = set_of(field)};
    if (type != TokType::text) {
        form.size = static_cast<std::uint8_t>(size_of(type));
        form.is_integer = !contains(height_fields, field);
        form.mask = UINT32_MAX >> (32 - 8 * size_of(type));
        form.sign = is_signed(type) ? form.mask / 2 + 1 : 0;
    }
    by_token_[token] = form;
    const auto place = std::ranges::lower_bound(in_engine_order_, field, {}, &Form::field);
    if (place == in_engine_order_.end() || place->field != field) {
        in_engine_order_.insert(place, form);
    }
}

[[gnu::always_inline]] inline const char* PlainTokScanner::take_value(const char* at, const Form& form,
                                                                      Record& record) {
    if (form.is_integer) {
        record.set(form.field, form.number_at(at));
        return at + form.size;
    }
    if (form.size != 0) {
        record.set_height(form.field, static_cast<float>(form.number_at(at)));
        return at + form.size;
    }
    at = take_short_value(at, form.field, record);
    return at != nullptr && *at == '\0' ? at + 1 : nullptr;
}

[[gnu::always_inline]] inline const char* PlainTokScanner::scan(const char* at, Record& record) const {
    if (static_cast<std::uint8_t>(*at++) != element_token_) {
        return nullptr;
    }
    // Attributes in the usual order come first. Which edges have a connection cannot be predicted, so each is read
    // without a branch, and kept if it was there.
    FieldSet present = 0;
    for (const Form& form : in_engine_order_) {
        const bool is_there = static_cast<std::uint8_t>(*at) == form.token;
        if (form.is_integer) {
            record.values[index_of(form.field)] = form.number_at(at + 1);
            if ((form.as_set & connection_fields) != 0) {
                const std::uint32_t all_if_there = 0U - unsigned{is_there};
                present |= all_if_there & form.as_set;
                at += all_if_there & (form.size + 1U);
            } else if (is_there) {
                present |= form.as_set;
                at += form.size + 1U;
            }
        } else if (is_there) {
            present |= form.as_set;
            at = take_value(at + 1, form, record);
            if (at == nullptr) {
                return nullptr;
            }
        }
    }
    record.present = present;
    while (*at != 0) {
        const Form& form = by_token_[static_cast<std::uint8_t>(*at)];
        at = form.field == Field::unknown || record.has(form.field) ? nullptr : take_value(at + 1, form, record);
        if (at == nullptr) {
            return nullptr;
        }
    }
    return at[1] == 0 && record.is_complete(kind_) ? at + 2 : nullptr;
}

void PlainTokScanner::take_run(TokCursor& cursor, DocumentBuilder& builder) const {
    const std::uint64_t run_start = cursor.offset();
    const std::uint64_t room = cursor.left();
    Record record;
    std::size_t count = 0;
    for (bool is_plain = true; is_plain && cursor.left() >= reach;) {
        const std::string_view bytes = cursor.ahead();
        const std::uint64_t start = cursor.offset();
        std::size_t taken = 0;
        while (bytes.size() - taken >= reach) {
            const char* const end = scan(bytes.data() + taken, record);
            if (end == nullptr) {
                is_plain = false;
                break;
            }
            builder.add(kind_, record, start + taken);
            taken = static_cast<std::size_t>(end - bytes.data());
            if (++count == DocumentBuilder::sample_count) {
                builder.expect(kind_, start + taken - run_start, room);
            }
        }
        cursor.skip(taken);
    }
}

} // namespace navcheck
