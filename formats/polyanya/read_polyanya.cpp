#include "base/foreign_formats.hpp"
#include "base/numbers.hpp"
#include "base/source_reader.hpp"
#include "base/text.hpp"
#include "base/work_limit.hpp"
#include "formats/patching/storage.hpp"
#include "formats/polyanya/polyanya.hpp"
#include "formats/polygons/reading.hpp"
#include "formats/table.hpp"
#include "navmesh/placement.hpp"
#include "validate/rule_table.hpp"

#include <algorithm>

namespace navcheck {
namespace {

class PolyanyaReader {
public:
    PolyanyaReader(std::string_view text, PolygonMesh& mesh) : text_(text), mesh_(mesh) {}

    void read() {
        if (word("the word mesh") != "mesh") {
            refuse_at(start_, FailureKind::syntax, "a Polyanya mesh starts with the word mesh");
        }
        version_ = integer("the version");
        if (version_ != 2 && version_ != 3) {
            refuse_at(start_, FailureKind::unsupported,
                      "this is version {} of Polyanya's format; versions 2 and 3 are read", version_);
        }
        mesh_.groups.push_back({.first_number = version_ == 3 ? 1U : 0U});
        const std::size_t vertices = count("the number of vertices");
        polygon_count_ = count("the number of polygons");
        require_room(mesh_, vertices, polygon_count_);
        reserve_polygons(mesh_, vertices, polygon_count_, 4 * polygon_count_);
        stored_.reserve(4 * polygon_count_);
        const std::size_t first_vertex = at_;
        read_vertices(vertices, [](std::size_t, std::int32_t) {});
        const std::size_t first_polygon = at_;
        try {
            read_polygons();
        } catch (const Refusal&) {
            at_ = first_polygon;
            if (version_ != 2 || polygon_count_ == 0 || !lists_no_neighbours()) {
                throw;
            }
            at_ = first_vertex;
            read_without_neighbours(vertices);
        }
        join_stored_neighbours(mesh_, PolygonEdgeId{0}, stored_);
        std::ranges::stable_sort(mesh_.bad_neighbours, {}, &BadNeighbour::edge);
    }

private:
    /// Calls `take(vertex, polygon)` for each polygon that a vertex lists.
    template <class Take>
    void read_vertices(std::size_t vertices, Take take) {
        for (std::size_t index = 0; index < vertices; ++index) {
            mesh_.vertices.push_back({real("a vertex's x"), real("a vertex's y")});
            for (std::size_t left = version_ == 2 ? count("the number of polygons at a vertex") : 0; left > 0; --left) {
                take(index, integer("a polygon at a vertex"));
            }
        }
    }

    void read_polygons() {
        for (std::size_t index = 0; index < polygon_count_; ++index) {
            read_polygon();
        }
        if (!trim(text_.substr(at_)).empty()) {
            const std::string_view more = word("");
            refuse_at(start_, FailureKind::syntax, "{} follows the last of the {} that the header counts",
                      in_quotes(more), count_text(polygon_count_, "polygon"));
        }
    }

    /// Starts again, for only now do the lists of the vertices matter.
    void read_without_neighbours(std::size_t vertices) {
        mesh_ = {.engine = mesh_.engine,
                 .placement = mesh_.placement,
                 .groups = mesh_.groups,
                 .engine_data = std::make_shared<WithoutNeighbours>()};
        stored_.clear();
        round_.resize(vertices);
        read_vertices(vertices, [&](std::size_t vertex, std::int32_t polygon) { round_[vertex].push_back(polygon); });
        std::ranges::for_each(round_, std::ranges::sort);
        read_polygons();
    }

    void skip_blanks() {
        while (at_ < text_.size() && is_blank(text_[at_])) {
            ++at_;
        }
    }

    std::string_view word(std::string_view what) {
        skip_blanks();
        if (at_ == text_.size()) {
            refuse_at(start_, FailureKind::syntax, "the file ends where {} belongs", what);
        }
        start_ = at_;
        while (at_ < text_.size() && !is_blank(text_[at_])) {
            ++at_;
        }
        return text_.substr(start_, at_ - start_);
    }

