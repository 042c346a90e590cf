#pragma once

#include <navcheck/finding.hpp>

#include <string>
#include <utility>
#include <variant>

namespace navcheck {

enum class FailureKind : std::uint8_t { io, syntax, structure, bad_value, unsupported, limit };

/// "io", "syntax", "structure", "bad-value", "unsupported" or "limit".
std::string_view to_string(FailureKind kind);

/// Why a file cannot be read or written.
struct Failure {
    FailureKind kind = FailureKind::io;
    Message message;
    Place place{};
    /// The file is sound, but it is some other kind of document.
    bool not_a_mesh = false;
    bool operator==(const Failure&) const = default;
};

/// A value, or the failure that prevented it. Asking for the one that is not there throws.
template <class T>
class [[nodiscard]] Result {
public:
    Result(T value) : state_(std::move(value)) {}
    Result(Failure failure) : state_(std::move(failure)) {}

    explicit operator bool() const { return state_.index() == 0; }
    T& operator*() & { return std::get<0>(state_); }
    const T& operator*() const& { return std::get<0>(state_); }
    T operator*() && { return std::get<0>(std::move(state_)); }
    T* operator->() { return &std::get<0>(state_); }
    const T* operator->() const { return &std::get<0>(state_); }
    [[nodiscard]] const Failure& failure() const { return std::get<1>(state_); }

private:
    std::variant<T, Failure> state_;
};

} // namespace navcheck
