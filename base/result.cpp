#include <navcheck/result.hpp>

namespace navcheck {

std::string_view to_string(Severity severity) {
    constexpr std::array<std::string_view, 3> names{"error", "warning", "note"};
    return names[static_cast<std::size_t>(severity)];
}

std::string_view to_string(FailureKind kind) {
    constexpr std::array<std::string_view, 6> names{"io", "syntax", "structure", "bad-value", "unsupported", "limit"};
    return names[static_cast<std::size_t>(kind)];
}

} // namespace navcheck
