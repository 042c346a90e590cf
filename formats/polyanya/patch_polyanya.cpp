// A vertex or a polygon of which no number changes keeps its text. The others are written again with the file's own
// blanks.

#include "base/encoding.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "formats/patching/store_edits.hpp"
#include "formats/polyanya/polyanya.hpp"
#include "formats/polygons/reading.hpp"
#include "geometry/vectors.hpp"

namespace navcheck {
namespace {

using Numbers = std::vector<std::int64_t>;

/// Goes through the records of a text that has been read, and so has every word that its counts promise.
class RecordCursor {
public:
    explicit RecordCursor(std::string_view text, std::size_t at = 0) : text_(text), at_(at) {}

    void next_record() {
        words_.clear();
        previous_end_ = at_;
    }
    std::string_view word() {
        const auto index_of = [&](std::string_view::iterator at) {
            return static_cast<std::size_t>(at - text_.begin());
        };
        const std::size_t first = index_of(std::ranges::find_if_not(text_.substr(at_), is_blank));
        at_ = index_of(std::ranges::find_if(text_.substr(first), is_blank));
        words_.push_back({first, at_, ""});
        return text_.substr(first, at_ - first);
    }
    Numbers integers(std::size_t count) {
        Numbers found(count);
        std::ranges::generate(found, [&] { return parse_integer(word()).value_or(ParsedInteger{}).value; });
        return found;
    }

    // These are about the words that have been taken since `next_record`.

    [[nodiscard]] TextEdit replaced(std::span<const std::string> words) const {
        return {words_.front().first, at_, joined(words)};
    }
    [[nodiscard]] TextEdit removed() const { return {previous_end_, at_, ""}; }
    [[nodiscard]] TextEdit followed_by(std::span<const std::string> words) const {
        return {at_, at_,
                std::string{text_.substr(previous_end_, words_.front().first - previous_end_)} + joined(words)};
    }

private:
    [[nodiscard]] std::string joined(std::span<const std::string> words) const {
        const std::string_view blank =
            words_.size() > 1 ? text_.substr(words_[0].end, words_[1].first - words_[0].end) : " ";
        std::string text;
        std::ranges::for_each(words,
                              [&](const std::string& word) { text.append(text.empty() ? "" : blank).append(word); });
        return text;
    }

    std::string_view text_;
    std::size_t at_;
    std::size_t previous_end_ = 0;
    std::vector<TextEdit> words_;
};

void append_words(const Numbers& numbers, std::vector<std::string>& words) {
    std::ranges::transform(numbers, std::back_inserter(words),
                           [](std::int64_t number) { return std::to_string(number); });
}

class PolyanyaPatcher {
public:
    PolyanyaPatcher(const patching::Editor& editor, const patching::StoreEdits& edits, std::string_view text)
        : editor_(editor), mesh_(editor.mesh), edits_(edits), text_(text), cursor_(text),
          base_(mesh_.groups.front().first_number) {
        for (const auto& [id, piece] : editor.changed()) {
            for (std::size_t k = 0; k < piece.size(); ++k) {
                new_sides_[{edits.number_of(piece[k]), edits.number_of(piece[k + 1])}] = id;
                touched_[edits.number_of(piece[k])];
            }
            touch_corners(id);
        }
        std::ranges::for_each(edits.rejoined, [&](PolygonId id) { touch_corners(id); });
        for (const PolygonId id : edits.order) {
            const patching::Piece piece = base_ == 0 ? editor.piece(id) : patching::Piece{};
            for (std::size_t k = 0; k < piece.size(); ++k) {
                if (const auto found = touched_.find(edits.number_of(piece[k])); found != touched_.end()) {
                    found->second.push_back({id, piece[k].seam});
                }
            }
        }
    }

