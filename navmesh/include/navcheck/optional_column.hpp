#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace navcheck {

/// A view of values of which any may be absent. Entries past the end are absent.
template <class T>
struct OptionalSpan {
    std::span<const T> values;
    /// One bit for each value, lowest bit first.
    std::span<const std::uint8_t> present;

    [[nodiscard]] std::optional<T> operator[](std::size_t index) const {
        if (index < values.size() && ((unsigned{present[index / 8]} >> (index % 8)) & 1U) != 0) {
            return values[index];
        }
        return std::nullopt;
    }
};

namespace detail {

/// The storage behind an OptionalSpan. It holds no memory until a value is set.
template <class T>
class OptionalColumn {
public:
    void set(std::size_t index, std::optional<T> value) {
        if (index >= values_.size()) {
            if (!value) {
                return;
            }
            values_.resize(index + 1);
            present_.resize(index / 8 + 1);
        }
        values_[index] = value.value_or(T{});
        const unsigned bit = 1U << (index % 8);
        std::uint8_t& bits = present_[index / 8];
        bits = static_cast<std::uint8_t>(value ? bits | bit : bits & ~bit);
    }

    [[nodiscard]] OptionalSpan<T> view() const { return {values_, present_}; }

private:
    std::vector<T> values_;
    std::vector<std::uint8_t> present_;
};

} // namespace detail
} // namespace navcheck
