#pragma once

#include "base/say.hpp"

#include <navcheck/result.hpp>

#include <fmt/format.h>

#include <new>
#include <stdexcept>
#include <type_traits>

namespace navcheck {

/// Carries a Failure from deep in a reader or writer to its entry point. It never leaves the library.
struct Refusal {
    Failure failure;
};

template <class... Args>
[[noreturn]] void refuse_at(std::optional<std::uint64_t> offset, FailureKind kind, Wording<Args...> format,
                            const Args&... args) {
    throw Refusal{{kind, say(format, args...), {.offset = offset}}};
}

template <class... Args>
[[noreturn]] void refuse(FailureKind kind, Wording<Args...> format, const Args&... args) {
    refuse_at(std::nullopt, kind, format, args...);
}

inline Failure out_of_memory() {
    return {FailureKind::limit, "out of memory"};
}

/// Runs `work` and turns a refusal, or a lack of memory, into a value.
template <class Work>
Result<std::invoke_result_t<Work>> guarded(Work&& work) {
    try {
        return std::forward<Work>(work)();
    } catch (Refusal& refusal) {
        return std::move(refusal.failure);
    } catch (const std::bad_alloc&) {
        return out_of_memory();
    } catch (const std::length_error&) {
        return out_of_memory();
    }
}

/// The inverse of `guarded`, for calling one entry point from another.
template <class T>
T value_or_refuse(Result<T> result) {
    if (!result) {
        throw Refusal{result.failure()};
    }
    return *std::move(result);
}

} // namespace navcheck
