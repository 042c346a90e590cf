#include "formats/obj/obj_plain_line.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"

#include <cmath>

namespace navcheck {
namespace {

/// Appends them to a number, and returns how many there were.
std::size_t take_obj_digits(const char*& at, const char* end, std::uint64_t& number) {
    const char* const first = at;
    for (; at != end && is_digit(*at); ++at) {
        number = 10 * number + static_cast<std::uint64_t>(*at - '0');
    }
    return static_cast<std::size_t>(at - first);
}

// Each of the rest returns where it stopped, or null.

/// With at most 15 digits and no exponent, both sides of the division are exact, and so it rounds as a full parser
/// would (Clinger, "How to read floating point numbers accurately", 1990).
const char* take_obj_coordinate(const char* const first, const char* end, double& value) {
    static constexpr std::array powers{1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                       1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    const bool is_negative = first != end && *first == '-';
    const char* at = first + (is_negative ? 1 : 0);
    std::uint64_t digits = 0;
    const std::size_t whole = take_obj_digits(at, end, digits);
    const std::size_t fraction = at != end && *at == '.' ? take_obj_digits(++at, end, digits) : 0;
    if (whole == 0 || whole + fraction >= powers.size() || at == end || !is_blank(*at)) {
        return take_plain_real({first, end}, value);
    }
    value =
        static_cast<double>(static_cast<std::int64_t>(digits)) / (is_negative ? -powers[fraction] : powers[fraction]);
    return at;
}

const char* take_obj_position(const char* at, const char* end, Point& position) {
    for (double* const coordinate : {&position.x, &position.y, &position.z}) {
        at = at != end && *at == ' ' ? take_obj_coordinate(at + 1, end, *coordinate) : nullptr;
        if (at == nullptr || !std::isfinite(*coordinate)) {
            return nullptr;
        }
    }
    return at;
}

const char* take_obj_corners(const char* at, const char* end, PlainObjLine& line) {
    constexpr std::size_t most_digits = 9;
    for (line.corner_count = 0; at != end && *at == ' '; ++line.corner_count) {
        std::uint64_t index = 0;
        if (take_obj_digits(++at, end, index) > most_digits || index == 0 || line.corner_count == line.corners.size()) {
            return nullptr;
        }
        line.corners[line.corner_count] = static_cast<std::uint32_t>(index);
        for (int slashes = 0; slashes < 2 && at != end && *at == '/'; ++slashes) {
            take_obj_digits(++at, end, index);
        }
    }
    return line.corner_count >= 3 ? at : nullptr;
}

const char* take_obj_shading(const char* at, const char* end) {
    while (at != end && (is_digit(*at) || *at == ' ' || *at == '.' || *at == '-')) {
        ++at;
    }
    return at;
}

} // namespace

PlainObjLine::Kind PlainObjLine::read(std::string_view text) {
    const char* const end = text.data() + text.size();
    const char* stop = nullptr;
    Kind kind = Kind::shading;
    // Not starts_with(), which becomes a call for each line.
    const std::array start = text.size() < 3 ? std::array<char, 3>{} : std::array{text[0], text[1], text[2]};
    if (start[0] == 'f' && start[1] == ' ') {
        kind = Kind::face;
        stop = take_obj_corners(text.data() + 1, end, *this);
    } else if (start[0] == 'v' && start[1] == ' ') {
        kind = Kind::vertex;
        stop = take_obj_position(text.data() + 1, end, position);
    } else if (start[0] == 'v' && (start[1] == 't' || start[1] == 'n') && start[2] == ' ') {
        stop = take_obj_shading(text.data() + 2, end);
    }
    if (stop == nullptr || stop == end || (*stop != '\n' && *stop != '\r')) {
        return Kind::other;
    }
    length = static_cast<std::size_t>(stop - text.data());
    return kind;
}

} // namespace navcheck
