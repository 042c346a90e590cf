#include "base/refusal.hpp"
#include "base/side_by_side.hpp"
#include "base/source_reader.hpp"
#include "base/utf8.hpp"
#include "xml/document_builder.hpp"
#include "xml/markup_survey.hpp"
#include "xml/plain_record.hpp"
#include "xml/pugi_tree.hpp"
#include "xml/xml.hpp"

#include <algorithm>
#include <future>

namespace navcheck {
namespace {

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

constexpr std::uint64_t stream_window_size = std::uint64_t{1} << 16U;
/// A longer record is left to pugixml.
constexpr std::size_t longest_streamed_record = 2048;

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

/// What looks like faces, from the first tag after the middle of a file. It may be anything, such as a comment, so it
/// counts only if the true run of faces arrives at just that tag.
class SecondHalf {
public:
    explicit SecondHalf(const Source& source) : stream_(source, source.size() / 2) {
        if (const std::size_t tag = stream_.window().find('<'); tag != std::string_view::npos) {
            stream_.move_to(start_ = stream_.offset() + tag);
            reading_ = std::async(on_a_thread_if_any, [this] { stream_.read_run(RecordKind::face, faces_); });
        }
    }

    [[nodiscard]] std::uint64_t start() const { return start_; }

    /// Returns the offset at which its faces end.
    std::uint64_t append_to(DocumentBuilder& builder) {
        reading_.get();
        builder.append_faces(faces_);
        faces_ = {};
        return stream_.offset();
    }

private:
    RecordStream stream_;
    DocumentBuilder faces_;
    std::uint64_t start_ = RecordStream::nowhere;
    std::future<void> reading_;
};

/// The scanner does not understand XML: it takes the first `<verts>` and `<tris>` after `<mesh3D` at their word.
/// Afterwards, pugixml must find the real lists at those very offsets, or the result is thrown away.
class StreamingReader {
public:
    StreamingReader(const Source& source, bool in_halves)
        : source_(source), stream_(source), second_half_(in_halves ? std::make_unique<SecondHalf>(source) : nullptr) {}

    std::optional<Document> read() {
        std::vector<std::string_view> lists{"<verts>", "<tris>"};
        for (copy_through({"<mesh3D"}); !lists.empty();) {
            const std::string_view found = copy_through(lists);
            if (found.empty()) {
                return std::nullopt;
            }
            std::erase(lists, found);
            const RecordKind kind = found == "<verts>" ? RecordKind::vertex : RecordKind::face;
            list_offsets_[static_cast<std::size_t>(kind)] = stream_.offset() - found.size();
            scan_run(kind);
        }
        copy_through({});
        stream_.require_unchanged();
        Result<std::optional<Document>> document = guarded([&] { return parse_rest(); });
        return document ? std::move(*document) : std::nullopt;
    }

private:
    /// Keeps the text for pugixml up to and including the first of some marks, which it returns; or all of it.
    std::string_view copy_through(const std::vector<std::string_view>& marks) {
        constexpr std::size_t longest_mark = 8;
        while (stream_.offset() < source_.size()) {
            std::string_view text = stream_.window();
            const bool is_last = stream_.offset() + text.size() == source_.size();
            std::string_view found;
            for (const std::string_view mark : marks) {
                if (const std::size_t at = text.find(mark); at != std::string_view::npos) {
                    text = text.substr(0, at + mark.size());
                    found = mark;
                }
            }
            text.remove_suffix(found.empty() && !is_last ? longest_mark : 0);
            rest_ += text;
            stream_.move_to(stream_.offset() + text.size());
            if (!found.empty()) {
                return found;
            }
        }
        return {};
    }

    void scan_run(RecordKind kind) {
        const std::uint64_t run_start = stream_.offset();
        const bool may_meet = second_half_ && kind == RecordKind::face;
        if (stream_.read_run(kind, builder_, may_meet ? second_half_->start() : RecordStream::nowhere)) {
            stream_.move_to(second_half_->append_to(builder_));
        }
        gaps_.push_back({rest_.size(), stream_.offset() - run_start});
    }

    std::optional<Document> parse_rest() {
        if (!is_utf8(rest_) || rest_.find('\0') != std::string::npos) {
            return std::nullopt;
        }
        refuse_past_limits(rest_);
        if (rest_.starts_with(utf8_bom)) {
            note_quirk(builder_.document(), Quirk::byte_order_mark, 0);
        }
        PugiTree tree{std::move(rest_), gaps_};
        if (!tree.result()) {
            return std::nullopt;
        }
        tree.feed(builder_);
        Document document = builder_.finish(source_);
        const std::vector<Element>& elements = document.tree.elements;
        if (elements[2].offset != list_offsets_[0] || elements[3].offset != list_offsets_[1]) {
            return std::nullopt;
        }
        return document;
    }

    const Source& source_;
    RecordStream stream_;
    std::unique_ptr<SecondHalf> second_half_;
    std::string rest_;
    std::vector<TextGap> gaps_;
    std::array<std::uint64_t, 2> list_offsets_{};
    DocumentBuilder builder_;
};

} // namespace

std::optional<Document> read_xml_streaming(const Source& source, bool in_halves) {
    return StreamingReader{source, in_halves}.read();
}

} // namespace navcheck
