#include "base/encoding.hpp"
#include "base/foreign_formats.hpp"
#include "base/refusal.hpp"
#include "base/source_reader.hpp"
#include "base/text.hpp"
#include "formats/exports/level_export.hpp"
#include "formats/exports/to_ground.hpp"

#include <navcheck/import.hpp>

#include <algorithm>
#include <numeric>

namespace navcheck {
namespace {

void require_consistent(Polygons& polygons) {
    if (polygons.sizes.empty()) {
        polygons.sizes.assign(polygons.indices.size() / 3, 3);
    }
    if (std::accumulate(polygons.sizes.begin(), polygons.sizes.end(), std::uint64_t{0}) != polygons.indices.size() ||
        std::ranges::any_of(polygons.sizes, [](std::uint32_t size) { return size < 3; })) {
        refuse(FailureKind::structure, "the {} indices do not make up the polygons, each of three corners or more",
               polygons.indices.size());
    }
    if (!polygons.materials.empty() && polygons.materials.size() != polygons.sizes.size()) {
        refuse(FailureKind::structure, "there are {} materials for {} polygons", polygons.materials.size(),
               polygons.sizes.size());
    }
    polygons.materials.resize(polygons.sizes.size(), no_material);
    require_within_limit(polygons.positions.size(), "vertices");
    require_within_limit(polygons.indices.size() - 2 * polygons.sizes.size(), "faces");
    const auto wild =
        std::ranges::find_if(polygons.indices, [&](std::uint32_t index) { return index >= polygons.positions.size(); });
    if (wild != polygons.indices.end()) {
        refuse(FailureKind::bad_value, "index {} names position {}, and there are {}", wild - polygons.indices.begin(),
               *wild, polygons.positions.size());
    }
}

} // namespace

Result<Document> import_polygons(Polygons polygons, const ImportOptions& options) {
    return guarded([&] {
        require_consistent(polygons);
        LevelExport level;
        static_cast<Polygons&>(level) = std::move(polygons);
        level.vertex_origins.part = [](std::size_t index) { return fmt::format("position {}", index); };
        level.polygon_origins.part = [](std::size_t index) { return fmt::format("polygon {}", index); };
        return to_ground(std::move(level), options);
    });
}

Result<Document> import_level(const Source& source, Format format, const ImportOptions& options) {
    if (row_of(format).kind != FileKind::level_export) {
        return Failure{FailureKind::unsupported, fmt::format("{} is not a level export", to_string(format))};
    }
    return guarded([&] { return row_of(format).read({{&source, 1}, format, options}); });
}

Document read_export(const ReadJob& job, const ExportReader& reader) {
    const Source& source = job.source();
    const ImportOptions& options = job.options;
    refuse_foreign_formats(source);
    std::string content = SourceReader{source}.all();
    if (content.starts_with("\x1bLua")) {
        refuse(FailureKind::unsupported, "the file is compiled Lua, which is not safe to load; give its source text");
    }
    std::optional<Source> text;
    if (reader.is_text(content)) {
        DecodedText decoded = decode_text(std::move(content));
        text = source_of_text(source, decoded);
        content = std::move(decoded.text);
    }
    try {
        if (text) {
            refuse_nul(content);
            refuse_merge_conflict(content);
        }
        ObjectFilter objects{options};
        LevelExport level = reader.read({source, content, objects});
        if (objects.start_again()) {
            level = reader.read({source, content, objects});
        }
        std::ranges::move(objects.require_all_found(), std::back_inserter(level.notes));
        content = std::string{};
        level.text = text;
        Document document = to_ground(std::move(level), options);
        document.format = job.format;
        return document;
    } catch (Refusal& refusal) {
        if (text) {
            find_lines(*text, {&refusal.failure.place});
        }
        throw;
    }
}

std::uint32_t LevelExport::add_position(const Point& position) {
    require_within_limit(positions.size() + 1, "vertices");
    positions.push_back(position);
    return static_cast<std::uint32_t>(positions.size() - 1);
}

void LevelExport::end_polygon(std::size_t corners, std::int32_t material) {
    sizes.push_back(static_cast<std::uint32_t>(corners));
    materials.push_back(material);
    require_within_limit(indices.size() - 2 * sizes.size(), "faces");
}

void LevelExport::start_part(std::uint32_t node, std::string_view object, std::string name, std::size_t first_vertex) {
    constexpr std::size_t longest_name = 1000;
    if (!layout.parts.empty() && layout.parts.back().first_polygon == sizes.size()) {
        layout.parts.pop_back();
        part_nodes.pop_back();
    }
    layout.parts.push_back({std::string{object.substr(0, longest_name)}, std::move(name),
                            static_cast<std::uint32_t>(sizes.size()), static_cast<std::uint32_t>(first_vertex)});
    layout.parts.back().properties = node != SceneNode::none ? nodes[node].properties : "";
    part_nodes.push_back(node);
}

std::function<std::string(std::size_t)> naming(std::vector<Stretch> stretches, std::string_view kind) {
    return [stretches = std::move(stretches), kind](std::size_t index) {
        const Stretch& found = *std::prev(std::ranges::upper_bound(stretches, index, {}, &Stretch::first));
        return fmt::format("{}, {} {}", found.name, kind, index - found.first + found.number);
    };
}

void SceneSize::add(const SceneSize& each, std::uint64_t times) {
    constexpr std::uint64_t most_placements = 2'000'000;
    // Past this, any factor is too much, and below it no product overflows.
    const auto total = [&](std::uint64_t count) {
        constexpr std::uint64_t plenty = 2 * max_mesh_elements;
        return std::min(std::min(count, plenty) * std::min(times, plenty), plenty);
    };
    placements += total(each.placements);
    if (placements > most_placements) {
        refuse(FailureKind::limit, "the scene places more than the limit of {} meshes and primitives", most_placements);
    }
    require_within_limit(vertices += total(each.vertices), "vertices");
    require_within_limit(faces += total(each.faces), "faces");
}

namespace {

std::filesystem::path portable_path(std::string_view name) {
    std::string portable{name};
    std::ranges::replace(portable, '\\', '/');
    return path_from_text(portable);
}

} // namespace

std::string read_companion(const Source& source, std::string_view name) {
    namespace fs = std::filesystem;
    if (const std::optional<Source> given = source.companion(portable_path(name))) {
        return SourceReader{*given}.all();
    }
    if (!source.is_file()) {
        refuse(FailureKind::io, "cannot read {}: the input is not a file, and so has no folder{}", in_quotes(name),
               source.has_companions() ? ", and no companion has that name" : "");
    }
    std::error_code error;
    const fs::path folder = fs::canonical(fs::absolute(source.path(), error).parent_path(), error);
    const fs::path path = fs::weakly_canonical(folder / portable_path(name), error);
    if (error || name.find('\0') != std::string_view::npos || std::ranges::mismatch(folder, path).in1 != folder.end()) {
        refuse(FailureKind::io, "{} is not below the file's own folder, and is not read", in_quotes(name));
    }
    if (!fs::is_regular_file(path, error)) {
        refuse(FailureKind::io, "cannot read {}: there is no such file beside this one", in_quotes(name));
    }
    return SourceReader{value_or_refuse(Source::from_file(path, std::max(default_max_size, source.size())))}.all();
}

std::vector<std::filesystem::path> export_companions(const Source& source, const ExportReader& reader) {
    if (reader.companion_names == nullptr) {
        return {};
    }
    const Result<std::vector<std::string>> names = guarded([&] {
        std::string content = SourceReader{source}.all();
        if (reader.is_text(content)) {
            content = decode_text(std::move(content)).text;
        }
        return reader.companion_names(content);
    });
    std::vector<std::filesystem::path> paths;
    for (const std::string& name : names ? *names : std::vector<std::string>{}) {
        paths.push_back(source.path().parent_path() / portable_path(name));
    }
    return paths;
}

} // namespace navcheck
