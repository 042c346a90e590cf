#include "base/encoding.hpp"
#include "base/source_reader.hpp"
#include "base/text.hpp"
#include "formats/exports/level_export.hpp"
#include "formats/exports/line_scanner.hpp"
#include "formats/omesh/oshape.hpp"
#include "formats/omesh/shapes.hpp"
#include "geometry/affine.hpp"

#include <set>

namespace navcheck {
namespace {

constexpr std::size_t most_omesh_faces = 5'000'000;
constexpr std::array<std::string_view, 7> modifier_names{"at", "rotate", "scale", "material", "uv", "smooth", "flat"};

struct Modifiers {
    Point at;
    Point degrees;
    Point scale{1, 1, 1};
    std::int32_t material = no_material;

    [[nodiscard]] Affine transform() const {
        const Point x = direction(degrees.x);
        const Point y = direction(degrees.y);
        const Point z = direction(degrees.z);
        const Affine about_x{{1, 0, 0}, {0, x.x, x.y}, {0, -x.y, x.x}};
        const Affine about_y{{y.x, 0, -y.y}, {0, 1, 0}, {y.y, 0, y.x}, at};
        const Affine about_z{{z.x, z.y, 0}, {-z.y, z.x, 0}, {0, 0, 1}};
        return about_y.after(about_x).after(about_z).after(scaling(scale));
    }
};

struct ShapeLine {
    const Shape* shape;
    ShapeValues values;
    Modifiers modifiers;
    std::uint64_t offset;
};

class OmeshReader {
public:
    explicit OmeshReader(const ReaderInput& input) : lines_(input.content, "#"), source_(input.source) {}

    LevelExport read() {
        for (bool first = true; lines_.next_line(); first = false) {
            const std::string keyword = to_lower(lines_.word());
            const auto shape = std::ranges::find(omesh_shapes(), keyword, &Shape::name);
            if (shape != omesh_shapes().end()) {
                read_shape(*shape);
            } else if (keyword == "material") {
                material_ = read_material();
            } else if (keyword == "version") {
                read_version(first);
            } else {
                std::vector<std::string_view> names{"material", "version"};
                std::ranges::transform(omesh_shapes(), std::back_inserter(names), &Shape::name);
                refuse_unknown(keyword, "a shape or a directive", names);
            }
            lines_.require_end();
        }
        // Only now is it known that they are not too much.
        std::ranges::for_each(shapes_, [&](const ShapeLine& line) { place(line); });
        return std::move(level_);
    }

private:
    [[noreturn]] void refuse_unknown(std::string_view word, std::string_view kind,
                                     std::span<const std::string_view> known) const {
        const std::string_view nearest = nearest_name(word, known);
        lines_.fail(FailureKind::syntax, "{} is not {}{}", in_quotes(word), kind,
                    nearest.empty() ? "" : fmt::format("; did you mean {}?", nearest));
    }

    void read_version(bool is_first) {
        if (!is_first) {
            lines_.fail(FailureKind::structure, "version must come before everything else");
        }
        if (lines_.integer("the version") != 1) {
            lines_.fail(FailureKind::unsupported, "only version 1 is known");
        }
    }

    std::int32_t read_material() {
        const std::string_view name = lines_.name("the material's name");
        const auto [found, is_new] = materials_.try_emplace(name, static_cast<std::int32_t>(materials_.size()));
        if (is_new) {
            level_.material_names.emplace_back(name);
        }
        return found->second;
    }

    double read_extent(std::string_view what, bool may_be_zero) {
        const double value = lines_.number(what);
        if (value < 0 || (value == 0 && !may_be_zero) || value > 1e15) {
            lines_.fail(FailureKind::bad_value, "{} must be {}, and below 10^15", what,
                        may_be_zero ? "0 or more" : "positive");
        }
        return value;
    }

