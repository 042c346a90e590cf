#pragma once

#include <navcheck/source.hpp>

#include "io/platform.hpp"

#include <string>
#include <string_view>

namespace navcheck {

/// A sliding window on a Source. It refuses when the file is not the one that the source measured.
class SourceReader {
public:
    explicit SourceReader(const Source& source);

    /// The bytes from `offset` on: at least `wanted` of them unless the source ends, and often more.
    /// They last until the next call.
    std::string_view from(std::uint64_t offset, std::size_t wanted);
    /// Copies bytes that the source has.
    void read(std::uint64_t offset, std::span<char> into);
    /// A copy of everything from `offset` on.
    std::string all_from(std::uint64_t offset);
    std::string all() { return all_from(0); }
    void require_unchanged() const;

private:
    void read_into(std::string& buffer, std::uint64_t offset, std::uint64_t count);

    Source source_;
    FileHandle file_;
    std::string window_;
    std::uint64_t window_offset_ = 0;
};

/// The first bytes of a source, enough to tell its format.
std::string head_of(const Source& source);

} // namespace navcheck
