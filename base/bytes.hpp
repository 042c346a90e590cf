#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <functional>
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

/// Numbers in either byte order, at offsets that the caller has checked.
struct ByteView {
    std::string_view bytes;
    bool is_big_endian = false;

    [[nodiscard]] std::uint8_t u8(std::size_t at) const { return static_cast<std::uint8_t>(bytes[at]); }
    [[nodiscard]] std::uint16_t u16(std::size_t at) const {
        const auto value = load_little_endian<std::uint16_t>(&bytes[at]);
        return is_big_endian ? static_cast<std::uint16_t>(value << 8U | value >> 8U) : value;
    }
    [[nodiscard]] std::uint32_t u32(std::size_t at) const {
        return is_big_endian ? std::uint32_t{u16(at)} << 16U | u16(at + 2)
                             : load_little_endian<std::uint32_t>(&bytes[at]);
    }
    [[nodiscard]] std::uint64_t u64(std::size_t at) const {
        return std::uint64_t{u32(is_big_endian ? at : at + 4)} << 32U | u32(is_big_endian ? at + 4 : at);
    }
    [[nodiscard]] std::int32_t i32(std::size_t at) const { return static_cast<std::int32_t>(u32(at)); }
    [[nodiscard]] float f32(std::size_t at) const { return std::bit_cast<float>(u32(at)); }
};

/// Takes values from the front of some bytes. `fail` is called if there are too few, and must not return.
class ByteCursor {
public:
    ByteCursor(std::string_view bytes, std::function<void()> fail) : bytes_(bytes), fail_(std::move(fail)) {}

    [[nodiscard]] std::size_t left() const { return bytes_.size(); }
    std::string_view take(std::uint64_t size) {
        if (size > bytes_.size()) {
            fail_();
        }
        const std::string_view taken = bytes_.substr(0, static_cast<std::size_t>(size));
        bytes_.remove_prefix(taken.size());
        return taken;
    }
    /// Little-endian.
    std::uint32_t u32() { return ByteView{take(4)}.u32(0); }

private:
    std::string_view bytes_;
    std::function<void()> fail_;
};

inline void append_little_endian(std::string& bytes, std::uint64_t value, std::size_t size) {
    for (std::size_t index = 0; index < size; ++index) {
        bytes += static_cast<char>(value >> (8 * index));
    }
}

inline void append_number(std::string& bytes, std::uint64_t value, std::size_t size, bool is_big_endian) {
    for (std::size_t index = 0; index < size; ++index) {
        bytes += static_cast<char>(value >> (8 * (is_big_endian ? size - 1 - index : index)));
    }
}

} // namespace navcheck
