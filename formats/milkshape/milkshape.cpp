#include "base/say.hpp"
#include "base/text.hpp"
#include "formats/exports/level_export.hpp"
#include "formats/exports/line_scanner.hpp"

namespace navcheck {
namespace {

class MilkShapeReader {
public:
    explicit MilkShapeReader(const ReaderInput& input) : lines_(input.content, "//"), objects_(input.objects) {}

    LevelExport read() {
        do {
            lines_.require_line("Meshes:");
        } while (lines_.take_label("Frames") || lines_.take_label("Frame"));
        for (std::size_t meshes = labelled_count("Meshes"); meshes > 0; --meshes) {
            read_mesh();
        }
        lines_.require_line("Materials:");
        for (std::size_t materials = labelled_count("Materials"); materials > 0; --materials) {
            read_material();
        }
        if (highest_material_ >= std::ssize(level_.material_names)) {
            refuse_at(highest_material_line_, FailureKind::bad_value, "material {} does not exist: the file has {}",
                      highest_material_, level_.material_names.size());
        }
        if (unchosen_ != 0) {
            level_.notes.push_back(say("left out {} of other meshes", count_text(unchosen_, "triangle")));
        }
        return std::move(level_);
    }

private:
    std::size_t labelled_count(std::string_view label) {
        if (!lines_.take_label(label)) {
            lines_.fail(FailureKind::structure, "{}: should stand here; is a count before it wrong?", label);
        }
        return lines_.count("the count");
    }

    template <class ReadLine>
    std::size_t read_counted(std::string_view count_name, std::string_view line_name, ReadLine read_line) {
        lines_.require_line(count_name);
        const std::size_t count = lines_.count(count_name);
        for (std::size_t index = 0; index < count; ++index) {
            lines_.require_line(line_name);
            read_line();
            lines_.require_end();
        }
        return count;
    }

    void read_mesh() {
        lines_.require_line("a mesh");
        const std::string_view name = lines_.name("the mesh's name");
        const bool chosen = objects_.named(name).is_taken();
        if (chosen) {
            level_.start_part(SceneNode::none, name, "mesh " + in_quotes(name), level_.positions.size());
        }
        lines_.integer("the mesh's flags");
        const std::int32_t material = lines_.integer("the material");
        if (material < no_material) {
            lines_.fail(FailureKind::bad_value, "material {} does not exist; -1 stands for none", material);
        }
        lines_.require_end();
        if (material > highest_material_) {
            highest_material_ = material;
            highest_material_line_ = lines_.line_offset();
        }
        const auto first = static_cast<std::uint32_t>(level_.positions.size());
        const std::size_t vertices = read_counted("the vertex count", "a vertex", [&] {
            lines_.integer("the vertex's flags");
            level_.add_position(lines_.point("coordinate"));
            level_.vertex_origins.offsets.push_back(lines_.line_offset());
            lines_.point("the texture coordinate or bone");
        });
        read_counted("the normal count", "a normal", [&] {
            // Exporters write NaN for the normal of a flat face, and it does not matter here.
            if (lines_.word().empty() || lines_.word().empty() || lines_.word().empty()) {
                lines_.fail(FailureKind::syntax, "a normal needs three numbers; is the count before it too large?");
            }
        });
        read_counted("the triangle count", "a triangle", [&] { read_triangle(first, vertices, material, chosen); });
    }

    void read_triangle(std::uint32_t first, std::size_t vertices, std::int32_t material, bool chosen) {
        lines_.integer("the triangle's flags");
        std::array<std::uint32_t, 3> corners{};
        for (std::uint32_t& corner : corners) {
            corner = first + lines_.index("vertex index", vertices);
        }
        lines_.point("normal index");
        lines_.integer("the smoothing group");
        if (!chosen) {
            ++unchosen_;
            return;
        }
        level_.indices.insert(level_.indices.end(), corners.begin(), corners.end());
        level_.end_polygon(3, material);
        level_.polygon_origins.offsets.push_back(lines_.line_offset());
    }

    void read_material() {
        lines_.require_line("a material");
        if (!lines_.peek().starts_with('"')) {
            lines_.fail(FailureKind::structure, "a material's name, in quotes, should stand here");
        }
        level_.material_names.emplace_back(lines_.name("the material's name"));
        for (int line = 1; line < 9; ++line) {
            lines_.require_line("the rest of a material");
        }
    }

    LineScanner lines_;
    ObjectFilter& objects_;
    LevelExport level_;
    std::int32_t highest_material_ = no_material;
    std::uint64_t highest_material_line_ = 0;
    std::size_t unchosen_ = 0;
};

LevelExport read_milkshape(const ReaderInput& input) {
    return MilkShapeReader{input}.read();
}

Evidence recognise_milkshape(const Sample& sample) {
    return first_word_if(sample.text.starts_with("// MilkShape") ||
                         (sample.starts_with_label() && sample.starts_with_one_of({"frames", "frame", "meshes"})));
}

constexpr ExportReader milkshape_reader{.read = read_milkshape};

} // namespace

FormatRow milkshape_format() {
    FormatRow row = export_row<milkshape_reader>(Format::milkshape, "milkshape", "", recognise_milkshape);
    row.shared_extensions = ".txt";
    return row;
}

} // namespace navcheck
