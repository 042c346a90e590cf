#include "base/bytes.hpp"
#include "formats/godot/godot_file.hpp"

#if defined(NAVCHECK_WITH_ZSTD)
#include <zstd.h>
#endif

namespace navcheck::godot {

std::string unpack(std::string_view packed, [[maybe_unused]] std::uint64_t wanted) {
    constexpr std::size_t header_size = 16;
    if (packed.size() < header_size) {
        refuse_at(0, FailureKind::syntax, "the compressed file ends inside its header");
    }
    if (const std::uint64_t method = ByteView{packed}.u32(4); method != 2) {
        constexpr std::array<std::string_view, 5> methods{"FastLZ, as by Godot 2", "zlib", "", "gzip", "Brotli"};
        refuse_at(4, FailureKind::unsupported,
                  "the file is compressed with {}, and only Zstandard is read; save it again from Godot, or as text",
                  method < methods.size() ? methods[static_cast<std::size_t>(method)] : "an unknown method");
    }
#if defined(NAVCHECK_WITH_ZSTD)
    constexpr std::uint64_t most_bytes = std::uint64_t{1} << 29U;
    const std::uint64_t block_size = ByteView{packed}.u32(8);
    const std::uint64_t total = ByteView{packed}.u32(12);
    if (total > most_bytes || total / 1000 > packed.size()) {
        refuse_at(12, FailureKind::limit,
                  "the file would unpack to {} bytes; the limit is {}, or a thousand times its size", total,
                  most_bytes);
    }
    const std::uint64_t blocks = block_size == 0 ? UINT32_MAX : total / block_size + 1;
    if (header_size + 4 * blocks > packed.size()) {
        refuse_at(8, FailureKind::syntax, "the compressed file ends inside its table of blocks");
    }
    const std::unique_ptr<ZSTD_DCtx, std::size_t (*)(ZSTD_DCtx*)> context{ZSTD_createDCtx(), ZSTD_freeDCtx};
    if (!context) {
        throw std::bad_alloc{};
    }
    const std::uint64_t used_blocks = std::min(blocks, wanted / block_size + 1);
    std::string content(static_cast<std::size_t>(std::min(total, used_blocks * block_size)), '\0');
    auto at = static_cast<std::size_t>(header_size + 4 * blocks);
    for (std::size_t block = 0; block < used_blocks; ++block) {
        const auto size = static_cast<std::size_t>(ByteView{packed}.u32(header_size + 4 * block));
        if (size > packed.size() - at) {
            refuse_at(at, FailureKind::syntax, "the file ends inside block {} of {}", block + 1, blocks);
        }
        const auto first = static_cast<std::size_t>(block * block_size);
        const auto filled = static_cast<std::size_t>(std::min(block_size, total - first));
        if (filled != 0 &&
            ZSTD_decompressDCtx(context.get(), &content[first], filled, packed.data() + at, size) != filled) {
            refuse_at(at, FailureKind::syntax, "block {} of {} is damaged, and does not unpack", block + 1, blocks);
        }
        at += size;
    }
    return content;
#else
    refuse(FailureKind::unsupported,
           "the file is compressed with Zstandard, and this navcheck was built without it; save it as text");
#endif
}

std::string pack_like([[maybe_unused]] std::string_view packed, [[maybe_unused]] std::string_view content) {
#if defined(NAVCHECK_WITH_ZSTD)
    // Godot's own default.
    constexpr int level = 3;
    const std::size_t block_size = ByteView{packed}.u32(8);
    const std::unique_ptr<ZSTD_CCtx, std::size_t (*)(ZSTD_CCtx*)> context{ZSTD_createCCtx(), ZSTD_freeCCtx};
    std::string file{packed.substr(0, 12)};
    append_little_endian(file, content.size(), 4);
    std::string blocks;
    std::string block(ZSTD_compressBound(std::min(block_size, content.size())), '\0');
    // The last block may be empty.
    for (std::size_t first = 0; first <= content.size(); first += block_size) {
        const std::string_view plain = content.substr(first, block_size);
        const std::size_t size =
            context ? ZSTD_compressCCtx(context.get(), block.data(), block.size(), plain.data(), plain.size(), level)
                    : 0;
        if (!context || ZSTD_isError(size) != 0) {
            throw std::bad_alloc{};
        }
        append_little_endian(file, size, 4);
        blocks.append(block, 0, size);
    }
    return file + blocks + "RSCC";
#else
    refuse(FailureKind::unsupported, "this navcheck was built without Zstandard");
#endif
}

} // namespace navcheck::godot