    std::span<const Region2D> read_shape_file() {
        const std::string_view name = lines_.name("the shape file");
        if (!shape_files_.contains(name)) {
            std::string text;
            Result<std::vector<Region2D>> regions = guarded([&] {
                text = decode_text(read_companion(source_, name)).text;
                refuse_nul(text);
                return read_oshape(text);
            });
            if (!regions) {
                Place place = regions.failure().place;
                find_lines(Source::from_string(text), {&place});
                lines_.fail(regions.failure().kind, "{}{}",
                            place.line == 0 ? "" : fmt::format("{}:{}: ", shorten(name), place.line),
                            regions.failure().message);
            }
            if (regions->empty()) {
                lines_.fail(FailureKind::structure, "{} has no solid region", in_quotes(name));
            }
            shape_files_[name] = std::move(*regions);
        }
        return shape_files_[name];
    }

    void read_parameter(const Parameter& parameter, ShapeValues& values) {
        std::array<double, 2>& value = values.keyed[parameter.key];
        const auto read_count = [&] {
            return static_cast<double>(std::clamp(lines_.integer(parameter.key), parameter.least, parameter.most));
        };
        switch (parameter.kind) {
        case ParameterKind::count:
            value = {read_count()};
            break;
        case ParameterKind::count_pair:
            value = {read_count(), read_count()};
            break;
        case ParameterKind::file:
            values.regions = read_shape_file();
            break;
        case ParameterKind::mark:
            break;
        default:
            value = {read_extent(parameter.key, parameter.kind == ParameterKind::extent_or_zero ||
                                                    parameter.kind == ParameterKind::zero_or_one)};
        }
        if (parameter.kind == ParameterKind::zero_or_one && value[0] != 0 && value[0] != 1) {
            lines_.fail(FailureKind::bad_value, "{} must be 0 or 1", parameter.key);
        }
        if (parameter.kind == ParameterKind::sweep && value[0] > 360) {
            lines_.fail(FailureKind::bad_value, "sweep must be at most 360");
        }
    }

    void read_uv() {
        constexpr std::array<std::string_view, 6> modes{"xz", "xy", "zy", "box", "cylindrical", "spherical"};
        if (const std::string mode = to_lower(lines_.name("the uv mode"));
            std::ranges::find(modes, mode) == modes.end()) {
            refuse_unknown(mode, "a uv mode", modes);
        }
        if (lines_.next_is_number()) {
            lines_.number("the uv scale");
            lines_.number("the second uv scale");
        }
    }

    void read_modifier(std::string_view key, Modifiers& modifiers) {
        if (key == "at") {
            modifiers.at = lines_.point("a value of at");
        } else if (key == "rotate") {
            modifiers.degrees = lines_.point("a value of rotate");
        } else if (key == "scale") {
            const double x = lines_.number("scale");
            modifiers.scale = lines_.next_is_number()
                                  ? Point{x, lines_.number("the y scale"), lines_.number("the z scale")}
                                  : Point{x, x, x};
            if (modifiers.scale.x == 0 || modifiers.scale.y == 0 || modifiers.scale.z == 0) {
                lines_.fail(FailureKind::bad_value, "scale must not be 0");
            }
        } else if (key == "material") {
            modifiers.material = read_material();
        } else if (key == "uv") {
            read_uv();
        } else if (key == "smooth" && lines_.next_is_number()) {
            lines_.number("the smoothing angle");
        }
    }

