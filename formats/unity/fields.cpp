#include "formats/unity/fields.hpp"
#include "base/bytes.hpp"
#include "base/numbers.hpp"
#include "base/refusal.hpp"
#include "base/text.hpp"

#include <boost/algorithm/hex.hpp>

#include <charconv>

namespace navcheck::unity {

double real_from_text(std::string_view text, std::string_view name, std::uint64_t offset) {
    const std::optional<double> value = parse_real(text);
    if (!value) {
        refuse_at(offset, FailureKind::bad_value, "{} is {}, which {}", shorten(name), in_quotes(text),
                  why_not_a_number(text));
    }
    return std::abs(*value) > std::numeric_limits<float>::max() ? *value * INFINITY : static_cast<float>(*value);
}

std::int64_t integer_from_text(std::string_view text, std::string_view name, std::uint64_t offset) {
    std::int64_t value = 0;
    const char* const end = text.data() + text.size();
    if (const auto [stop, error] = std::from_chars(text.data(), end, value); error != std::errc{} || stop != end) {
        refuse_at(offset, FailureKind::bad_value, "{} is {}, which is not a whole number of 64 bits", shorten(name),
                  in_quotes(text));
    }
    return value;
}

Field Field::operator[](std::string_view name) const {
    for (std::uint32_t part = index_ + 1; *this && part < entry().end; part = fields_->entries[part].end) {
        if (fields_->entries[part].name == name) {
            return {fields_, part};
        }
    }
    return {fields_, index_, *this ? name : missing_};
}

std::vector<Field> Field::parts() const {
    std::vector<Field> found;
    for (std::uint32_t part = index_ + 1; *this && part < entry().end; part = fields_->entries[part].end) {
        found.push_back({fields_, part});
    }
    return found;
}

std::vector<Field> Field::items() const {
    if (!*this || entry().kind != Fields::Kind::group) {
        refuse_as("a list");
    }
    return parts();
}

void Field::refuse_as(std::string_view wanted) const {
    if (!*this) {
        refuse_at(offset(), FailureKind::structure, "{} has no {}, so the file is damaged or cut short",
                  entry().name.empty() ? "this item" : shorten(entry().name), missing_);
    }
    refuse_at(offset(), FailureKind::bad_value, "{} is not {}", shorten(name()), wanted);
}

double Field::real() const {
    if (*this && is_text()) {
        return real_from_text(text(), name(), offset());
    }
    if (!*this || entry().kind != Fields::Kind::real) {
        refuse_as("a number");
    }
    return ByteView{text()}.f32(0);
}

std::int64_t Field::integer() const {
    if (*this && is_text()) {
        return integer_from_text(text(), name(), offset());
    }
    if (!*this || entry().kind != Fields::Kind::integer) {
        refuse_as("a whole number");
    }
    // Unity's small integers have no sign.
    return text().size() == 4 ? ByteView{text()}.i32(0)
                              : static_cast<std::int64_t>(little_endian(text(), text().size()));
}

std::string_view Field::bytes(std::string& room) const {
    if (*this && entry().kind == Fields::Kind::bytes) {
        return text();
    }
    if (!*this || !is_text()) {
        refuse_as("a row of bytes");
    }
    room.resize(text().size() / 2 + 1);
    try {
        boost::algorithm::unhex(text().begin(), text().end(), room.data());
    } catch (const boost::algorithm::hex_decode_error&) {
        refuse_as("pairs of hex digits on one line, so the file is damaged or cut short");
    }
    return std::string_view{room}.substr(0, text().size() / 2);
}

} // namespace navcheck::unity
