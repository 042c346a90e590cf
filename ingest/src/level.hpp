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

Level read_obj(const ReaderInput& input);
Level read_gltf(const ReaderInput& input);
Level read_lua_mesh(const ReaderInput& input);
Level read_face_list(const ReaderInput& input);
Level read_milkshape(const ReaderInput& input);
Level read_omesh(const ReaderInput& input);

} // namespace navcheck
