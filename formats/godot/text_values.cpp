#include "formats/godot/text_values.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"

#include <charconv>
#include <cmath>

namespace navcheck::godot {
namespace {

bool is_word_character(char c) {
    return is_digit(c) || (to_lower(c) >= 'a' && to_lower(c) <= 'z') || c == '_' || c == '.' || c == '-' || c == '+';
}

std::optional<double> godot_number(std::string_view word) {
    return word == "inf_neg" ? -INFINITY : parse_real(word);
}

std::string unescaped(std::string_view text) {
    std::string plain;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] != '\\') {
            plain += text[at];
            continue;
        }
        const char kind = text[++at];
        const std::string_view digits = text.substr(at + 1, kind == 'u' ? 4 : kind == 'U' ? 6 : 0);
        std::uint32_t code = 0;
        if (std::from_chars(digits.data(), digits.data() + digits.size(), code, 16).ec == std::errc{}) {
            append_character(plain, code > 0x10ffff || (code >= 0xd800 && code < 0xe000) ? U'\ufffd' : code);
            at += digits.size();
        } else {
            plain += kind == 'n' ? '\n' : kind == 't' ? '\t' : kind == 'r' ? '\r' : kind;
        }
    }
    return plain;
}

} // namespace

std::string exact_text(float number) {
    // Godot reads a number as a double, and the shortest spelling of a float can then round to its neighbour.
    const std::string shortest = float_text(number);
    return static_cast<float>(parse_real(shortest).value_or(0)) == number ? shortest : fmt::format("{:.9g}", number);
}

char TextValues::peek() {
    while (at_ < text_.size() && (is_blank(text_[at_]) || text_[at_] == ';')) {
        at_ = text_[at_] == ';' ? std::min(text_.find_first_of("\r\n", at_), text_.size()) : at_ + 1;
    }
    return at_ < text_.size() ? text_[at_] : '\0';
}

bool TextValues::take(char wanted) {
    const bool is_there = peek() == wanted;
    at_ += is_there ? 1 : 0;
    return is_there;
}

void TextValues::expect(char wanted) {
    if (!take(wanted)) {
        unexpected(fmt::format("`{}`", wanted));
    }
}

void TextValues::skip_character() {
    if (peek() == '\0') {
        unexpected("`]`");
    }
    ++at_;
}

void TextValues::unexpected(std::string_view wanted) {
    if (peek() == '\0') {
        refuse_at(at_, FailureKind::syntax, "the file ends where {} belongs", wanted);
    }
    const std::string_view rest = text_.substr(at_, character_start(text_, at_ + 20) - at_);
    refuse_at(at_, FailureKind::syntax, "{} belongs here, and not {}", wanted,
              in_quotes(rest.substr(0, rest.find_first_of("\r\n"))));
}

std::string_view TextValues::word() {
    peek();
    const std::size_t start = at_;
    while (at_ < text_.size() && is_word_character(text_[at_])) {
        ++at_;
    }
    return since(start);
}

std::string_view TextValues::property_name() {
    std::string_view name;
    if (peek() == '"') {
        name = quoted();
    } else {
        const std::size_t start = at_;
        at_ = std::min(text_.find_first_of("=\r\n", at_), text_.size());
        name = trim(since(start));
        if (!text_.substr(at_).starts_with('=')) {
            at_ = start;
            unexpected("a heading or `name = value`");
        }
    }
    expect('=');
    return name;
}

std::string_view TextValues::quoted() {
    const std::size_t start = ++at_;
    bool has_escape = false;
    for (; at_ < text_.size() && text_[at_] != '"'; ++at_) {
        has_escape = has_escape || text_[at_] == '\\';
        at_ += text_[at_] == '\\' ? 1U : 0U;
    }
    if (at_ >= text_.size()) {
        refuse_at(start - 1, FailureKind::syntax, "this string does not end");
    }
    const std::string_view raw = since(start);
    ++at_;
    return has_escape ? file_.texts.emplace_back(unescaped(raw)) : raw;
}

void TextValues::open(const Value& value, char closer) {
    if (open_.size() >= deepest_value) {
        refuse_at(at_, FailureKind::limit, "values are nested deeper than the limit of {}", deepest_value);
    }
    open_.push_back({file_.add(value), closer});
}

