#pragma once

// What the readers share.

#include "base/refusal.hpp"
#include "base/source_reader.hpp"
#include "formats/engines.hpp"

namespace navcheck {

struct PolygonFile {
    PolygonMesh mesh;
    ImportRecord record{};
    /// The text in which offsets count, unless the file is binary.
    std::optional<Source> text{};
    std::vector<Finding> findings{};
    std::vector<Marker> markers{};
};

/// A document that has the polygons, and no ground yet.
Document document_of(PolygonFile file, Format format);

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

/// Growing the arrays would copy each many times. A guess that is too high only costs addresses.
void reserve_polygons(PolygonMesh& mesh, std::size_t vertices, std::size_t polygons, std::size_t corners);

/// A position as the file has it, in a form that can be sorted.
using OwnPlace = std::array<double, 3>;

inline OwnPlace own_place(const Point& at) {
    return {at.x, at.y, at.z};
}

/// Makes two edges twins, and walls of those that were their twins before.
void make_twins(PolygonMesh& mesh, PolygonEdgeId a, PolygonEdgeId b);

/// The `mend` of an engine that stores neighbours. It connects the edges that do meet, and makes walls of the rest.
std::optional<MendedPolygons> mend_neighbours(const PolygonMesh& given);

/// Makes twins of the edges from `first` on whose stored neighbours agree, and records those that do not.
/// `stored` has a polygon that exists, or none, for each of those edges.
void join_stored_neighbours(PolygonMesh& mesh, PolygonEdgeId first, std::span<const PolygonId> stored);

} // namespace navcheck
