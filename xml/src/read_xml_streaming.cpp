#include "xml/xml_paths.hpp"

#include "base/utf8.hpp"
#include "io/source_reader.hpp"
#include "markup_survey.hpp"
#include "navmesh/refusal.hpp"
#include "plain_record.hpp"
#include "pugi_tree.hpp"

namespace navcheck {
namespace {

/// The scanner does not understand XML: it takes the first `<verts>` and `<tris>` after `<mesh3D` at their word.
/// Afterwards, pugixml must find the real lists at those very offsets, or the result is thrown away.
class StreamingReader {
public:
    explicit StreamingReader(const Source& source) : source_(source), reader_(source) {}

    std::optional<Document> read() {
        std::vector<std::string_view> lists{"<verts>", "<tris>"};
        for (copy_through({"<mesh3D"}); !lists.empty();) {
            const std::string_view found = copy_through(lists);
            if (found.empty()) {
                return std::nullopt;
            }
            std::erase(lists, found);
            const RecordKind kind = found == "<verts>" ? RecordKind::vertex : RecordKind::face;
            list_offsets_[static_cast<std::size_t>(kind)] = offset_ - found.size();
            scan_run(kind);
        }
        copy_through({});
        reader_.require_unchanged();
        Result<std::optional<Document>> document = guarded([&] { return parse_rest(); });
        return document ? std::move(*document) : std::nullopt;
    }

private:
    static constexpr std::size_t chunk_size = std::size_t{1} << 16U;
    /// A longer record is left to pugixml.
    static constexpr std::size_t longest_record = 2048;

    /// The text from `offset_` on, with NULs after it: a record's length at least, unless the file ends.
    std::string_view window() {
        if (offset_ + longest_record > window_end_ && window_end_ < source_.size()) {
            const auto count = static_cast<std::size_t>(std::min<std::uint64_t>(chunk_size, source_.size() - offset_));
            reader_.read(offset_, std::span{buffer_}.first(count));
            std::ranges::fill(std::span{buffer_}.subspan(count, plain_record_padding), '\0');
            window_start_ = offset_;
            window_end_ = offset_ + count;
        }
        return {buffer_.data() + (offset_ - window_start_), static_cast<std::size_t>(window_end_ - offset_)};
    }

    /// Keeps the text for pugixml up to and including the first of some marks, which it returns; or all of it.
    std::string_view copy_through(const std::vector<std::string_view>& marks) {
        constexpr std::size_t longest_mark = 8;
        while (offset_ < source_.size()) {
            std::string_view text = window();
            std::string_view found;
            for (const std::string_view mark : marks) {
                if (const std::size_t at = text.find(mark); at != std::string_view::npos) {
                    text = text.substr(0, at + mark.size());
                    found = mark;
                }
            }
            text.remove_suffix(found.empty() && window_end_ < source_.size() ? longest_mark : 0);
            rest_ += text;
            offset_ += text.size();
            if (!found.empty()) {
                return found;
            }
        }
        return {};
    }

    void scan_run(RecordKind kind) {
        const std::uint64_t run_start = offset_;
        Record record;
        for (std::size_t count = 1;; ++count) {
            const char* const text = window().data();
            const char* start = nullptr;
            const char* const end = scan_plain_record(text, kind, record, start);
            if (end == nullptr) {
                break;
            }
            builder_.add(kind, record, offset_ + static_cast<std::uint64_t>(start - text));
            offset_ += static_cast<std::uint64_t>(end - text);
            if (count == DocumentBuilder::sample_count) {
                builder_.expect(kind, offset_ - run_start, source_.size() - run_start);
            }
        }
        gaps_.push_back({rest_.size(), offset_ - run_start});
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
    SourceReader reader_;
    std::vector<char> buffer_ = std::vector<char>(
        static_cast<std::size_t>(std::min<std::uint64_t>(chunk_size, source_.size())) + plain_record_padding);
    std::uint64_t window_start_ = 0;
    std::uint64_t window_end_ = 0;
    std::uint64_t offset_ = 0;
    std::string rest_;
    std::vector<TextGap> gaps_;
    std::array<std::uint64_t, 2> list_offsets_{};
    DocumentBuilder builder_;
};

} // namespace

std::optional<Document> read_xml_streaming(const Source& source) {
    return StreamingReader{source}.read();
}

} // namespace navcheck
