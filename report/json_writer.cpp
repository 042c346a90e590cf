#include "report/json_writer.hpp"
#include "base/say.hpp"
#include "base/utf8.hpp"

#include <cmath>

namespace navcheck {

void JsonWriter::separate() {
    if (needs_comma_) {
        out_.write(", ");
    }
    needs_comma_ = true;
}

JsonWriter& JsonWriter::open(std::string_view bracket) {
    separate();
    out_.write(bracket);
    needs_comma_ = false;
    return *this;
}

JsonWriter& JsonWriter::close(std::string_view bracket) {
    out_.write(bracket);
    needs_comma_ = true;
    return *this;
}

JsonWriter& JsonWriter::new_line() {
    out_.write(needs_comma_ ? ",\n" : "\n");
    needs_comma_ = false;
    return *this;
}

JsonWriter& JsonWriter::key(std::string_view name) {
    value(name);
    out_.write(": ");
    needs_comma_ = false;
    return *this;
}

JsonWriter& JsonWriter::value(std::string_view text) {
    separate();
    out_.write(json_quoted(text));
    return *this;
}

JsonWriter& JsonWriter::value(double number) {
    if (!std::isfinite(number)) {
        return null();
    }
    separate();
    // Four decimals are finer than any mesh, and spare readers the binary tail of a float.
    out_.print("{}", std::abs(number) < 1e11 ? std::round(number * 1e4) / 1e4 + 0.0 : number);
    return *this;
}

JsonWriter& JsonWriter::every_digit(double number) {
    if (!std::isfinite(number)) {
        return null();
    }
    separate();
    out_.write(float_text(number));
    return *this;
}

JsonWriter& JsonWriter::value(const Point& point) {
    return open_array().value(point.x).value(point.y).value(point.z).close_array();
}

JsonWriter& JsonWriter::boolean(bool truth) {
    separate();
    out_.write(truth ? "true" : "false");
    return *this;
}

JsonWriter& JsonWriter::null() {
    separate();
    out_.write("null");
    return *this;
}

} // namespace navcheck
