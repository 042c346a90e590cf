#pragma once

#include "base/source_reader.hpp"
#include "xml/document_builder.hpp"

namespace navcheck {

/// Goes through XML in small windows, and reads runs of plain vertices and faces.
class RecordStream {
public:
    static constexpr std::uint64_t nowhere = UINT64_MAX;

    explicit RecordStream(const Source& source, std::uint64_t offset = 0);

    [[nodiscard]] std::uint64_t offset() const { return offset_; }
    /// Only forwards, and at most to the end.
    void move_to(std::uint64_t offset) { offset_ = offset; }
    /// The text from `offset()` on, with NULs after it: a record's length at least, unless the file ends.
    std::string_view window();
    /// Adds records until there is something else, or one starts just at `stop`. Returns true for that.
    bool read_run(RecordKind kind, DocumentBuilder& builder, std::uint64_t stop = nowhere);
    void require_unchanged() const { reader_.require_unchanged(); }

private:
    std::uint64_t size_;
    SourceReader reader_;
    std::vector<char> buffer_;
    std::uint64_t window_start_;
    std::uint64_t window_end_;
    std::uint64_t offset_;
};

} // namespace navcheck
