#include "formats/exports/line_scanner.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"

#include <navcheck/mesh.hpp>

#include <charconv>
#include <cmath>

namespace navcheck {
namespace {

constexpr bool is_line_break(char c) {
    return c == '\n' || c == '\r';
}

/// Text pasted from a web page or a word processor has these where it shows a blank.
constexpr std::string_view no_break_space = "\xc2\xa0";

/// Older Microsoft runtimes print 1.#QNAN0, -1.#IND and 1.#INF, or round those to 1.#R or 1.#J. That is no comment.
bool is_inside_microsoft_nan(std::string_view text, std::size_t at) {
    const char following = at + 1 < text.size() ? to_lower(text[at + 1]) : ' ';
    return text[at] == '#' && text.substr(0, at).ends_with("1.") && following >= 'a' && following <= 'z';
}

std::optional<std::int32_t> plain_integer(std::string_view text) {
    std::int32_t value = 0;
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc{} && stop == text.data() + text.size() ? std::optional{value} : std::nullopt;
}

} // namespace

LineScanner::LineScanner(std::string_view text, std::string_view comment, bool continues)
    : text_(text), comment_(comment), continues_(continues) {}

std::size_t LineScanner::line_end() const {
    std::size_t end = at_;
    while (end < text_.size() && !is_line_break(text_[end])) {
        ++end;
    }
    return end;
}

void LineScanner::skip_blanks() {
    while (at_ < text_.size()) {
        const char c = text_[at_];
        if (c == ' ' || c == '\t' || c == '\f' || c == '\x1a') {
            ++at_;
        } else if (c == no_break_space[0] && text_.substr(at_).starts_with(no_break_space)) {
            at_ += no_break_space.size();
        } else if (c == utf8_bom[0] && text_.substr(at_).starts_with(utf8_bom)) {
            at_ += utf8_bom.size();
        } else if (c == comment_[0] && text_.substr(at_).starts_with(comment_)) {
            at_ = line_end();
        } else if (c == '\\' && continues_) {
            const std::size_t after = std::min(text_.find_first_not_of(" \t", at_ + 1), text_.size());
            if (after < text_.size() && !is_line_break(text_[after])) {
                return;
            }
            at_ = std::min(after + (text_.substr(after).starts_with("\r\n") ? 2 : 1), text_.size());
        } else {
            return;
        }
    }
}

bool LineScanner::next_line() {
    while (started_ && !word().empty()) {
    }
    started_ = true;
    for (skip_blanks(); at_ < text_.size() && is_line_break(text_[at_]); skip_blanks()) {
        ++at_;
    }
    line_ = word_ = at_;
    return at_ < text_.size();
}

void LineScanner::require_line(std::string_view what) {
    if (!next_line()) {
        refuse_at(trim(text_).empty() ? 0 : text_.find_last_not_of(" \t\r\n"), FailureKind::syntax,
                  "the file ends where {} should follow", what);
    }
}

std::string_view LineScanner::peek() {
    skip_blanks();
    const auto ends_word = [&](std::size_t at) {
        const char c = text_[at];
        return is_blank(c) || (c == '\\' && continues_ && at > at_) ||
               (c == comment_[0] && text_.substr(at).starts_with(comment_) && !is_inside_microsoft_nan(text_, at)) ||
               (c == no_break_space[0] && text_.substr(at).starts_with(no_break_space));
    };
    std::size_t end = at_;
    while (end < text_.size() && !ends_word(end)) {
        ++end;
    }
    return text_.substr(at_, end - at_);
}

std::string_view LineScanner::word() {
    const std::string_view found = peek();
    word_ = found.empty() ? word_ : at_;
    at_ += found.size();
    return found;
}

std::string_view LineScanner::required_word(std::string_view what) {
    const std::string_view found = word();
    if (found.empty()) {
        fail(FailureKind::syntax, "the line ends where {} should follow", what);
    }
    return found;
}

std::string_view LineScanner::name(std::string_view what) {
    if (!peek().starts_with('"')) {
        return required_word(what);
    }
    word_ = at_;
    const std::size_t close = text_.find_first_of("\"\r\n", at_ + 1);
    if (close == std::string_view::npos || text_[close] != '"') {
        fail(FailureKind::syntax, "{} has no closing quote", what);
    }
    at_ = close + 1;
    return text_.substr(word_ + 1, close - word_ - 1);
}

std::string LineScanner::rest() {
    std::string name;
    for (bool goes_on = true; goes_on;) {
        const std::string_view line = text_.substr(at_, line_end() - at_);
        at_ += line.size();
        // "Material #25" is a name, so only a mark that stands alone starts a comment here.
        std::string_view part = trim(line.substr(0, line.find(fmt::format(" {} ", comment_))));
        goes_on = continues_ && part.ends_with('\\');
        if (goes_on) {
            part = trim(part.substr(0, part.size() - 1));
            at_ = std::min(at_ + (text_.substr(at_).starts_with("\r\n") ? 2 : 1), text_.size());
        }
        name += name.empty() || part.empty() ? "" : " ";
        name += part;
    }
    return name;
}

double LineScanner::number(std::string_view what) {
    const std::string_view text = required_word(what);
    std::optional<double> value = parse_plain_real(text);
    value = value ? value : parse_real(text);
    if (!value || !std::isfinite(*value)) {
        fail(FailureKind::bad_value, "{} {} {}", what, in_quotes(text),
             value ? "is not finite" : why_not_a_number(text));
    }
    return *value;
}

Point LineScanner::point(std::string_view what) {
    return {number(what), number(what), number(what)};
}

std::int32_t LineScanner::to_integer(std::string_view text, std::string_view what) const {
    if (const std::optional<std::int32_t> plain = plain_integer(text)) {
        return *plain;
    }
    const std::optional<ParsedInteger> value = parse_integer(text);
    if (!value) {
        fail(FailureKind::bad_value, "{} {} {}", what, in_quotes(text),
             parse_real(text) ? "is not a whole number" : why_not_a_number(text));
    }
    return value->value;
}

std::uint32_t LineScanner::index(std::string_view what, std::size_t limit) {
    const std::string_view text = required_word(what);
    const auto value = static_cast<std::uint32_t>(to_integer(text, what));
    if (value >= limit) {
        fail(FailureKind::bad_value, "{} {} names nothing: there are {}, counted from 0", what, shorten(text), limit);
    }
    return value;
}

std::size_t LineScanner::count(std::string_view what) {
    const std::int32_t value = integer(what);
    if (value < 0 || static_cast<std::size_t>(value) > max_mesh_elements) {
        fail(value < 0 ? FailureKind::bad_value : FailureKind::limit, "{} must be from 0 to {}", what,
             max_mesh_elements);
    }
    if (!peek().empty()) {
        fail(FailureKind::syntax, "{} should stand alone on its line; is the count before it too small?", what);
    }
    return static_cast<std::size_t>(value);
}

bool LineScanner::take_label(std::string_view label) {
    const std::string_view found = peek();
    const bool matches = found.size() > label.size() && found[label.size()] == ':' &&
                         equal_ignoring_case(found.substr(0, label.size()), label);
    at_ += matches ? label.size() + 1 : 0;
    return matches;
}

bool LineScanner::next_is_number() {
    const std::string_view found = peek();
    return !found.empty() && (is_digit(found[0]) || found[0] == '-' || found[0] == '+' || found[0] == '.');
}

void LineScanner::require_end() {
    if (const std::string_view extra = word(); !extra.empty()) {
        fail(FailureKind::syntax, "{} stands after the end of the statement", in_quotes(extra));
    }
}

} // namespace navcheck
