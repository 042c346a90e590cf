#include "invariants.hpp"

#include "base/refusal.hpp"
#include "formats/omesh/oshape.hpp"

#include <algorithm>

namespace {

/// A short text can ask for millions of faces, which is within the limits and only wastes the fuzzer's time.
bool has_large_count(std::string_view text) {
    const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
    return std::ranges::search_n(text, 3, true, {}, is_digit).begin() != text.end() ||
           std::ranges::adjacent_find(text, [&](char a, char b) { return is_digit(a) && (b == 'e' || b == 'E'); }) !=
               text.end();
}

} // namespace

// The bytes are tried as a shape file too, since an .omesh from memory has no folder to find one in.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace navcheck;
    const std::string_view text{reinterpret_cast<const char*>(data), size};
    if (size < 400 && !has_large_count(text)) {
        fuzz::check_import(fuzz::source_of(data, size), Format::omesh);
    }
    const auto regions = guarded([&] { return read_oshape(text); });
    if (!regions) {
        fuzz::check_failure(regions.failure());
        return 0;
    }
    for (const Region2D& region : *regions) {
        const std::vector<Point>& ring = region.holes.empty() ? region.outline : region.bridged;
        fuzz::require(triangulate(ring).size() == ring.size() - 2,
                      "a polygon gives two triangles fewer than its corners");
    }
    return 0;
}