    std::vector<TextEdit> run() && {
        const std::size_t vertex_count = std::max<std::size_t>(
            mesh_.vertices.size(), edits_.vertices.empty() ? 0 : edits_.vertices.rbegin()->first + 1);
        cursor_.integers(2);
        for (const std::size_t count : {vertex_count, edits_.order.size()}) {
            cursor_.next_record();
            if (cursor_.integers(1).front() != static_cast<std::int64_t>(count)) {
                found_.push_back(cursor_.replaced(std::array{std::to_string(count)}));
            }
        }
        for (std::uint32_t vertex = 0; vertex < vertex_count; ++vertex) {
            patch_vertex(vertex);
        }
        std::ranges::for_each(mesh_.polygon_ids(), [&](PolygonId id) { patch_polygon(id); });
        for (const PolygonId id : edits_.order) {
            if (id.index() >= mesh_.states.size()) {
                std::vector<std::string> words;
                append_words(numbers_of(id), words);
                found_.push_back(cursor_.followed_by(words));
            }
        }
        return std::move(found_);
    }

private:
    void touch_corners(PolygonId id) {
        for (std::uint32_t k = 0; id.index() < mesh_.states.size() && k < mesh_.size(id); ++k) {
            touched_[mesh_.corners[mesh_.edge(id, k).index()]];
        }
    }

    [[nodiscard]] std::int64_t file_number(PolygonId id) const {
        const std::optional<std::uint32_t> number = id ? edits_.number_of(id) : std::nullopt;
        return (number ? std::int64_t{*number} : -1) + base_;
    }

    /// Version 2 lists them counter-clockwise, with -1 for each wall between two.
    [[nodiscard]] Numbers polygons_round(std::span<const patching::Side> corners) const {
        std::vector<std::tuple<double, PolygonId, bool>> sectors;
        for (const patching::Side& corner : corners) {
            const patching::Piece piece = editor_.piece(corner.piece);
            const std::size_t k = piece.find(corner.seam) + piece.size();
            const bool is_forwards = editor_.turn(piece) > 0;
            const Point way = editor_.at(piece, is_forwards ? k + 1 : k - 1) - editor_.at(piece, k);
            sectors.emplace_back(std::atan2(way.y, way.x), corner.piece,
                                 !editor_.across({corner.piece, piece[is_forwards ? k - 1 : k].seam}));
        }
        std::ranges::sort(sectors);
        // Polyanya wants two entries even of a vertex that nothing uses.
        Numbers round(sectors.empty() ? 2 : 0, -1);
        for (const auto& [angle, id, ends_at_wall] : sectors) {
            round.push_back(file_number(id));
            round.insert(round.end(), ends_at_wall ? 1 : 0, -1);
        }
        return round;
    }

    void patch_vertex(std::uint32_t vertex) {
        const bool is_new = vertex >= mesh_.vertices.size();
        std::vector<std::string> words(2);
        Numbers stored;
        if (!is_new) {
            cursor_.next_record();
            words = {std::string{cursor_.word()}, std::string{cursor_.word()}};
            stored = base_ == 0 ? cursor_.integers(static_cast<std::size_t>(cursor_.integers(1).front())) : stored;
        }
        const auto moved = edits_.vertices.find(vertex);
        if (moved != edits_.vertices.end()) {
            words = {fmt::format("{}", moved->second.x), fmt::format("{}", moved->second.y)};
        }
        Numbers round = stored;
        for (std::int64_t& polygon : round) {
            polygon = polygon >= 0 && static_cast<std::size_t>(polygon) < mesh_.states.size()
                          ? file_number(PolygonId{static_cast<std::size_t>(polygon)})
                          : polygon;
        }
        if (const auto found = touched_.find(vertex); found != touched_.end() && base_ == 0) {
            // Where a list starts makes no difference.
            Numbers fresh = polygons_round(found->second);
            round = std::ranges::is_permutation(fresh, round) ? round : std::move(fresh);
        }
        if (round == stored && moved == edits_.vertices.end()) {
            return;
        }
        if (base_ == 0) {
            words.push_back(std::to_string(round.size()));
            append_words(round, words);
        }
        found_.push_back(is_new ? cursor_.followed_by(words) : cursor_.replaced(words));
    }

    /// What version 3 stores for a side that no path crosses: the polygon behind it, or 0. It is negative unless both
    /// are obstacles.
    [[nodiscard]] std::int64_t behind(const patching::Piece& piece, std::size_t k, std::int64_t stored) const {
        const auto index = static_cast<std::size_t>(std::abs(stored) - 1);
        if (stored == 0 || index >= mesh_.states.size() ||
            (stored > 0 && mesh_.is_ground(piece.source) && mesh_.is_ground(PolygonId{index}))) {
            return 0;
        }
        PolygonId other{index};
        if (editor_.changed().contains(other)) {
            const auto found = new_sides_.find({edits_.number_of(piece[k + 1]), edits_.number_of(piece[k])});
            other = found != new_sides_.end() ? found->second : other;
        }
        return (stored < 0 || mesh_.is_ground(piece.source) ? -1 : 1) * file_number(other);
    }

