#pragma once

#include <navcheck/geometry.hpp>
#include <navcheck/ids.hpp>

#include <concepts>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

namespace navcheck {

/// A length in mesh units, as an argument of a message.
struct Length {
    double value = 0;
};

/// An area in square mesh units, as an argument of a message.
struct Area {
    double value = 0;
};

/// A position in the file's own numbers and axes, as an argument of a message.
struct SourcePoint {
    Point at;
    /// The file has two dimensions, and z is 0.
    bool is_flat = false;
};

/// A sentence for the user. As a string it is spelt in mesh units. It also keeps the positions, lengths, areas and
/// elements that it names as typed values, so that a report can spell those in other units. A plain string converts to
/// a message that has none. Build one with `+`, as in `"the door at " + Message{point} + " is shut"`.
class Message : public std::string {
public:
    /// A Point is in mesh units.
    using Value =
        std::variant<Point, SourcePoint, Length, Area, VertexId, FaceId, HalfEdgeId, PolygonId, PolygonEdgeId>;

    struct Argument {
        Value value;
        /// Where its spelling stands in the string, in bytes. Changing the string by other means than `+=` does not
        /// move these.
        std::size_t first = 0;
        std::size_t size = 0;
    };

    Message() = default;
    Message(std::string text) : std::string(std::move(text)) {}
    Message(const char* text) : std::string(text) {}
    /// `arguments` lie within the text, in order, and do not overlap.
    Message(std::string text, std::vector<Argument> arguments)
        : std::string(std::move(text)), arguments_(std::move(arguments)) {}
    /// One value, with its usual spelling: "(1, 2.5, 0)", "12.25", "face 3" or "edge 0 of face 3".
    explicit Message(const Value& value);

    /// In the order in which they stand in the string.
    [[nodiscard]] std::span<const Argument> arguments() const { return arguments_; }

    /// Appends the text, and keeps the arguments of both.
    Message& operator+=(const Message& other);

private:
    std::vector<Argument> arguments_;
};

/// Joins a message with another, or with plain text on either side, and keeps the arguments.
template <std::convertible_to<Message> First, std::convertible_to<Message> Second>
    requires std::same_as<std::remove_cvref_t<First>, Message> || std::same_as<std::remove_cvref_t<Second>, Message>
Message operator+(First&& first, Second&& second) {
    Message joined = std::forward<First>(first);
    joined += std::forward<Second>(second);
    return joined;
}

} // namespace navcheck
