#pragma once

#include <fmt/format.h>

#include <functional>
#include <string>

namespace navcheck {

/// Text on its way to a sink or, without one, gathered in memory.
class Output {
public:
    Output() = default;
    explicit Output(std::function<void(std::string_view)> sink) : sink_(std::move(sink)) {}

    void write(std::string_view text) {
        buffer_ += text;
        if (buffer_.size() > std::size_t{1} << 16U) {
            flush();
        }
    }
    template <class... Args>
    void print(fmt::format_string<Args...> format, Args&&... args) {
        write(fmt::format(format, std::forward<Args>(args)...));
    }
    void flush() {
        if (sink_ && !buffer_.empty()) {
            sink_(buffer_);
            buffer_.clear();
        }
    }

    [[nodiscard]] const std::string& gathered() const { return buffer_; }

private:
    std::function<void(std::string_view)> sink_;
    std::string buffer_;
};

} // namespace navcheck
