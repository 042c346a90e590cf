#pragma once

#include <navcheck/import.hpp>

#include <functional>

namespace navcheck {

inline constexpr std::int32_t no_material = -1;
/// A material named so, followed by a number, has that surface type. It is how written OBJ keeps them.
inline constexpr std::string_view surface_material_prefix = "surfaceType_";

/// Where the vertices, or the polygons, of a source stand in it.
struct Origins {
    /// For a text source, the offset of each.
    std::vector<std::uint64_t> offsets;
    /// For any other, what one is called there.
    std::function<std::string(std::size_t)> part;
};

/// What every reader yields. `sizes` and `materials` have one entry for each polygon.
struct Level : Polygons {
    Origins vertex_origins;
    Origins polygon_origins;
    /// The text in which offsets count.
    std::optional<Source> text;
    /// What the reader left out.
    std::vector<std::string> notes;
    std::vector<Marker> markers;

    std::uint32_t add_position(const Point& position);
    /// Makes a polygon of the last `corners` indices.
    void end_polygon(std::size_t corners, std::int32_t material);
};

/// Refuses a source that has, or would make, more vertices or faces than any mesh may.
void require_within_limit(std::size_t count, std::string_view plural);

/// Chooses the objects that `--object` names.
class ObjectFilter {
public:
    explicit ObjectFilter(const ImportOptions& options) : wanted_(options.objects), found_(wanted_.size()) {}

    [[nodiscard]] bool takes_all() const { return wanted_.empty(); }
    /// Notes that the source has this name, and says whether it was asked for.
    bool matches(std::string_view name);
    /// Refuses, listing the names that exist, if one that was asked for does not.
    void require_all_found() const;

private:
    std::vector<std::string> wanted_;
    std::vector<bool> found_;
    std::vector<std::string> seen_;
    bool saw_more_ = false;
};

/// What a reader is given.
struct ReaderInput {
    const Source& source;
    /// UTF-8 without NULs for a text format, else the file's bytes.
    std::string_view content;
    ObjectFilter& objects;
};

/// How one kind of level export is read.
struct LevelReader {
    Level (*read)(const ReaderInput& input) = nullptr;
    /// Null if every file of the format is text.
    bool (*is_binary)(std::string_view content) = nullptr;
    /// The files that it names, as it spells them. Null if it can name none.
    std::vector<std::string> (*companion_names)(std::string_view content) = nullptr;

    [[nodiscard]] bool is_text(std::string_view content) const { return is_binary == nullptr || !is_binary(content); }
};

#define NAVCHECK_DECLARE_READER(name, library, extensions, recognise, read, write) LevelReader read();
NAVCHECK_FORMATS(NAVCHECK_DECLARE_READER)
#undef NAVCHECK_DECLARE_READER

/// Refuses a format that is no level export.
LevelReader reader_of(Format format);

} // namespace navcheck
