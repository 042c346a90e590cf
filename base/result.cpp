#include <navcheck/result.hpp>

namespace navcheck {

Message& Message::operator+=(const Message& other) {
    // They are copied first, since the other may be this very message.
    for (Argument argument : std::vector{other.arguments_}) {
        argument.first += size();
        arguments_.push_back(argument);
    }
    append(other);
    return *this;
}

std::string_view to_string(Severity severity) {
    constexpr std::array<std::string_view, 3> names{"error", "warning", "note"};
    return names[static_cast<std::size_t>(severity)];
}

std::string_view to_string(Cause::Kind kind) {
    constexpr std::array<std::string_view, 5> names{"crack", "radius", "step", "headroom", "slope"};
    return names[static_cast<std::size_t>(kind)];
}

std::string_view to_string(FailureKind kind) {
    constexpr std::array<std::string_view, 6> names{"io", "syntax", "structure", "bad-value", "unsupported", "limit"};
    return names[static_cast<std::size_t>(kind)];
}

} // namespace navcheck
