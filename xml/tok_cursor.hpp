#pragma once

#include "base/bytes.hpp"
#include "base/refusal.hpp"
#include "base/source_reader.hpp"
#include "xml/tok_format.hpp"

namespace navcheck {

/// Takes the values of a tokenised file one after another, and refuses to pass its end.
class TokCursor {
public:
    explicit TokCursor(const Source& source) : reader_(source), size_(source.size()) {}

    [[nodiscard]] std::uint64_t offset() const { return offset_; }
    [[nodiscard]] std::uint64_t left() const { return size_ - offset_; }
    /// Some of the bytes from here on, a few thousand at least unless the file ends. They last until the next call.
    std::string_view ahead() { return reader_.from(offset_, least_ahead); }
    void skip(std::size_t count) { offset_ += count; }

    std::uint8_t take_byte() { return static_cast<std::uint8_t>(take(1)[0]); }

    std::int64_t take_number(TokType type) {
        const std::string_view bytes = take(size_of(type));
        return is_signed(type) ? signed_little_endian(bytes, bytes.size())
                               : static_cast<std::int64_t>(little_endian(bytes, bytes.size()));
    }

    std::string take_text() {
        std::string text;
        for (bool ended = false; !ended;) {
            const std::string_view bytes = ahead();
            const std::size_t end = bytes.find('\0');
            ended = end != std::string_view::npos;
            text += bytes.substr(0, end);
            skip(std::min(end, bytes.size()));
            if (left() == 0) {
                refuse_truncated();
            }
        }
        skip(1);
        return text;
    }

    std::string bytes_from(std::uint64_t start) { return reader_.all_from(start); }

    void require_unchanged() const { reader_.require_unchanged(); }

private:
    static constexpr std::size_t least_ahead = 4096;

    [[noreturn]] void refuse_truncated() const {
        refuse_at(size_, FailureKind::syntax, "the file ends before its elements are closed; it is truncated");
    }

    std::string_view take(std::size_t count) {
        if (count > left()) {
            refuse_truncated();
        }
        const std::string_view bytes = ahead().substr(0, count);
        skip(count);
        return bytes;
    }

    SourceReader reader_;
    std::uint64_t size_;
    std::uint64_t offset_ = 0;
};

} // namespace navcheck
