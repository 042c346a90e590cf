#pragma once

// What the readers share.

#include "engines/stages.hpp"
#include "io/line_finder.hpp"
#include "navmesh/refusal.hpp"

namespace navcheck {

struct PolygonFile {
    PolygonMesh mesh;
    ImportRecord record{};
    /// The text in which offsets count, unless the file is binary.
    std::optional<Source> text{};
};

PolygonFile read_detour(std::span<const Source> sources, const ImportOptions& options);
PolygonFile read_godot(const Source& source, const ImportOptions& options);
PolygonFile read_polyanya(const Source& source, const ImportOptions& options);

struct TextFile {
    /// UTF-8, with blanks in place of a byte-order mark.
    std::string content;
    Source source;
};

TextFile decode_text_file(const Source& source, std::string bytes);

/// Gives a line and an excerpt to what `work` refuses with.
template <class Work>
auto finding_lines(const Source& text, Work&& work) {
    try {
        return std::forward<Work>(work)();
    } catch (Refusal& refusal) {
        find_lines(text, {&refusal.failure.place});
        throw;
    }
}

/// Refuses a mesh that is about to have more vertices or corners than any may.
void require_room(const PolygonMesh& mesh, std::size_t more_vertices, std::size_t more_corners);

/// Makes twins of the edges from `first` on whose stored neighbours agree, and records those that do not.
/// `stored` has a polygon that exists, or none, for each of those edges.
void join_stored_neighbours(PolygonMesh& mesh, PolygonEdgeId first, std::span<const PolygonId> stored);

} // namespace navcheck
