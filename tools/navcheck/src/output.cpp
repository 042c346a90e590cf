#include "output.hpp"

#include <navcheck/write_file.hpp>

#include <cerrno>

namespace navcheck::tool {

void Output::flush() {
    if (stream_ == nullptr || buffer_.empty()) {
        return;
    }
    if (std::fwrite(buffer_.data(), 1, buffer_.size(), stream_) != buffer_.size() || std::fflush(stream_) != 0) {
        if (errno == EPIPE) {
            throw OutputClosed{};
        }
        usage_error("cannot write the output: {}", last_error_text());
    }
    buffer_.clear();
}

bool Output::is_terminal() const {
    return stream_ != nullptr && navcheck::is_terminal(stream_);
}

void write_whole(const std::filesystem::path& path, std::string_view bytes) {
    if (path == "-") {
        Output out{stdout};
        out.write(bytes);
        out.flush();
    } else if (const std::optional<Failure> failure = write_file(path, bytes)) {
        throw Refusal{*failure};
    }
}

} // namespace navcheck::tool
