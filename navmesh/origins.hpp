#pragma once

#include <navcheck/document.hpp>
#include <navcheck/source.hpp>

#include <functional>
#include <memory>
#include <optional>
#include <span>

namespace navcheck {

/// Where the records of one kind, the vertices or the polygons, stand in a file.
struct RecordPlaces {
    /// In bytes, for each record. Empty if the records have no offsets, or a `stride`.
    std::vector<std::uint64_t> offsets{};
    /// For records of one size that lie in a row: the offset of the first, and the size.
    std::uint64_t first = 0;
    std::uint32_t stride = 0;
    /// For a file in which records have no offsets, what one is called there.
    std::function<std::string(std::size_t)> part{};

    [[nodiscard]] std::optional<std::uint64_t> offset_of(std::uint32_t record) const;
};

struct FileRecords {
    RecordPlaces vertices{};
    RecordPlaces polygons{};
};

/// The one table that leads from a mesh back to its file. A step that makes a new mesh from an old one makes a new
/// table from the old table, so the way back is always a single step.
struct Origins {
    /// Null if the mesh did not come from a file. All meshes that come from one file share it.
    std::shared_ptr<const FileRecords> records{};
    /// The text in which offsets count. Nothing for a binary file. It is read again only for findings that are shown.
    std::optional<Source> text{};
    /// Nothing if the file is in mesh units.
    std::optional<Placement> placement{};
    /// The record of each face and vertex. Nothing if they have the file's own numbers.
    std::optional<SourceNumbers> numbers{};
    /// For ground that was made from the document's polygons, a polygon at each vertex. Faces and vertices are then
    /// placed and named by their polygons, and not by `records`.
    std::vector<std::uint32_t> vertex_polygons{};
};

/// The origins of a mesh that was made from a document's. For each of its vertices and faces, the spans have the one
/// that it was made from, or none.
std::shared_ptr<const Origins> inherited_origins(const Document& document, std::span<const VertexId> vertices,
                                                 std::span<const FaceId> faces);

/// Where a subject starts in the file, if it has an offset. This does not read the file.
std::optional<std::uint64_t> offset_of(const Document& document, const Subject& subject);

/// The polygon that a face or a vertex was made from. None unless the ground was made from the document's polygons.
PolygonId polygon_of(const Document& document, const Subject& subject);

/// Completes places that hold at most an offset. It reads a text file again, once for all of them. Where the ground
/// was made from polygons, the sentences name those in place of faces and vertices.
void locate(const Document& document, std::span<Remark* const> remarks);

/// The point on the map that stands for a subject, from those of its corners that exist.
std::optional<Point> position_of(const GroundMesh& mesh, const Subject& subject);

/// The part by which a remark is placed: its subject or, for the whole file, the first related part.
Subject anchor_of(const Remark& remark);

/// Gives a remark the position and offset of its anchor, unless it has them.
void anchor(const Document& document, Remark& remark);

/// Gives each finding that is about a point of the ground, and not about a polygon, the face that is nearest to it.
void seat_findings(const GroundMesh& mesh, std::span<Finding> findings);

/// Works out lines and excerpts for anchored remarks.
template <class Remarks>
void locate_all(const Document& document, Remarks& remarks) {
    std::vector<Remark*> pointers;
    pointers.reserve(remarks.size());
    for (Remark& remark : remarks) {
        pointers.push_back(&remark);
    }
    locate(document, pointers);
}

} // namespace navcheck
