#include "base/refusal.hpp"
#include "base/utf8.hpp"
#include "xml/markup_survey.hpp"
#include "xml/pugi_tree.hpp"
#include "xml/record_stream.hpp"
#include "xml/xml.hpp"

#include <future>

namespace navcheck {
namespace {

/// What looks like faces, from the first tag after the middle of a file. It may be anything, such as a comment, so it
/// counts only if the true run of faces arrives at just that tag.
class SecondHalf {
public:
    explicit SecondHalf(const Source& source) : stream_(source, source.size() / 2) {
        if (const std::size_t tag = stream_.window().find('<'); tag != std::string_view::npos) {
            stream_.move_to(start_ = stream_.offset() + tag);
            reading_ = std::async(std::launch::async | std::launch::deferred,
                                  [this] { stream_.read_run(RecordKind::face, faces_); });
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
