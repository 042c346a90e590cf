#pragma once

#include "io/file_identity.hpp"
#include "settings.hpp"

#include <fmt/format.h>

#include <cstdio>
#include <string>

namespace navcheck::tool {

/// Whoever was reading the output has gone, as `head` does. There is nobody to tell.
struct OutputClosed {};

/// The file behind an output's path, where `-` is standard output.
inline FileIdentity output_identity(const std::filesystem::path& path) {
    return path == "-" ? FileIdentity{1} : FileIdentity{path};
}

/// True when a mesh or picture goes there, under any name, so that the report must not.
inline bool output_takes_standard_output(const Settings& settings) {
    return settings.output && output_identity(*settings.output).descriptor() == 1;
}

/// Text on its way to a stream or, without one, gathered in memory. A failed write ends the run.
class Output {
public:
    Output() = default;
    explicit Output(std::FILE* stream) : stream_(stream) {}

    void write(std::string_view text) {
        buffer_ += text;
        spill();
    }
    template <class... Args>
    void print(fmt::format_string<Args...> format, Args&&... args) {
        buffer_ += fmt::format(format, std::forward<Args>(args)...);
        spill();
    }
    void flush();

    [[nodiscard]] bool is_terminal() const;
    [[nodiscard]] const std::string& gathered() const { return buffer_; }

private:
    void spill() {
        if (buffer_.size() > std::size_t{1} << 16U) {
            flush();
        }
    }

    std::FILE* stream_ = nullptr;
    std::string buffer_;
};

/// Writes a file, or standard output for `-`, or else refuses.
void write_whole(const std::filesystem::path& path, std::string_view bytes);

} // namespace navcheck::tool