    [[noreturn]] void refuse_number(std::string_view what, std::string_view text) const {
        refuse_at(start_, FailureKind::bad_value, "{} is {}, which {}", what, in_quotes(text), why_not_a_number(text));
    }

    double real(std::string_view what) {
        const std::string_view text = word(what);
        const std::optional<double> value = parse_real(text);
        if (!value) {
            refuse_number(what, text);
        }
        return *value;
    }

    std::int32_t integer(std::string_view what) {
        // Nearly every number is a few digits after one blank.
        const char* const end = text_.data() + text_.size();
        const char* at = text_.data() + std::min(at_ + 1, text_.size());
        std::uint64_t plain = 0;
        if (const std::size_t digits = take_digits_into(plain, at, end);
            digits > 0 && digits < 10 && is_blank(text_[at_]) && at != end && is_blank(*at)) {
            start_ = at_ + 1;
            at_ = start_ + digits;
            return static_cast<std::int32_t>(plain);
        }
        return any_integer(what);
    }

    std::int32_t any_integer(std::string_view what) {
        const std::string_view text = word(what);
        const std::optional<ParsedInteger> parsed = parse_integer(text);
        if (!parsed) {
            refuse_number(what, text);
        }
        return parsed->value;
    }

    /// Each thing counted takes two characters at least.
    std::size_t count(std::string_view what) {
        const std::int32_t value = integer(what);
        if (value < 0 || static_cast<std::size_t>(value) > (text_.size() - at_) / 2) {
            refuse_at(start_, value < 0 ? FailureKind::bad_value : FailureKind::syntax, "{} is {}, which {}", what,
                      value, value < 0 ? "is negative" : "is more than the rest of the file holds");
        }
        return static_cast<std::size_t>(value);
    }

    /// Then the polygons' sizes and corners are all the words that are left.
    bool lists_no_neighbours() {
        const std::size_t before = at_;
        const auto has_more = [&] {
            skip_blanks();
            return at_ < text_.size();
        };
        std::size_t polygons = 0;
        std::int64_t corners_left = 0;
        for (; has_more() && corners_left >= 0 && polygons <= polygon_count_; --corners_left) {
            const std::string_view text = word("");
            if (corners_left == 0) {
                corners_left = std::int64_t{parse_integer(text).value_or(ParsedInteger{-2}).value} + 1;
                ++polygons;
            }
        }
        const bool is_whole = !has_more() && corners_left == 0 && polygons == polygon_count_;
        at_ = before;
        return is_whole;
    }

    /// As the crate finds it: another polygon that both ends of the edge list. -1 if there is none.
    [[nodiscard]] std::int64_t common_polygon(PolygonEdgeId edge) const {
        const auto round_of = [&](PolygonEdgeId corner) { return std::span{round_[mesh_.corners[corner.index()]]}; };
        if (!mesh_.is_ground(mesh_.owner(edge))) {
            return -1;
        }
        const auto [fewer, more] = std::minmax({round_of(edge), round_of(mesh_.next(edge))},
                                               [](auto a, auto b) { return a.size() < b.size(); });
        for (const std::int32_t polygon : fewer) {
            if (!work_.spend()) {
                refuse(FailureKind::limit, "the vertices list too many polygons to find the neighbours");
            }
            if (polygon >= 0 && static_cast<std::uint32_t>(polygon) != mesh_.owner(edge).index() &&
                std::ranges::binary_search(more, polygon)) {
                return polygon;
            }
        }
        return -1;
    }

