#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

namespace navcheck {

/// The first `size` bytes as an unsigned little-endian number, on a machine of either byte order.
constexpr std::uint64_t little_endian(std::string_view bytes, std::size_t size) {
    std::uint64_t value = 0;
    for (std::size_t index = 0; index < size; ++index) {
        value |= std::uint64_t{static_cast<unsigned char>(bytes[index])} << (8 * index);
    }
    return value;
}

/// The same for a whole type, in one load where the machine allows.
template <class Unsigned>
Unsigned load_little_endian(const char* bytes) {
    if constexpr (std::endian::native == std::endian::little) {
        Unsigned value = 0;
        std::memcpy(&value, bytes, sizeof value);
        return value;
    } else {
        return static_cast<Unsigned>(little_endian({bytes, sizeof(Unsigned)}, sizeof(Unsigned)));
    }
}

/// The first `size` bytes in two's complement, for 1 to 4 bytes.
constexpr std::int64_t signed_little_endian(std::string_view bytes, std::size_t size) {
    const std::uint64_t sign = std::uint64_t{1} << (8 * size - 1);
    return static_cast<std::int64_t>((little_endian(bytes, size) ^ sign) - sign);
}

inline void append_little_endian(std::string& bytes, std::uint64_t value, std::size_t size) {
    for (std::size_t index = 0; index < size; ++index) {
        bytes += static_cast<char>(value >> (8 * index));
    }
}

} // namespace navcheck
