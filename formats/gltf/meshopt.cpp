#include "formats/gltf/compression.hpp"

#if defined(NAVCHECK_WITH_MESHOPT)
#include <meshoptimizer.h>
#endif

namespace navcheck {

#if defined(NAVCHECK_WITH_MESHOPT)

std::string unpack_meshopt(const JsonNode& view, std::string_view packed) {
    const JsonNode how = view["extensions"]["EXT_meshopt_compression"];
    const std::string_view mode = how["mode"].text();
    const std::string_view filter = how["filter"] ? how["filter"].text() : "NONE";
    const std::uint64_t count = how["count"].whole();
    const std::uint64_t stride = how["byteStride"].whole();
    // The library asserts these, and does not test them.
    const bool is_index = mode == "INDICES" || (mode == "TRIANGLES" && count % 3 == 0);
    const bool suits_filter = filter == "NONE" || filter == "EXPONENTIAL" || (filter == "QUATERNION" && stride == 8) ||
                              (filter == "OCTAHEDRAL" && stride <= 8);
    if (is_index ? filter != "NONE" || (stride != 2 && stride != 4)
                 : mode != "ATTRIBUTES" || stride == 0 || stride % 4 != 0 || stride > 256 || !suits_filter) {
        how.fail(FailureKind::bad_value, "has a mode, filter, count and stride that do not go together");
    }
    // No mode packs by more than 64 to 1.
    const std::uint64_t most = std::min<std::uint64_t>(std::uint64_t{packed.size()} * 64, SIZE_MAX);
    if (count > most || count * stride != view["byteLength"].whole() || count * stride > most) {
        how.fail(FailureKind::structure, fmt::format("cannot unpack {} bytes to {} elements of {}, in a view of {}",
                                                     packed.size(), count, stride, view["byteLength"].whole()));
    }
    const auto elements = static_cast<std::size_t>(count);
    const auto size = static_cast<std::size_t>(stride);
    std::string bytes(elements * size, '\0');
    using Decode = int (*)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t);
    const Decode decode = !is_index           ? meshopt_decodeVertexBuffer
                          : mode == "INDICES" ? Decode{meshopt_decodeIndexSequence}
                                              : Decode{meshopt_decodeIndexBuffer};
    if (decode(bytes.data(), elements, size, reinterpret_cast<const unsigned char*>(packed.data()), packed.size()) !=
        0) {
        how.fail(FailureKind::syntax, "is damaged, and does not unpack");
    }
    if (filter != "NONE") {
        const auto undo = filter == "EXPONENTIAL"  ? meshopt_decodeFilterExp
                          : filter == "QUATERNION" ? meshopt_decodeFilterQuat
                                                   : meshopt_decodeFilterOct;
        undo(bytes.data(), elements, size);
    }
    return bytes;
}

#else

std::string unpack_meshopt(const JsonNode& view, std::string_view /*packed*/) {
    view.fail(FailureKind::unsupported,
              "has EXT_meshopt_compression, and this navcheck was built without meshoptimizer");
}

#endif

} // namespace navcheck
