#include "formats/projects.hpp"
#include "base/refusal.hpp"

#include <algorithm>

namespace navcheck {

std::filesystem::path real_folder_of(const Source& source) {
    std::error_code error;
    return source.has_folder() ? canonical(absolute(source.path(), error).parent_path(), error)
                               : std::filesystem::path{};
}

bool lies_in(const std::filesystem::path& root, const std::filesystem::path& path) {
    std::error_code error;
    const std::filesystem::path real = weakly_canonical(path, error);
    return !error && std::ranges::mismatch(root, real).in1 == root.end();
}

void refuse_naming(std::string_view name, const Failure& failure) {
    const Place& place = failure.place;
    refuse(failure.kind, "{}{}: {}", name,
           place.line != 0 ? fmt::format(":{}", place.line)
           : place.offset  ? fmt::format(", byte {}", *place.offset)
                           : "",
           failure.message);
}

} // namespace navcheck