/// As in `Array[ExtResource("1")]` or `Dictionary[int, String]`.
void TextValues::skip_element_types() {
    while (!take(']')) {
        if (peek() == '"') {
            quoted();
        } else if (word().empty() && !take(',') && !take('(') && !take(')')) {
            unexpected("a type");
        }
    }
}

/// As Godot writes them, each followed by a comma and a blank, or by the end of the list. Gives how many it took.
std::uint32_t TextValues::take_plain_numbers() {
    const char* const end = text_.data() + text_.size();
    for (std::uint32_t count = 0;; ++count) {
        const char* const first = text_.data() + at_;
        double number = 0;
        const bool is_plain = end - first > 1 && is_digit(first[*first == '-' ? 1 : 0]);
        const char* const stop = is_plain ? take_plain_real({first, end}, number) : nullptr;
        if (stop == nullptr || end - stop < 2 || (*stop != ')' && *stop != ',')) {
            return count;
        }
        file_.all_numbers.push_back(number);
        at_ += static_cast<std::size_t>(stop - first) + (*stop == ')' ? 0 : stop[1] == ' ' ? 2 : 1);
    }
}

void TextValues::start_named(Value value) {
    if (value.text == "SubResource" || value.text == "ExtResource") {
        const bool is_internal = value.text == "SubResource";
        const std::map<std::string_view, std::uint32_t>& ids = is_internal ? internal_ids : external_ids;
        value.kind = is_internal ? Value::Kind::internal : Value::Kind::external;
        value.text = peek() == '"' ? quoted() : word();
        value.first = ids.contains(value.text) ? ids.at(value.text) : UINT32_MAX;
        file_.add(value);
        return expect(')');
    }
    value.kind = Value::Kind::numbers;
    value.count = take_plain_numbers();
    while (!take(')')) {
        const std::size_t start = at_;
        const std::optional<double> number = godot_number(word());
        if (!number) {
            if (value.count != 0 && (value.text.starts_with("Packed") || value.text.starts_with("Pool"))) {
                at_ = start;
                unexpected("a number");
            }
            at_ = start;
            return open({.kind = Value::Kind::call, .text = value.text, .offset = value.offset}, ')');
        }
        file_.all_numbers.push_back(*number);
        ++value.count;
        if (peek() != ')' && !take(',')) {
            unexpected("`,` or `)`");
        }
    }
    file_.add(value);
}

void TextValues::start_value() {
    const char first = peek();
    Value value{.first = static_cast<std::uint32_t>(file_.all_numbers.size()), .offset = at_};
    if (take('[') || take('{')) {
        value.kind = first == '[' ? Value::Kind::list : Value::Kind::dictionary;
        return open(value, first == '[' ? ']' : '}');
    }
    if (take('&') || take('^') || take('@') || first == '"') {
        if (peek() != '"') {
            unexpected("a string");
        }
        value.kind = Value::Kind::text;
        value.text = quoted();
        file_.add(value);
        return;
    }
    value.text = word();
    if ((value.text == "Array" || value.text == "Dictionary") && take('[')) {
        skip_element_types();
    }
    if (!value.text.empty() && text_.substr(at_).starts_with('(')) {
        ++at_;
        return start_named(value);
    }
    const bool is_truth = value.text == "true" || value.text == "false";
    if (const std::optional<double> number = is_truth ? (value.text == "true" ? 1.0 : 0.0) : godot_number(value.text)) {
        value.kind = is_truth ? Value::Kind::boolean : Value::Kind::number;
        value.count = 1;
        file_.all_numbers.push_back(*number);
    } else if (value.text != "null" && value.text != "nil" && (value.text.empty() || open_.empty())) {
        // Inside `Object(...)`, a bare word names a class.
        at_ = static_cast<std::size_t>(value.offset);
        unexpected("a value");
    }
    file_.add(value);
}

ValueId TextValues::value() {
    const ValueId whole{file_.values.size()};
    bool wants_value = true;
    do {
        if (!open_.empty() && take(open_.back().closer)) {
            file_.values[open_.back().value.index()].end = static_cast<std::uint32_t>(file_.values.size());
            open_.pop_back();
            wants_value = false;
        } else if (wants_value) {
            const std::size_t depth = open_.size();
            start_value();
            wants_value = open_.size() > depth;
        } else if (take(',') || take(':')) {
            wants_value = true;
        } else {
            unexpected(fmt::format("`,` or `{}`", open_.back().closer));
        }
    } while (!open_.empty());
    return whole;
}

} // namespace navcheck::godot
