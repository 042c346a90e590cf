#pragma once

#include "formats/exports/scene_node.hpp"
#include "formats/table.hpp"
#include "navmesh/draft.hpp"
#include "navmesh/object_filter.hpp"
#include "navmesh/origins.hpp"

#include <navcheck/import.hpp>
#include <navcheck/source.hpp>
#include <navcheck/source_layout.hpp>

#include <functional>
#include <vector>

namespace navcheck {

inline constexpr std::int32_t no_material = -1;
/// A material named so, followed by a number, has that surface type. It is how written OBJ keeps them.
inline constexpr std::string_view surface_material_prefix = "surfaceType_";

/// A comment of OBJ that starts so gives a surface type, and then the name of the material that has it.
inline constexpr std::string_view surface_comment_prefix = "# surfaceType ";

/// The vertices, or the polygons, from `first` on belong to one primitive of one node.
struct Stretch {
    std::size_t first = 0;
    std::string name;
    /// The number of the first within its primitive.
    std::size_t number = 0;
};

/// For `RecordPlaces::part`. `kind` must last as long as the result.
std::function<std::string(std::size_t)> naming(std::vector<Stretch> stretches, std::string_view kind);

/// What every reader yields. `sizes` and `materials` have one entry for each polygon.
struct LevelExport : Polygons {
    RecordPlaces vertex_origins;
    RecordPlaces polygon_origins;
    /// The text in which offsets count.
    std::optional<Source> text;
    /// What the reader left out.
    std::vector<Message> notes;

    /// Readers fill in the parts and, if they skip any polygons, the numbers.
    SourceLayout layout;
    /// For a scene: its nodes, parents first, and the node of each part.
    std::vector<SceneNode> nodes;
    std::vector<std::uint32_t> part_nodes;
    /// The surface types that the file itself gives its materials, by their names.
    std::map<std::string, std::int32_t> stored_surfaces;

    /// The number in the source of a polygon that was read.
    [[nodiscard]] std::uint32_t number_of(std::size_t polygon) const {
        return layout.polygon_numbers.empty() ? static_cast<std::uint32_t>(polygon) : layout.polygon_numbers[polygon];
    }
    /// The polygons that follow are a part of a node. Their vertices start at `first_vertex`.
    void start_part(std::uint32_t node, std::string_view object, std::string name, std::size_t first_vertex);

    std::uint32_t add_position(const Point& position);
    /// Makes a polygon of the last `corners` indices.
    void end_polygon(std::size_t corners, std::int32_t material);
};

/// What a mesh, or all the instances in a scene, come to. A small file can ask for any number of them, so a reader
/// adds them up before it places one.
struct SceneSize {
    /// Of meshes and primitives.
    std::uint64_t placements = 0;
    std::uint64_t vertices = 0;
    std::uint64_t faces = 0;

    /// Refuses a sum that is past a limit.
    void add(const SceneSize& each, std::uint64_t times = 1);
};

/// What a reader is given.
struct ReaderInput {
    const Source& source;
    /// UTF-8 without NULs for a text format, else the file's bytes.
    std::string_view content;
    ObjectFilter& objects;
};

/// How one kind of level export is read.
struct ExportReader {
    LevelExport (*read)(const ReaderInput& input) = nullptr;
    /// Null if every file of the format is text.
    bool (*is_binary)(std::string_view content) = nullptr;
    /// The files that it names, as it spells them. Null if it can name none.
    std::vector<std::string> (*companion_names)(std::string_view content) = nullptr;

    [[nodiscard]] bool is_text(std::string_view content) const { return is_binary == nullptr || !is_binary(content); }
};

Document read_export(const ReadJob& job, const ExportReader& reader);
/// The files that importing a source may read beside it, without importing it. None if it cannot be read.
std::vector<std::filesystem::path> export_companions(const Source& source, const ExportReader& reader);

/// The row of a level export, which `Reader` reads and nothing writes yet.
template <const ExportReader& Reader>
FormatRow export_row(Format format, std::string_view name, std::string_view extensions,
                     Evidence (*recognise)(const Sample&)) {
    return {.format = format,
            .name = name,
            .extensions = extensions,
            .kind = FileKind::level_export,
            .recognise = recognise,
            .read = [](const ReadJob& job) { return read_export(job, Reader); },
            .companions = [](const Source& source, const SharedIndexes&) { return export_companions(source, Reader); },
            .has_objects = true};
}

/// Reads a file that a source names, which must lie below the source's own folder.
std::string read_companion(const Source& source, std::string_view name);

} // namespace navcheck
