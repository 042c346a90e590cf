#pragma once

#include "navmesh/level.hpp"
#include "repair/repair_level.hpp"

#include <navcheck/document.hpp>
#include <navcheck/profile.hpp>
#include <navcheck/repair.hpp>

namespace navcheck {

namespace patching {
class Storage;
} // namespace patching

// What the verbs ask of the engines that take polygons. These functions report bad input with refuse().

/// Polygons whose joins have been mended.
struct MendedPolygons {
    PolygonMesh mesh;
    std::vector<Change> changes{};
};

/// How a valid ground mesh must change for an engine to join it as it is connected.
struct EngineFit {
    /// Nothing if the mesh is fit as it is.
    std::optional<Reshaped> reshaped;
    /// Their subjects are faces of the mesh that was given.
    std::vector<Change> changes;
    std::vector<Message> notes;
};

/// An engine's own search for a path, over polygons that must outlive it.
class EngineSearch {
public:
    /// A place on a polygon, in the file's own coordinates.
    struct End {
        PolygonId polygon;
        Point at;
    };

    EngineSearch() = default;
    EngineSearch(const EngineSearch&) = delete;
    EngineSearch& operator=(const EngineSearch&) = delete;
    virtual ~EngineSearch() = default;

    /// The least limit with which the engine arrives. Nothing if it never does. It knows no steps and no slopes.
    virtual std::optional<std::size_t> need(const End& start, const End& goal, const Filter& filter) = 0;
};

/// How an engine searches, and how it gives up.
struct SearchCode {
    std::unique_ptr<EngineSearch> (*make)(const PolygonMesh& mesh) = nullptr;
    /// 0 if it has none, or that is the game's choice.
    std::uint32_t usual_limit = 0;
    /// What the limit counts, and what the game raises it with.
    std::string_view counted{};
    std::string_view setting{};
};

/// What one of the library's own engines does beyond its rules. Each function is null if it does no such thing.
struct detail::EngineCode {
    /// The format that it loads.
    Format format;
    /// Joins any polygons as the engine would, in place of whatever joined them before.
    void (*join)(PolygonMesh& mesh, const ImportOptions& options) = nullptr;
    /// Cures the engine's errors in its own file, as far as joining can. No two polygons lose their way to each other.
    /// Nothing if there is no such error.
    std::optional<MendedPolygons> (*mend)(const PolygonMesh& mesh) = nullptr;
    /// How its own file, which the mesh was read from, is patched.
    std::unique_ptr<patching::Storage> (*storage)(const PolygonMesh& mesh) = nullptr;
    /// Changes a valid mesh as little as it can. What it refuses with is reported under the name `misfit`.
    EngineFit (*fit)(const Level& level, const ImportOptions& options) = nullptr;
    std::string_view misfit{};
    SearchCode search{};
    /// For a name that stands for whichever version a file's project has: the profile of that version.
    const EngineProfile& (*version_for)(const EngineProfile& named, const Document& file,
                                        const ImportOptions& options) = nullptr;
};

/// The engine's code, if the engine has to fit a mesh to itself. Otherwise null.
inline const detail::EngineCode* fitting_code(const EngineProfile& engine) {
    return engine.code != nullptr && engine.code->fit != nullptr ? engine.code : nullptr;
}

/// The engine that a format is for, whatever one file says of its version.
const EngineProfile& engine_of(Format format);

/// A level of any format with polygons that an engine has joined, if it is one that takes polygons. That is the same
/// level if they are joined so already.
SharedLevel as_joined_by(const EngineProfile& engine, SharedLevel level, const ImportOptions& options);

/// An engine's file with its joins mended, or the same level if they need nothing. What was done is added to `changes`.
SharedLevel with_joins_mended(SharedLevel level, std::vector<Change>& changes);

/// A valid ground mesh from a file's polygons, with its links.
Ground make_ground(const Document& file);

} // namespace navcheck
