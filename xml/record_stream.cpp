#include "xml/record_stream.hpp"
#include "xml/plain_record.hpp"

#include <algorithm>

namespace navcheck {
namespace {

constexpr std::uint64_t stream_window_size = std::uint64_t{1} << 16U;
/// A longer record is left to pugixml.
constexpr std::size_t longest_streamed_record = 2048;

} // namespace

RecordStream::RecordStream(const Source& source, std::uint64_t offset)
    : size_(source.size()), reader_(source),
      buffer_(static_cast<std::size_t>(std::min(stream_window_size, size_)) + plain_record_padding),
      window_start_(offset), window_end_(offset), offset_(offset) {}

std::string_view RecordStream::window() {
    if (offset_ + longest_streamed_record > window_end_ && window_end_ < size_) {
        const auto count = static_cast<std::size_t>(std::min(stream_window_size, size_ - offset_));
        reader_.read(offset_, std::span{buffer_}.first(count));
        std::ranges::fill(std::span{buffer_}.subspan(count, plain_record_padding), '\0');
        window_start_ = offset_;
        window_end_ = offset_ + count;
    }
    return {buffer_.data() + (offset_ - window_start_), static_cast<std::size_t>(window_end_ - offset_)};
}

bool RecordStream::read_run(RecordKind kind, DocumentBuilder& builder, std::uint64_t stop) {
    const std::uint64_t run_start = offset_;
    Record record;
    for (std::size_t count = 1;; ++count) {
        const char* const text = window().data();
        const char* start = nullptr;
        const char* const end = scan_plain_record(text, kind, record, start);
        const std::uint64_t record_offset = offset_ + static_cast<std::uint64_t>(start - text);
        if (end == nullptr || record_offset == stop) {
            return end != nullptr;
        }
        builder.add(kind, record, record_offset);
        offset_ += static_cast<std::uint64_t>(end - text);
        if (count == DocumentBuilder::sample_count) {
            builder.expect(kind, offset_ - run_start, size_ - run_start);
        }
    }
}

} // namespace navcheck
