#include "base/text.hpp"
#include "formats/exports/level_export.hpp"
#include "formats/exports/line_scanner.hpp"

namespace navcheck {
namespace {

/// Reads `LABEL: N` on the current line and then its N lines, and stops on the line after them.
template <class ReadLine>
std::size_t read_block(LineScanner& lines, std::string_view label, std::string_view next_label, ReadLine read_line) {
    const std::uint64_t heading = lines.line_offset();
    if (!lines.take_label(label)) {
        lines.fail(FailureKind::structure, "{}: and a count should stand here", label);
    }
    const std::size_t count = lines.count("the count");
    const auto at_next_block = [&] { return !next_label.empty() && LineScanner{lines}.take_label(next_label); };
    std::size_t found = 0;
    for (; lines.next_line() && !at_next_block(); ++found) {
        read_line();
    }
    if (found != count) {
        refuse_at(heading, FailureKind::structure, "{}: says {}, but {} follow", label, count,
                  count_text(found, "line"));
    }
    return count;
}

void read_listed_face(LineScanner& lines, std::size_t materials, LevelExport& level) {
    std::size_t numbers = 0;
    for (LineScanner ahead = lines; !ahead.word().empty();) {
        ++numbers;
    }
    if (numbers < 4) {
        lines.fail(FailureKind::structure, "a face needs three vertex indices and a material index");
    }
    for (std::size_t corner = 1; corner < numbers; ++corner) {
        level.indices.push_back(lines.index("vertex index", level.positions.size()));
    }
    level.end_polygon(numbers - 1, static_cast<std::int32_t>(lines.index("material index", materials)));
    level.polygon_origins.offsets.push_back(lines.line_offset());
}

LevelExport read_face_list(const ReaderInput& input) {
    LineScanner lines{input.content, "#"};
    LevelExport level;
    lines.require_line("VERTEX:");
    read_block(lines, "VERTEX", "MATERIAL", [&] {
        level.add_position(lines.point("coordinate"));
        level.vertex_origins.offsets.push_back(lines.line_offset());
        lines.require_end();
    });
    const std::size_t materials = read_block(lines, "MATERIAL", "FACE", [] {});
    read_block(lines, "FACE", "", [&] { read_listed_face(lines, materials, level); });
    return level;
}

Evidence recognise_faces(const Sample& sample) {
    return first_word_if(sample.starts_with_label() && sample.first_word == "vertex");
}

constexpr ExportReader face_list_reader{.read = read_face_list};

} // namespace

FormatRow faces_format() {
    FormatRow row = export_row<face_list_reader>(Format::faces, "faces", "", recognise_faces);
    row.shared_extensions = ".txt";
    return row;
}

} // namespace navcheck
