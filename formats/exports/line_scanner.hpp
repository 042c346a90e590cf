#pragma once

#include "base/refusal.hpp"

#include <string_view>

namespace navcheck {

/// Reads the words and numbers of a line-based format, and refuses what is not the kind asked for.
class LineScanner {
public:
    /// With `continues`, a backslash at the end of a line joins it to the next.
    LineScanner(std::string_view text, std::string_view comment, bool continues = false);

    /// Moves to the next line that has a word. False at the end of the text.
    bool next_line();
    /// The same where the text may not end. `what` is what should have come.
    void require_line(std::string_view what);
    [[nodiscard]] std::uint64_t line_offset() const { return line_; }

    /// For a reader's own quick way through plain lines: the text from here on, and a move to the end of a line in it.
    [[nodiscard]] std::string_view unread() const { return text_.substr(at_); }
    void skip_to(std::size_t unread_size) { at_ = text_.size() - unread_size; }

    /// The next word of this line, or empty.
    std::string_view peek();
    std::string_view word();
    /// A word, or text in double quotes.
    std::string_view name(std::string_view what);
    /// All that is left of the line and of those that continue it, as one name.
    std::string rest();

    /// A finite number.
    double number(std::string_view what);
    Point point(std::string_view what);
    std::int32_t integer(std::string_view what) { return to_integer(required_word(what), what); }
    /// Converts part of the last word.
    [[nodiscard]] std::int32_t to_integer(std::string_view text, std::string_view what) const;
    /// An integer from 0 up to, but not including, `limit`.
    std::uint32_t index(std::string_view what, std::size_t limit);
    std::size_t count(std::string_view what);
    /// Takes `LABEL:`, in either case, with or without a blank after it.
    bool take_label(std::string_view label);
    bool next_is_number();
    void require_end();

    /// Refuses at the last word.
    template <class... Args>
    [[noreturn]] void fail(FailureKind kind, Wording<Args...> format, const Args&... args) const {
        refuse_at(word_, kind, format, args...);
    }

private:
    void skip_blanks();
    [[nodiscard]] std::size_t line_end() const;
    std::string_view required_word(std::string_view what);

    std::string_view text_;
    std::string_view comment_;
    bool continues_;
    bool started_ = false;
    std::size_t at_ = 0;
    std::size_t line_ = 0;
    std::size_t word_ = 0;
};

} // namespace navcheck
