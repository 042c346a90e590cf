#include "tools/navcheck/output.hpp"

#include "io/src/platform.hpp"
#include "tools/navcheck/settings.hpp"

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

} // namespace navcheck::tool
