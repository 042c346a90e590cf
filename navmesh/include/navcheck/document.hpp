#pragma once

#include <navcheck/agent.hpp>
#include <navcheck/element_tree.hpp>
#include <navcheck/finding.hpp>
#include <navcheck/format.hpp>
#include <navcheck/ground_mesh.hpp>
#include <navcheck/link.hpp>

#include <map>
#include <memory>
#include <span>

namespace navcheck {

struct PolygonMesh;
struct SourceLayout;
struct Origins;

/// An attribute of a `vert` or `tri` that has no known meaning.
struct ExtraAttribute {
    /// The vertex or face that carries it.
    Subject owner;
    Attribute attribute;
    bool operator==(const ExtraAttribute&) const = default;
};

/// A way of spelling that a reader accepts, and that the mesh itself does not record.
enum class Quirk : std::uint8_t {
    utf16,
    byte_order_mark,
    doctype,
    comment,
    processing_instruction,
    minus_one_connection,
    whole_decimal,    ///< `4.0` where an integer belongs
    oversized_number, ///< too big for 32 bits, and held as the nearest value that is not
};

struct QuirkUse {
    std::size_t count = 0;
    std::uint64_t first_offset = 0;
    /// The first use as it was written, for numbers.
    std::string first_text;
    bool operator==(const QuirkUse&) const = default;
};

/// The end of a tokenised file from token 255 on, whose layout is not known.
struct RawBlock {
    std::string bytes{};
    /// How many elements are open where it starts.
    std::uint32_t depth = 0;
    std::uint64_t offset = 0;
    /// The file's tables, since the bytes may hold its tokens.
    std::vector<std::string> element_names{};
    /// Each with its type, 1 to 7.
    std::vector<std::pair<std::uint8_t, std::string>> attribute_names{};
};

/// A place that a file gives a name.
struct Marker {
    std::string name;
    /// In mesh units.
    Point at;
    bool operator==(const Marker&) const = default;
};

/// How a mesh was made from level geometry.
struct ImportRecord {
    /// The axes, scale and bounds, and whatever was left out, each as a sentence.
    std::vector<Message> notes;
    /// Causes that only the importer can see. They are added to the hints of a report that has errors.
    std::vector<Hint> hints;
    /// The source's named nodes, whichever objects were taken.
    std::vector<Marker> markers{};
    /// For generated ground: the agent and the cells that it was made for.
    std::optional<Bake> generation{};

    /// For a level export: its objects and materials. See <navcheck/source_layout.hpp>.
    std::shared_ptr<const SourceLayout> layout{};
};

struct SourceNumbers {
    /// Of what the library made itself, such as a vertex where a face was cut.
    static constexpr std::uint32_t none = UINT32_MAX;
    /// For each face, the polygon that it is, or is a part of.
    std::vector<std::uint32_t> polygons;
    /// For each vertex, the source's, or the first of those that were welded into it.
    std::vector<std::uint32_t> vertices;
};

/// A mesh with the rest of its file.
struct Document {
    GroundMesh mesh;
    /// Every element but the `vert` and `tri` of the mesh, with `mesh3D` as the first section.
    /// Empty for a mesh that did not come from a ground-mesh file.
    ElementTree tree{};

    std::vector<ExtraAttribute> extra_attributes{};
    std::optional<RawBlock> raw_block{};
    /// What it was read from.
    Format format = Format::xml;
    std::map<Quirk, QuirkUse> quirks{};
    std::optional<ImportRecord> import_record{};
    /// Where each face and vertex stands in the file, for the library's own use. Null for a mesh that was built in
    /// memory.
    std::shared_ptr<const Origins> origins{};
    /// The polygons that `mesh` was first made from, if an engine other than PathEngine is to judge them.
    std::shared_ptr<const PolygonMesh> polygons{};
    /// Off-mesh connections, placed on `mesh`, beside those that `tree` has.
    std::vector<Link> links{};
    /// What reading the file found. A check reports each whose rule it runs.
    std::vector<Finding> findings{};
};

} // namespace navcheck
