#include <navcheck/import.hpp>

#include "io/encoding.hpp"
#include "io/foreign_formats.hpp"
#include "io/line_finder.hpp"
#include "io/source_reader.hpp"
#include "navmesh/refusal.hpp"
#include "to_ground.hpp"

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

} // namespace navcheck
