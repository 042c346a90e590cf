#include "xml/src/plain_tok_record.hpp"

#include "xml/src/short_value.hpp"

#include <algorithm>

namespace navcheck {

void PlainTokScanner::learn(std::uint8_t token, Field field, TokType type) {
    // An unsigned 32-bit value may be too big to keep, which needs a message.
    if (!contains(fields_of(kind_), field) || type == TokType::uint32) {
        return;
    }
    Form form{.field = field, .token = token, .is_height = contains(height_fields, field)};
    if (type != TokType::text) {
        form.size = static_cast<std::uint8_t>(size_of(type));
        form.mask = UINT32_MAX >> (32 - 8 * size_of(type));
        form.sign = is_signed(type) ? form.mask / 2 + 1 : 0;
    }
    by_token_[token] = form;
    const auto place = std::ranges::lower_bound(in_engine_order_, field, {}, &Form::field);
    if (place == in_engine_order_.end() || place->field != field) {
        in_engine_order_.insert(place, form);
    }
}

const char* PlainTokScanner::take_value(const char* at, const Form& form, Record& record) {
    if (form.size != 0) {
        record.set(form.field, form.number_at(at));
        return at + form.size;
    }
    at = take_short_value(at, form.field, record);
    return at != nullptr && *at == '\0' ? at + 1 : nullptr;
}

const char* PlainTokScanner::scan(const char* at, Record& record) const {
    if (static_cast<std::uint8_t>(*at++) != element_token_) {
        return nullptr;
    }
    // Which numbers a record has cannot be predicted, so each is read in the usual order, and kept if it was there.
    FieldSet present = 0;
    for (const Form& form : in_engine_order_) {
        const auto is_there = FieldSet{static_cast<std::uint8_t>(*at) == form.token};
        present |= is_there << index_of(form.field);
        if (form.size != 0) {
            record.values[index_of(form.field)] = form.number_at(at + 1);
            at += (0U - is_there) & (form.size + 1U);
        } else if (is_there != 0) {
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

} // namespace navcheck
