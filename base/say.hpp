#pragma once

#include <navcheck/result.hpp>

#include <fmt/format.h>

#include <type_traits>
#include <vector>

namespace navcheck {

namespace detail {

/// A message that fmt is writing.
struct MessageDraft {
    fmt::memory_buffer text;
    std::vector<Message::Argument> arguments;
};

/// A typed argument, which notes in the draft where fmt puts it.
struct Splice {
    Message piece;
    MessageDraft* draft;
};

template <class T, class... Types>
inline constexpr bool is_any_of = (std::is_same_v<T, Types> || ...);

template <class T>
inline constexpr bool is_typed_argument =
    is_any_of<T, Message, Point, Vertex, SourcePoint, Length, Area, VertexId, FaceId, HalfEdgeId>;

template <class T>
using Spliced = std::conditional_t<is_typed_argument<T>, Splice, const T&>;

template <class T>
Spliced<T> spliced(const T& argument, MessageDraft& draft) {
    if constexpr (std::is_same_v<T, Vertex>) {
        return {Message{to_point(argument)}, &draft};
    } else if constexpr (is_typed_argument<T>) {
        return {Message(argument), &draft};
    } else {
        return argument;
    }
}

Message finish_message(MessageDraft& draft, fmt::string_view format, fmt::format_args arguments);

} // namespace detail

/// A format string for `say`, which is checked when it is compiled.
template <class... Args>
using Wording = fmt::format_string<detail::Spliced<Args>...>;

/// As fmt::format, but positions, lengths, areas, ids and other messages stay typed arguments of the result. An id
/// brings its noun, so `say("{} is flat", face)` gives "face 3 is flat".
template <class... Args>
Message say(Wording<Args...> format, const Args&... args) {
    detail::MessageDraft draft;
    const auto write = [&](const auto&... all) {
        return detail::finish_message(draft, format, fmt::make_format_args(all...));
    };
    return write(detail::spliced(args, draft)...);
}

/// With every digit that a float has, and no more.
std::string float_text(double value);
/// "(x, y, z)", each with at most two decimals.
std::string point_text(const Point& point);

} // namespace navcheck

template <>
struct fmt::formatter<navcheck::detail::Splice> {
    static constexpr auto parse(format_parse_context& context) { return context.begin(); }
    static format_context::iterator format(const navcheck::detail::Splice& splice, format_context& context);
};
