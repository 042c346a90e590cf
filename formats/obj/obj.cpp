#include "base/numbers.hpp"
#include "base/say.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "formats/exports/level_export.hpp"
#include "formats/exports/line_scanner.hpp"
#include "formats/obj/write_obj.hpp"

#include <navcheck/geometry.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <string_view>
#include <utility>

namespace navcheck {
namespace {

/// A line of OBJ as exporters write nearly all of them: single blanks, plain numbers and no comment.
struct PlainObjLine {
    enum class Kind : std::uint8_t { other, vertex, face, shading };

    /// Of the line that the text starts with. It is `other` for all that needs the full reader, errors included.
    Kind read(std::string_view text);

    /// Without its line break.
    std::size_t length = 0;
    Point position;
    /// Vertex indices as they are written, from 1.
    std::array<std::uint32_t, 8> corners{};
    std::size_t corner_count = 0;
};

// Each of these returns where it stopped, or null.

const char* take_obj_position(const char* at, const char* end, Point& position) {
    for (double* const coordinate : {&position.x, &position.y, &position.z}) {
        at = at != end && *at == ' ' ? take_plain_real({at + 1, end}, *coordinate) : nullptr;
        if (at == nullptr || !std::isfinite(*coordinate)) {
            return nullptr;
        }
    }
    return at;
}

const char* take_obj_corners(const char* at, const char* end, PlainObjLine& line) {
    constexpr std::size_t most_digits = 9;
    for (line.corner_count = 0; at != end && *at == ' '; ++line.corner_count) {
        std::uint64_t index = 0;
        if (take_digits_into(index, ++at, end) > most_digits || index == 0 ||
            line.corner_count == line.corners.size()) {
            return nullptr;
        }
        line.corners[line.corner_count] = static_cast<std::uint32_t>(index);
        for (int slashes = 0; slashes < 2 && at != end && *at == '/'; ++slashes) {
            take_digits_into(index, ++at, end);
        }
    }
    return line.corner_count >= 3 ? at : nullptr;
}

const char* take_obj_shading(const char* at, const char* end) {
    while (at != end && (is_digit(*at) || *at == ' ' || *at == '.' || *at == '-')) {
        ++at;
    }
    return at;
}

PlainObjLine::Kind PlainObjLine::read(std::string_view text) {
    const char* const end = text.data() + text.size();
    const char* stop = nullptr;
    Kind kind = Kind::shading;
    // Not starts_with(), which becomes a call for each line.
    const std::array start = text.size() < 3 ? std::array<char, 3>{} : std::array{text[0], text[1], text[2]};
    if (start[0] == 'f' && start[1] == ' ') {
        kind = Kind::face;
        stop = take_obj_corners(text.data() + 1, end, *this);
    } else if (start[0] == 'v' && start[1] == ' ') {
        kind = Kind::vertex;
        stop = take_obj_position(text.data() + 1, end, position);
    } else if (start[0] == 'v' && (start[1] == 't' || start[1] == 'n') && start[2] == ' ') {
        stop = take_obj_shading(text.data() + 2, end);
    }
    if (stop == nullptr || stop == end || (*stop != '\n' && *stop != '\r')) {
        return Kind::other;
    }
    length = static_cast<std::size_t>(stop - text.data());
    return kind;
}

class ObjReader {
public:
    explicit ObjReader(const ReaderInput& input)
        : lines_(input.content, "#", true), objects_(input.objects), object_choice_(objects_.unnamed()) {
        read_stored_surfaces(input.content);
        // Growing by doubling would copy the arrays. A guess that is too high only costs addresses.
        const std::size_t polygons = std::min(input.content.size() / 24, max_mesh_elements);
        level_.positions.reserve(polygons / 2);
        level_.vertex_origins.offsets.reserve(polygons / 2);
        level_.indices.reserve(3 * polygons);
        level_.sizes.reserve(polygons);
        level_.materials.reserve(polygons);
        level_.polygon_origins.offsets.reserve(polygons);
    }

