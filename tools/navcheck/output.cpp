#include "tools/navcheck/output.hpp"
#include "base/write_file.hpp"

#include <cerrno>

namespace navcheck::tool {

void write_stream(std::FILE* stream, std::string_view text) {
    if (!write_bytes(stream, text)) {
        if (errno == EPIPE) {
            throw OutputClosed{};
        }
        usage_error("cannot write the output: {}", last_error_text());
    }
}

void write_whole(const std::filesystem::path& path, std::string_view bytes) {
    if (path == "-") {
        write_stream(stdout, bytes);
    } else if (const std::optional<Failure> failure = write_file(path, bytes)) {
        throw Refusal{*failure};
    }
}

} // namespace navcheck::tool