    void read_shape(const Shape& shape) {
        ShapeValues values;
        Modifiers modifiers{.at = {}, .degrees = {}, .material = material_};
        while (values.size.size() < shape.sizes) {
            values.size.push_back(read_extent("the size", false));
        }
        std::vector<std::string_view> keys{modifier_names.begin(), modifier_names.end()};
        std::ranges::transform(shape.parameters, std::back_inserter(keys), &Parameter::key);
        std::set<std::string> seen;
        for (std::string key; !(key = to_lower(lines_.word())).empty();) {
            if (std::ranges::find(keys, key) == keys.end()) {
                refuse_unknown(key, fmt::format("a key of {}", shape.name), keys);
            }
            if (!seen.insert(key).second) {
                lines_.fail(FailureKind::syntax, "{} is given twice", key);
            }
            const auto parameter = std::ranges::find(shape.parameters, key, &Parameter::key);
            parameter == shape.parameters.end() ? read_modifier(key, modifiers) : read_parameter(*parameter, values);
        }
        for (const Parameter& parameter : shape.parameters) {
            if (!parameter.absent && !values.keyed.contains(parameter.key)) {
                refuse_at(lines_.line_offset(), FailureKind::structure, "{} needs {}", shape.name, parameter.key);
            }
            values.keyed.try_emplace(parameter.key,
                                     std::array{parameter.absent.value_or(0), parameter.absent.value_or(0)});
        }
        try {
            shape.build(values, counter_);
        } catch (Refusal& refusal) {
            refusal.failure.place.offset = lines_.line_offset();
            throw;
        }
        if (counter_.faces > most_omesh_faces) {
            refuse_at(lines_.line_offset(), FailureKind::limit,
                      "the shapes up to here have more than the limit of {} faces", most_omesh_faces);
        }
        shapes_.push_back({&shape, std::move(values), modifiers, lines_.line_offset()});
    }

    void place(const ShapeLine& line) {
        Solid solid;
        line.shape->build(line.values, solid);
        // A shape from a file keeps that file's origin.
        if (line.values.regions.empty()) {
            solid.centre();
        }
        const Modifiers& modifiers = line.modifiers;
        const Affine transform = modifiers.transform();
        const auto first = static_cast<std::uint32_t>(level_.positions.size());
        for (const Point& position : solid.positions) {
            level_.add_position(transform(position));
        }
        for (std::vector<std::uint32_t>& polygon : solid.polygons) {
            if (transform.mirrors()) {
                std::ranges::reverse(polygon);
            }
            std::ranges::transform(polygon, std::back_inserter(level_.indices),
                                   [&](std::uint32_t index) { return first + index; });
            level_.end_polygon(polygon.size(), modifiers.material);
        }
        level_.vertex_origins.offsets.resize(level_.positions.size(), line.offset);
        level_.polygon_origins.offsets.resize(level_.sizes.size(), line.offset);
    }

    LineScanner lines_;
    const Source& source_;
    std::vector<ShapeLine> shapes_;
    FaceCounter counter_;
    LevelExport level_;
    std::int32_t material_ = no_material;
    std::map<std::string_view, std::int32_t> materials_;
    std::map<std::string_view, std::vector<Region2D>> shape_files_;
};

std::vector<std::string> omesh_companion_names(std::string_view content) {
    std::vector<std::string> names;
    for (LineScanner lines{content, "#"}; lines.next_line();) {
        for (std::string_view word = lines.word(); !word.empty(); word = lines.word()) {
            if (equal_ignoring_case(word, "shape") && !lines.peek().empty()) {
                names.emplace_back(lines.name("the shape file"));
            }
        }
    }
    return names;
}

LevelExport read_omesh(const ReaderInput& input) {
    return OmeshReader{input}.read();
}

Evidence recognise_omesh(const Sample& sample) {
    if (sample.named == Format::omesh) {
        return Evidence::telling_extension;
    }
    return first_word_if(!sample.starts_with_label() &&
                         sample.starts_with_one_of({"version", "material", "box", "roundedbox", "plane", "wedge",
                                                    "stairs", "sphere", "icosphere", "cylinder", "cone", "capsule",
                                                    "torus", "tube", "disc", "arch", "extrude", "revolve"}));
}

constexpr ExportReader omesh_reader{.read = read_omesh, .companion_names = omesh_companion_names};

} // namespace

FormatRow omesh_format() {
    return export_row<omesh_reader>(Format::omesh, "omesh", ".omesh", recognise_omesh);
}

} // namespace navcheck