    LevelExport read() {
        while (lines_.next_line()) {
            if (!read_plain_lines()) {
                read_statement(lines_.word());
            }
        }
        if (highest_index_ > level_.positions.size()) {
            refuse_at(highest_index_line_, FailureKind::bad_value, "vertex index {} names no vertex: the file has {}",
                      highest_index_, level_.positions.size());
        }
        if (unchosen_ != 0) {
            level_.notes.push_back(say("left out {} of other objects", count_text(unchosen_, "polygon")));
        }
        for (const auto& [keyword, count] : passed_over_) {
            level_.notes.push_back(say("passed over {} of the kind {}", count_text(count, "statement"), keyword));
        }
        return std::move(level_);
    }

private:
    /// Reads as many as follow one another. False if there is none.
    bool read_plain_lines() {
        const std::string_view text = lines_.unread();
        std::size_t last_end = 0;
        PlainObjLine line;
        const auto ends_in_crlf = [&] {
            return text[last_end] == '\r' && last_end + 1 < text.size() && text[last_end + 1] == '\n';
        };
        for (std::size_t start = 0;; start = last_end + (ends_in_crlf() ? 2 : 1)) {
            const std::uint64_t offset = lines_.line_offset() + start;
            const PlainObjLine::Kind kind = line.read(text.substr(start));
            if (kind == PlainObjLine::Kind::other) {
                break;
            }
            if (kind == PlainObjLine::Kind::vertex) {
                add_vertex(line.position, offset);
            } else if (kind == PlainObjLine::Kind::face) {
                for (const std::uint32_t index : std::span{line.corners}.first(line.corner_count)) {
                    add_corner(index, offset);
                }
                end_face(line.corner_count, offset);
            }
            last_end = start + line.length;
        }
        lines_.skip_to(text.size() - last_end);
        return last_end != 0;
    }

    void read_statement(std::string_view keyword) {
        constexpr std::array<std::string_view, 5> only_shading{"vt", "vn", "s", "mtllib", "usemap"};
        constexpr std::size_t most_kinds = 8;
        if (keyword == "v") {
            read_vertex();
        } else if (keyword == "f") {
            read_face();
        } else if (keyword == "o") {
            object_ = lines_.rest();
            object_choice_ = objects_.named(object_);
            is_renamed_ = true;
        } else if (keyword == "g") {
            choose_group(lines_.rest());
        } else if (keyword == "usemtl") {
            choose_material(lines_.rest());
        } else if (keyword == "V" || keyword == "F" ||
                   (keyword.size() > 1 && (keyword[0] == 'v' || keyword[0] == 'f') &&
                    !(keyword[1] >= 'a' && keyword[1] <= 'z'))) {
            // Passing over a vertex would renumber all that follow it.
            lines_.fail(FailureKind::syntax, "{} must be a lower-case v or f, and then a blank", in_quotes(keyword));
        } else if (std::ranges::find(only_shading, keyword) == only_shading.end()) {
            const std::string kind = in_quotes(keyword);
            ++passed_over_[passed_over_.size() < most_kinds || passed_over_.contains(kind) ? kind : "of others"];
        }
    }

    void read_vertex() {
        add_vertex(lines_.point("coordinate"), lines_.line_offset());
        while (!lines_.peek().empty()) {
            lines_.number("the weight or colour");
        }
    }

    void read_corner(std::string_view corner) {
        if (corner.find_first_not_of("0123456789/-+.eE", corner.find('/')) != std::string_view::npos ||
            std::ranges::count(corner, '/') > 2) {
            lines_.fail(FailureKind::bad_value, "{} is not of the form v, v/t, v//n or v/t/n", in_quotes(corner));
        }
        const std::int64_t written = lines_.to_integer(corner.substr(0, corner.find('/')), "vertex index");
        const std::int64_t index =
            written < 0 ? written + static_cast<std::int64_t>(level_.positions.size()) + 1 : written;
        if (index < 1) {
            lines_.fail(FailureKind::bad_value, "vertex index {} names no vertex: they count from 1, or back from -1",
                        written);
        }
        add_corner(static_cast<std::uint32_t>(index), lines_.line_offset());
    }

    void read_face() {
        const std::size_t first = level_.indices.size();
        for (std::string_view corner = lines_.word(); !corner.empty(); corner = lines_.word()) {
            read_corner(corner);
        }
        const std::size_t corners = level_.indices.size() - first;
        if (corners < 3) {
            lines_.fail(FailureKind::structure, "a face needs three corners, and this has {}", corners);
        }
        end_face(corners, lines_.line_offset());
    }

