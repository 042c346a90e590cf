#include <navcheck/save.hpp>

#include <navcheck/write_file.hpp>

#include "io/platform.hpp"
#include "navmesh/format_facts.hpp"
#include "navmesh/refusal.hpp"

namespace navcheck {

Result<Encoded> save_file(const Document& document, const std::filesystem::path& path) {
    const std::optional<Format> format = format_to_write(path);
    if (!format) {
        return Failure{FailureKind::unsupported, fmt::format("the extension of {} names no format", path_text(path))};
    }
    Result<Encoded> encoded = encode(document, *format);
    if (const std::optional<Failure> failure = encoded ? write_file(path, encoded->bytes) : std::nullopt) {
        return *failure;
    }
    return encoded;
}

} // namespace navcheck
