#pragma once

#include "base/platform.hpp"

#include <navcheck/result.hpp>
#include <navcheck/source.hpp>

#include <string>
#include <string_view>
#include <vector>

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
    Source source_;
    FileHandle file_;
    std::string window_;
    std::uint64_t window_offset_ = 0;
};

/// The first bytes of a source, enough to tell its format.
std::string head_of(const Source& source);

/// Adds line, column and excerpt to each place that has an offset, in one pass over UTF-8 text.
/// If the file has changed or gone since it was read, places keep only their offsets.
void find_lines(const Source& text, std::vector<Place*> places);

} // namespace navcheck
