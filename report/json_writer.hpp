#pragma once

#include "report/output.hpp"

#include <navcheck/geometry.hpp>

#include <concepts>

namespace navcheck {

/// Writes JSON as it goes, so that a million findings need no tree. Strings are safe inside an HTML script too.
class JsonWriter {
public:
    explicit JsonWriter(Output& out) : out_(out) {}

    JsonWriter& open_object() { return open("{"); }
    JsonWriter& close_object() { return close("}"); }
    JsonWriter& open_array() { return open("["); }
    JsonWriter& close_array() { return close("]"); }
    JsonWriter& key(std::string_view name);
    /// Starts the next value on a line of its own.
    JsonWriter& new_line();

    JsonWriter& value(std::string_view text);
    JsonWriter& value(const Point& point);
    JsonWriter& value(double number);
    template <std::integral Whole>
    JsonWriter& value(Whole number) {
        separate();
        out_.print("{}", number);
        return *this;
    }
    /// As finely as a float holds it, where `value` keeps four decimals.
    JsonWriter& every_digit(double number);
    JsonWriter& boolean(bool truth);
    JsonWriter& null();

    template <class T>
    JsonWriter& field(std::string_view name, const T& content) {
        return key(name).value(content);
    }
    template <class Range>
    JsonWriter& array_field(std::string_view name, const Range& items) {
        key(name).open_array();
        for (const auto& item : items) {
            value(item);
        }
        return close_array();
    }

private:
    JsonWriter& open(std::string_view bracket);
    JsonWriter& close(std::string_view bracket);
    void separate();

    Output& out_;
    bool needs_comma_ = false;
};

} // namespace navcheck