    void add_vertex(const Point& position, std::uint64_t line_offset) {
        level_.add_position(position);
        level_.vertex_origins.offsets.push_back(line_offset);
    }

    /// `index` counts from 1.
    void add_corner(std::uint32_t index, std::uint64_t line_offset) {
        if (index > highest_index_) {
            highest_index_ = index;
            highest_index_line_ = line_offset;
        }
        level_.indices.push_back(index - 1);
    }

    void end_face(std::size_t corners, std::uint64_t line_offset) {
        if ((object_choice_ | group_choice_).is_taken()) {
            number_polygon();
            level_.end_polygon(corners, material_);
            level_.polygon_origins.offsets.push_back(line_offset);
        } else {
            level_.indices.resize(level_.indices.size() - corners);
            ++unchosen_;
        }
    }

    void number_polygon() {
        const auto number = static_cast<std::uint32_t>(level_.sizes.size() + unchosen_);
        if (!objects_.is_idle()) {
            level_.layout.polygon_numbers.push_back(number);
        }
        std::vector<SourcePart>& parts = level_.layout.parts;
        const std::string& name = object_.empty() ? group_ : object_;
        if (std::exchange(is_renamed_, false) && (parts.empty() || parts.back().object != name)) {
            parts.push_back({name, "object " + in_quotes(name), number});
        }
    }

    /// They are the first lines, if navcheck wrote the file.
    void read_stored_surfaces(std::string_view text) {
        text.remove_prefix(text.starts_with(utf8_bom) ? utf8_bom.size() : 0);
        while (text.starts_with(surface_comment_prefix)) {
            const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
            const std::string_view rest = line.substr(surface_comment_prefix.size());
            const std::string_view number = rest.substr(0, rest.find(' '));
            if (const std::optional<ParsedInteger> type = parse_integer(number); type && !type->oversized) {
                level_.stored_surfaces[std::string{trim(rest.substr(number.size()))}] = type->value;
            }
            text = trim(text.substr(line.size()));
        }
    }

    /// The standard lists several groups on one line, and some tools write one name with blanks in it.
    void choose_group(std::string_view names) {
        group_ = names;
        is_renamed_ = true;
        group_choice_ = objects_.named(names);
        for (std::size_t start = 0; start < names.size();) {
            const std::size_t end = std::min(names.find_first_of(" \t", start), names.size());
            group_choice_ = group_choice_ | objects_.named(names.substr(start, end - start));
            start = end + 1;
        }
    }

    void choose_material(const std::string& name) {
        if (name.empty() || name == "(null)") {
            material_ = no_material;
            return;
        }
        const auto [found, is_new] = materials_.try_emplace(name, static_cast<std::int32_t>(materials_.size()));
        if (is_new) {
            level_.material_names.emplace_back(name);
        }
        material_ = found->second;
    }

    LineScanner lines_;
    ObjectFilter& objects_;
    LevelExport level_;
    std::map<std::string, std::int32_t> materials_;
    std::int32_t material_ = no_material;
    ObjectChoice object_choice_;
    ObjectChoice group_choice_;
    std::string object_;
    std::string group_;
    bool is_renamed_ = true;
    std::size_t highest_index_ = 0;
    std::uint64_t highest_index_line_ = 0;
    std::size_t unchosen_ = 0;
    std::map<std::string, std::size_t> passed_over_;
};

LevelExport read_obj(const ReaderInput& input) {
    return ObjReader{input}.read();
}

Evidence recognise_obj(const Sample& sample) {
    const bool has_statement = sample.starts_with_one_of({"v", "vt", "vn", "f", "o", "g", "s", "mtllib", "usemtl"});
    if (!has_statement && sample.is_other_binary()) {
        return Evidence::ruled_out;
    }
    return sample.named == Format::obj ? Evidence::telling_extension : first_word_if(has_statement);
}

constexpr ExportReader obj_reader{.read = read_obj};

} // namespace

FormatRow obj_format() {
    FormatRow row = export_row<obj_reader>(Format::obj, "obj", ".obj", recognise_obj);
    row.write = write_obj_file;
    return row;
}

} // namespace navcheck
