#pragma once

#include "formats/godot/godot_file.hpp"

#include <map>

namespace navcheck::godot {

/// As a text file spells a number, so that Godot reads back just this float.
std::string exact_text(float number);

/// Reads the values of a text file, which may span lines, into that file.
class TextValues {
public:
    explicit TextValues(File& file) : file_(file), text_(file.content) {}

    /// The next character that is no blank and in no comment, or 0 at the end.
    char peek();
    bool take(char wanted);
    void expect(char wanted);
    /// Refuses at the end of the file.
    void skip_character();
    [[nodiscard]] std::size_t offset() const { return at_; }
    [[nodiscard]] std::string_view since(std::size_t start) const { return text_.substr(start, at_ - start); }

    /// Letters, digits and the signs of a number.
    std::string_view word();
    /// Up to the `=`, which is taken too.
    std::string_view property_name();
    ValueId value();

    /// The numbers of the resources that have been declared so far, by their ids.
    std::map<std::string_view, std::uint32_t> internal_ids;
    std::map<std::string_view, std::uint32_t> external_ids;

private:
    struct Open {
        ValueId value;
        char closer;
    };

    [[noreturn]] void unexpected(std::string_view wanted);
    std::string_view quoted();
    void start_value();
    std::uint32_t take_plain_numbers();
    void start_named(Value value);
    void skip_element_types();
    void open(const Value& value, char closer);

    File& file_;
    std::string_view text_;
    std::size_t at_ = 0;
    std::vector<Open> open_;
};

} // namespace navcheck::godot