    void read_polygon() {
        skip_blanks();
        mesh_.offsets.push_back(at_);
        const std::int32_t walkable = version_ == 3 ? integer("a polygon's mark") : 1;
        if (walkable != 0 && walkable != 1) {
            refuse_at(start_, FailureKind::bad_value,
                      "a polygon of version 3 starts with 1 if it is walkable, or else 0");
        }
        const std::int64_t base = version_ == 3 ? 1 : 0;
        const auto size = static_cast<std::uint32_t>(count("the number of a polygon's corners"));
        require_room(mesh_, 0, size);
        for (std::uint32_t k = 0; k < size; ++k) {
            const std::int64_t vertex = integer("a polygon's corner") - base;
            mesh_.corners.push_back(vertex < 0 ? UINT32_MAX : static_cast<std::uint32_t>(vertex));
            stored_.emplace_back();
        }
        const PolygonId polygon = mesh_.end_polygon();
        if (walkable == 0) {
            mesh_.states.back() = PolygonState::obstacle;
        }
        for (std::uint32_t k = 0; k < size; ++k) {
            // The first neighbour belongs to the closing edge.
            const PolygonEdgeId edge = mesh_.edge(polygon, (k == 0 ? size : k) - 1);
            const std::int64_t number = mesh_.engine_data ? common_polygon(edge) : integer("a polygon's neighbour");
            // In version 3, -k has polygon k behind a wall.
            const std::int64_t index = version_ == 3 ? std::abs(number) - 1 : number;
            if (index < -1 || index >= static_cast<std::int64_t>(polygon_count_)) {
                if (mesh_.is_ground(polygon)) {
                    mesh_.bad_neighbours.push_back({edge, number});
                }
            } else if (number >= base) {
                stored_[edge.index()] = PolygonId{static_cast<std::size_t>(index)};
            }
        }
    }

    std::string_view text_;
    PolygonMesh& mesh_;
    std::size_t at_ = 0;
    /// Of the last word.
    std::size_t start_ = 0;
    std::int32_t version_ = 0;
    std::size_t polygon_count_ = 0;
    std::vector<PolygonId> stored_;
    /// The polygons that each vertex lists, sorted, if the polygons list no neighbours.
    std::vector<std::vector<std::int32_t>> round_;
    mutable WorkLimit work_{20, text_.size()};
};

PolygonFile read_polyanya(const Source& source, const ImportOptions& options) {
    const TextFile text = decode_text_file(source, SourceReader{source}.all());
    PolygonFile file{
        {.engine = &polyanya_profile(), .placement = options.placement.or_defaults(Axes::plane_y_up)}, {}, text.source};
    finding_lines(text.source, [&] { PolyanyaReader{text.content, file.mesh}.read(); });
    return file;
}

Document read_polyanya_file(const ReadJob& job) {
    require_sound(job.options.placement.or_defaults());
    refuse_foreign_formats(job.source());
    return document_of(read_polyanya(job.source(), job.options), Format::polyanya);
}

Evidence recognise_polyanya(const Sample& sample) {
    const std::string_view rest = trim(std::string_view{sample.text}.substr(sample.first_word.size()));
    return sample.first_word == "mesh" && !rest.empty() && is_digit(rest.front()) ? Evidence::opening
                                                                                  : Evidence::ruled_out;
}

} // namespace

const EngineProfile& polyanya_profile() {
    static constexpr std::array<Remedy, 1> remedies{
        {{"island", "Connect it to the rest with polygons, or remove it with `navcheck fix --drop-islands`."}}};
    static const std::vector<Rule> listed = polygon_engine_rules(std::array{rules::neighbour_mismatch()}, {}, remedies);
    static constexpr detail::EngineCode code{
        .format = Format::polyanya, .mend = mend_neighbours, .storage = polyanya_storage};
    static const EngineProfile profile = polygon_engine_profile("polyanya", listed, &code);
    return profile;
}

FormatRow polyanya_format() {
    return {.format = Format::polyanya,
            .name = "polyanya",
            .extensions = ".mesh",
            .kind = FileKind::engine_mesh,
            .recognise = recognise_polyanya,
            .read = read_polyanya_file,
            .write = write_polyanya_file,
            .engine = polyanya_profile};
}

} // namespace navcheck
