#include "formats/gltf/container.hpp"
#include "base/bytes.hpp"
#include "base/refusal.hpp"

namespace navcheck {

GltfParts split_gltf(std::string_view content) {
    constexpr std::size_t header_size = 12;
    constexpr std::size_t chunk_header_size = 8;
    if (!is_glb(content)) {
        return {content};
    }
    const auto require_bytes = [&](std::uint64_t end) {
        if (end > content.size()) {
            refuse_at(content.size(), FailureKind::syntax, "the GLB needs {} bytes, and has {}; it is truncated", end,
                      content.size());
        }
    };
    require_bytes(header_size);
    if (const std::uint64_t version = ByteView{content}.u32(4); version != 2) {
        refuse_at(4, FailureKind::unsupported, "this is GLB version {}; export it as glTF 2.0", version);
    }
    require_bytes(ByteView{content}.u32(8));
    content = content.substr(0, ByteView{content}.u32(8));
    GltfParts parts;
    for (std::size_t at = header_size; at < content.size();) {
        require_bytes(at + chunk_header_size);
        const std::uint64_t size = ByteView{content}.u32(at);
        const std::string_view kind = content.substr(at + 4, 4);
        at += chunk_header_size;
        require_bytes(at + size);
        const std::string_view chunk = content.substr(at, static_cast<std::size_t>(size));
        if (kind == "JSON" && parts.json_offset == 0) {
            parts.json = chunk.substr(0, chunk.find_last_not_of('\0') + 1);
            parts.json_offset = at;
        } else if (kind.starts_with("BIN") && !parts.binary) {
            parts.binary = chunk;
        }
        at += size;
    }
    if (parts.json_offset == 0) {
        refuse_at(header_size, FailureKind::structure, "the GLB has no JSON chunk");
    }
    return parts;
}

} // namespace navcheck