    [[nodiscard]] std::int64_t stored_neighbour(PolygonEdgeId edge) const {
        const PolygonId owner = mesh_.owner(edge);
        if (owner != cached_) {
            cached_ = owner;
            cached_numbers_ = RecordCursor{text_, static_cast<std::size_t>(mesh_.offsets[owner.index()])}.integers(
                2 + 2 * std::size_t{mesh_.size(owner)});
        }
        return cached_numbers_[2 + mesh_.size(owner) + (mesh_.number(edge) + 1) % mesh_.size(owner)];
    }

    /// Its whole record.
    [[nodiscard]] Numbers numbers_of(PolygonId id) const {
        const patching::Piece piece = editor_.piece(id);
        Numbers numbers(base_, mesh_.is_ground(piece.source) ? 1 : 0);
        numbers.push_back(static_cast<std::int64_t>(piece.size()));
        for (const patching::Corner& corner : piece.ring) {
            numbers.push_back(std::int64_t{static_cast<std::int32_t>(edits_.number_of(corner))} + base_);
        }
        // The first neighbour belongs to the closing edge.
        for (std::size_t k = piece.size() - 1; lists_neighbours_ && k + 1 < 2 * piece.size(); ++k) {
            const PolygonId other = editor_.across({id, piece[k].seam});
            numbers.push_back(other || base_ == 0 || !piece[k].source
                                  ? file_number(other)
                                  : behind(piece, k, stored_neighbour(piece[k].source)));
        }
        return numbers;
    }

    void patch_polygon(PolygonId id) {
        cursor_.next_record();
        const Numbers stored = cursor_.integers(base_ + 1 + (lists_neighbours_ ? 2 : 1) * std::size_t{mesh_.size(id)});
        if (!editor_.is_live(id)) {
            found_.push_back(cursor_.removed());
        } else if (const Numbers numbers = mesh_.size(id) == 0 ? stored : numbers_of(id); numbers != stored) {
            std::vector<std::string> words;
            append_words(numbers, words);
            found_.push_back(cursor_.replaced(words));
        }
    }

    const patching::Editor& editor_;
    const PolygonMesh& mesh_;
    const patching::StoreEdits& edits_;
    std::string_view text_;
    RecordCursor cursor_;
    /// What numbers count from: 0 in version 2, and 1 in version 3.
    std::uint32_t base_;
    bool lists_neighbours_ = dynamic_cast<const WithoutNeighbours*>(mesh_.engine_data.get()) == nullptr;
    /// The sides of the changed pieces, by their vertices.
    std::map<std::pair<std::uint32_t, std::uint32_t>, PolygonId> new_sides_;
    /// The vertices round which something has changed, each with its corners.
    std::map<std::uint32_t, std::vector<patching::Side>> touched_;
    mutable PolygonId cached_;
    mutable Numbers cached_numbers_;
    std::vector<TextEdit> found_;
};

class PolyanyaStorage final : public patching::Storage {
public:
    explicit PolyanyaStorage(const PolygonMesh& polygons) : Storage(polygons) {
        stores.push_back({{0}, 0, static_cast<std::uint32_t>(polygons.vertices.size())});
    }

    bool patch(const patching::Editor& editor, std::span<const patching::StoreEdits> edits,
               InputFiles& files) const override {
        if (edits.empty()) {
            return false;
        }
        InputFiles::File& file = files.inputs.front();
        const std::string before = file.bytes();
        const TextFile text = decode_text_file(file.read, before);
        return file.replace(before, with_edits(before, PolyanyaPatcher{editor, edits.front(), text.content}.run()));
    }
};

} // namespace

std::unique_ptr<patching::Storage> polyanya_storage(const PolygonMesh& mesh) {
    return std::make_unique<PolyanyaStorage>(mesh);
}

} // namespace navcheck
