#pragma once

// All that a file says, and the options with which it is read and written.

#include <navcheck/geometry.hpp>
#include <navcheck/mesh.hpp>
#include <navcheck/progress.hpp>
#include <navcheck/result.hpp>
#include <navcheck/source.hpp>

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace navcheck {

struct EngineProfile;
namespace detail {
class ProjectIndexes;
struct Holes;
} // namespace detail

enum class UpAxis : std::uint8_t { y, z };

/// What a file's coordinates mean. In a plane, z is 0.
enum class Axes : std::uint8_t { space, plane_y_up, plane_y_down };

/// Where one space lies in another, unscaled: the directions of its three axes, and its origin.
struct Pose {
    Point x{1, 0, 0};
    Point y{0, 1, 0};
    Point z{0, 0, 1};
    Point origin{};
    bool operator==(const Pose&) const = default;
};

/// How a source's right-handed coordinates, with counter-clockwise front faces, become mesh units.
struct Placement {
    /// With `y`, (x, y, z) becomes (x, -z, y).
    UpAxis up = UpAxis::y;
    /// How many mesh units one unit of the source is. It must be positive. The default takes metres to centimetres.
    double scale = 100;
    /// Added after scaling, in mesh units.
    Point offset{};
    /// Reverses every face.
    bool flip = false;
    /// Negates the source's x, and keeps faces facing the way they did.
    bool mirror = false;
    /// A plane has no up axis to choose, and is placed as it lies.
    Axes axes = Axes::space;
    /// Unity keeps a mesh in a space of its own, in which it is checked. This is where that lies in the left-handed
    /// world, in which places are given and reported.
    std::optional<Pose> world{};
};

/// The parts of a Placement that a user can give. Each is empty unless it was given.
struct PlacementOptions {
    std::optional<UpAxis> up{};
    std::optional<double> scale{};
    std::optional<Point> offset{};
    bool flip = false;
    bool mirror = false;

    /// The placement of a file with these axes.
    [[nodiscard]] Placement or_defaults(Axes axes = Axes::space) const {
        const Placement usual;
        return {up.value_or(usual.up), scale.value_or(usual.scale), offset.value_or(usual.offset), flip, mirror, axes};
    }
};

/// Which faces of a source become the ground.
enum class GroundFrom : std::uint8_t {
    all_faces,
    /// The faces that face up within the agent's slope.
    walkable_faces,
    /// None: new ground is made wherever the agent can stand.
    generation,
};

/// Layers as a user gives them.
struct LayerChoice {
    /// Bit 0 is layer 1.
    std::uint32_t mask = 0;
    /// More layers, by the names that the project gives them.
    std::vector<std::string> names{};
    bool operator==(const LayerChoice&) const = default;
};

/// Which ground and links an agent uses. What is not given is as the engine's own agent has it.
struct FilterOptions {
    /// It uses what is on any of `layers` and on none of `not_layers`.
    std::optional<LayerChoice> layers{};
    std::optional<LayerChoice> not_layers{};
    std::optional<std::vector<std::int32_t>> not_surfaces{};
    /// More of those, by the names that the project gives them.
    std::vector<std::string> not_surface_names{};
    /// One of Unity's, by its name or its id.
    std::optional<std::string> agent_type{};
    bool operator==(const FilterOptions&) const = default;
};

/// What a file says of its layers as a whole.
struct Layering {
    /// Those that the engine's own agent uses.
    std::uint32_t usual = UINT32_MAX;
    /// From layer 1 on. A layer that has no name has an empty one, or none.
    std::vector<std::string> names{};
    /// Surface type n is layer n + 1, and has its name, as Unity's areas do.
    bool are_surface_types = false;
};

/// Lengths are in mesh units.
struct ImportOptions {
    PlacementOptions placement{};
    /// Merges vertices with the same x and y whose heights differ by at most 0.01.
    bool weld = true;
    /// The objects, groups, nodes or meshes to take; all when empty. Unless one has just that name, each is a glob.
    std::vector<std::string> objects{};
    /// The surface type of a material, by its name or a glob. The others are numbered in order of first use.
    std::map<std::string, std::int32_t> surfaces{};
    GroundFrom ground = GroundFrom::all_faces;
    /// Whom ground is generated for, and who is recorded in Detour's tiles. `walkable_faces` heeds its slope. Its
    /// radius is 0 by default, because PathEngine adds the agent's shape itself.
    Agent agent{};
    /// The spacing of the samples for generation. At least 1.
    std::optional<double> cell_size{};
    /// How many threads may work on one mesh; 0 for one for each core. Generation uses them all. Reading, checking and
    /// comparing a large mesh use two. It makes no difference to the result.
    unsigned threads = 0;
    /// Hears of generation. A run has its own in RunSettings.
    Progress progress{};

    /// Whose rules the mesh is for. If null, it is the engine of the file's own format, and PathEngine for an export.
    const EngineProfile* engine = nullptr;
    /// For a mesh that goes to an engine from another format, a folder in the project whose settings apply. If it is
    /// empty, the engine's defaults do.
    std::filesystem::path project_folder{};
    /// For writing Detour: the side of a tile. By default there is one tile, if that can hold the mesh.
    std::optional<std::int32_t> tile_size{};
    /// As `objects`, but these are left out with all that lies below them, whatever was chosen.
    std::vector<std::string> skipped_objects{};
    /// For writing glTF: JSON with the buffer inside it, in place of GLB, as under the extension `.gltf`.
    bool gltf_as_text = false;
    /// Write no links. Without this, a repair or a format that would lose one is refused.
    bool drop_links = false;
    /// Write no markers.
    bool drop_markers = false;
    /// Write only the ground of one agent, with no layers. Without this, an output that would open more is refused.
    bool drop_layers = false;
    /// The only one of Unity's agent types to read, by its name or its id.
    std::optional<std::string> agent_type{};
    /// For the library's own use: lets the files of one run share what has been found out about their projects.
    std::shared_ptr<detail::ProjectIndexes> project_indexes{};

    [[nodiscard]] double cell_size_or_default() const { return cell_size.value_or(10); }
};

/// Level geometry in its source's own axes and units.
struct Polygons {
    std::vector<Point> positions{};
    /// The corners of all polygons, one after another.
    std::vector<std::uint32_t> indices{};
    /// The number of corners of each polygon; empty when all are triangles.
    std::vector<std::uint32_t> sizes{};
    /// For each polygon its material, or -1 for none; empty when none has one.
    std::vector<std::int32_t> materials{};
    /// A material without a name here is named by its number.
    std::vector<std::string> material_names{};
};

struct Attribute {
    std::string name;
    std::string value;
    bool operator==(const Attribute&) const = default;
};

struct Element {
    std::string name;
    std::vector<Attribute> attributes{};
    /// Its text content; empty when that is only blanks.
    std::string text{};
    /// 0 for the root, 1 for a section, and so on.
    std::uint32_t depth = 0;
    /// Where it starts in the source, in bytes.
    std::uint64_t offset = 0;

    [[nodiscard]] std::optional<std::string_view> attribute(std::string_view attribute_name) const;
};

/// Elements in document order, each followed by its descendants. An ElementId indexes `elements`.
struct ElementTree {
    std::vector<Element> elements;

    static constexpr ElementId root{0};
    [[nodiscard]] const Element& operator[](ElementId id) const { return elements[id.index()]; }
    /// The elements directly inside `parent`: all, or those of one name. None when `parent` is none.
    [[nodiscard]] std::vector<ElementId> children(ElementId parent, std::string_view name = {}) const;
    /// The first element of that name directly inside `parent`, or none.
    [[nodiscard]] ElementId child(ElementId parent, std::string_view name) const;
    /// Every element of that name, at any depth.
    [[nodiscard]] std::vector<ElementId> find_all(std::string_view name) const;
    /// The index after the last descendant of an element.
    [[nodiscard]] std::size_t subtree_end(ElementId id) const;
};

namespace detail {
/// What an engine's own code keeps of a file beside its polygons.
struct EngineData {
    virtual ~EngineData() = default;
};
} // namespace detail

/// Whether a polygon is walked on and, if not, why.
enum class PolygonState : std::uint8_t {
    ground,
    too_few_corners,
    bad_corner,       ///< a corner does not exist, or is not finite
    after_bad_corner, ///< Godot drops the rest of a region after such a polygon
    obstacle,         ///< the file, or `--walkable-only`, says that it is no floor
    set_aside,        ///< its region is disabled, or `--object` chose another. It still takes part in joining
    duplicate,        ///< a repair dropped it
    outside_tile,     ///< a corner lies far outside the bounds of its Detour tile
};

/// A tile, a region, a cell of a tile map, or all of a file that has none of those.
struct PolygonGroup {
    enum class Kind : std::uint8_t { whole, tile, region, cell };
    Kind kind = Kind::whole;
    /// A tile's "x, y" or "x, y, layer"; the node path of a region or a tile map.
    std::string name{};
    PolygonId first{0};
    /// What the file calls that polygon.
    std::uint32_t first_number = 0;
    /// Where its polygons are stored, if that is not the input itself.
    std::string file{};
    /// Where the first polygon stands in the input, and how far apart polygons are, unless they have `offsets`.
    std::optional<std::uint64_t> offset{};
    std::uint32_t stride = 0;
    /// For Godot: only regions on one map are joined, and across a margin only if both allow it. For Unity, the map is
    /// the number of its agent type among `agent_types`.
    std::uint32_t map = 0;
    bool uses_margin = true;
    /// One bit for each of a Godot region's navigation layers.
    std::uint32_t layers = 1;
    /// As in Place.
    std::string mesh_file{};
    std::optional<std::uint32_t> mesh_number{};
    /// For a cell: its coordinates, and the number of its tile among `tile_names`.
    std::array<std::int16_t, 3> cell{};
    std::uint32_t tile = 0;
    /// The cell is flipped, and has the corners of each polygon in the opposite order to the file's.
    bool lists_backwards = false;
    /// For a tile in a scene, the path of the object whose surface loads it.
    std::string object{};
};

/// A way from one edge to another, in one direction, where the two are not simply twins.
struct EdgeContact {
    enum class Kind : std::uint8_t {
        portal, ///< across the border of a Detour tile
        margin, ///< between the free edges of two Godot regions
        stray,  ///< to a stored neighbour that does not agree
    };
    PolygonEdgeId from;
    PolygonEdgeId to;
    Kind kind = Kind::portal;
};

struct BadNeighbour {
    enum class Cause : std::uint8_t { missing, not_walkable, no_shared_edge, not_mutual };
    PolygonEdgeId edge;
    /// The number that the file stores for the neighbour.
    std::int64_t number = 0;
    Cause cause = Cause::missing;
};

/// Detour's detail meshes, which give heights.
struct PolygonDetail {
    struct Range {
        std::uint32_t first_vertex = 0;
        std::uint32_t first_triangle = 0;
        std::uint8_t vertex_count = 0;
        std::uint8_t triangle_count = 0;
    };
    /// There is one range for each polygon, or none at all if the file has no detail meshes.
    std::vector<Range> ranges;
    std::vector<Point> vertices;
    /// An index below the polygon's number of corners is that corner. The rest count on through its own vertices.
    std::vector<std::array<std::uint8_t, 3>> triangles;
};

/// One of Unity's kinds of agent. Each has a map to itself.
struct AgentType {
    std::int32_t id = 0;
    /// Empty if the project gives it none.
    std::string name{};
    /// How its first surface was baked. Nothing if none has been read.
    std::optional<Bake> bake{};
    /// False if another one was chosen.
    bool is_read = true;
};

/// An upright prism that is cut out of the ground of one map, in the coordinates of the polygons.
struct Obstacle {
    /// The path of its object.
    std::string name;
    /// Convex, and listed as a polygon that faces up is. Its heights do not count.
    std::vector<Point> outline{};
    double low = 0;
    double high = 0;
    std::uint32_t map = 0;
    /// Where it stands in the input.
    std::uint64_t offset = 0;
};

/// What an engine's file says, right or wrong, in its own numbers, and how that engine joins it.
struct PolygonMesh {
    /// The engine that joined it, and whose rules judge it. Every reader sets it.
    const EngineProfile* engine = nullptr;

    /// How a polygon that faces up is listed, seen from above. In a plane, most of each group's area decides.
    bool lists_clockwise = false;
    /// From the file's coordinates to mesh units.
    Placement placement{};

    std::vector<Point> vertices{};
    /// If a scene has turned or moved the vertices, each as it is stored. The shapes of polygons are judged by these.
    std::vector<Point> stored_vertices{};
    /// For each edge, the vertex at its start. Only that of a polygon with a bad corner may not exist.
    std::vector<std::uint32_t> corners{};
    /// For each edge, its polygon.
    std::vector<PolygonId> owners{};
    /// For each polygon its first edge, and then the number of edges.
    std::vector<std::uint32_t> first_edges{0};
    std::vector<PolygonState> states{};
    /// The tiles or regions, in the order of their polygons. There is at least one.
    std::vector<PolygonGroup> groups{};
    /// Each of these is for each polygon, or empty: where it stands in the input, and Detour's area and flags.
    std::vector<std::uint64_t> offsets{};
    std::vector<std::uint8_t> areas{};
    std::vector<std::uint32_t> flags{};
    PolygonDetail detail{};
    /// What the tiles of Godot's cells are called in their tile sets.
    std::vector<std::string> tile_names{};
    /// In a source that has other names for its polygons than numbers, what one is called.
    std::function<std::string(std::size_t)> name_of{};

    /// For each edge, the one that it is joined to from end to end and both ways, or none.
    std::vector<PolygonEdgeId> twins{};
    std::vector<EdgeContact> contacts{};
    /// The off-mesh connections that the engine attaches, with their ends where it puts them, in mesh units.
    std::vector<Link> links{};

    /// The stored neighbours that could not be joined.
    std::vector<BadNeighbour> bad_neighbours{};

    /// How the first tile or region was baked, if the file says.
    std::optional<Bake> bake{};
    /// For Unity, one for each map. Those that have ground come first.
    std::vector<AgentType> agent_types{};
    /// They leave the polygons whole, and make holes in the ground.
    std::vector<Obstacle> obstacles{};
    /// For the library's own use.
    std::shared_ptr<const detail::EngineData> engine_data{};

    /// Makes a polygon of the corners that were appended since the last one.
    PolygonId end_polygon();

    [[nodiscard]] IdRange<PolygonId> polygon_ids() const { return IdRange<PolygonId>{states.size()}; }
    [[nodiscard]] IdRange<PolygonEdgeId> edge_ids() const { return IdRange<PolygonEdgeId>{corners.size()}; }
    [[nodiscard]] PolygonState state(PolygonId polygon) const { return states[polygon.index()]; }
    [[nodiscard]] bool is_ground(PolygonId polygon) const { return state(polygon) == PolygonState::ground; }
    [[nodiscard]] std::uint32_t size(PolygonId polygon) const {
        return first_edges[polygon.index() + 1] - first_edges[polygon.index()];
    }
    /// Edge k runs from corner k to the next.
    [[nodiscard]] PolygonEdgeId edge(PolygonId polygon, std::uint32_t k) const {
        return PolygonEdgeId{first_edges[polygon.index()] + k};
    }
    [[nodiscard]] PolygonId owner(PolygonEdgeId id) const { return owners[id.index()]; }
    [[nodiscard]] std::uint32_t number(PolygonEdgeId id) const { return id.index() - first_edges[owner(id).index()]; }
    [[nodiscard]] PolygonEdgeId next(PolygonEdgeId id) const {
        const std::uint32_t polygon = owner(id).index();
        return PolygonEdgeId{id.index() + 1 == first_edges[polygon + 1] ? first_edges[polygon] : id.index() + 1};
    }
    [[nodiscard]] PolygonEdgeId twin(PolygonEdgeId id) const { return twins[id.index()]; }
    /// The vertex must exist.
    [[nodiscard]] const Point& start(PolygonEdgeId id) const { return vertices[corners[id.index()]]; }
    [[nodiscard]] const Point& end(PolygonEdgeId id) const { return start(next(id)); }
    [[nodiscard]] const PolygonGroup& group(PolygonId polygon) const;
    /// The number of a polygon's group, and the polygons of a group by its number.
    [[nodiscard]] std::size_t group_number(PolygonId polygon) const {
        return static_cast<std::size_t>(&group(polygon) - groups.data());
    }
    [[nodiscard]] IdRange<PolygonId> polygons_of(std::size_t group) const {
        return {groups[group].first, group + 1 < groups.size() ? groups[group + 1].first : PolygonId{states.size()}};
    }
};

struct PolygonInfo {
    /// How many polygons are walked on.
    std::size_t polygon_count = 0;
    /// How many islands they form as the engine connects them, without links.
    std::size_t island_count = 0;
    /// Their area from above, in square mesh units.
    double area = 0;
};

/// Counts the polygons and islands of any mesh, valid or not, in close to linear time.
PolygonInfo measure(const PolygonMesh& mesh);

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
    /// Each name comes with the code of its type, 1 to 7.
    std::vector<std::pair<std::uint8_t, std::string>> attribute_names{};
};

/// A place that a file gives a name.
struct Marker {
    std::string name;
    /// Its position in mesh units.
    Point at;
    /// It is a node with some other job, such as a mesh. A route may name it, and only then is it written.
    bool has_other_job = false;
    /// What a glTF node has beside its place, as in SourcePart.
    std::string properties{};
    /// The world of a Godot scene that it is in, as FaceAttribute::map numbers them.
    std::uint32_t map = 0;
    /// For a node of a scene: its path from the root, and its groups.
    std::string path{};
    std::vector<std::string> groups{};
    /// For one of Unity's agents: the id of its type, and the layers that it walks on.
    std::optional<std::int32_t> agent_type{};
    std::uint32_t agent_layers = UINT32_MAX;
    /// For one of Unity's objects, where it stands in the input.
    std::optional<std::uint64_t> offset{};
    bool operator==(const Marker&) const = default;
};

/// How a mesh was made from level geometry.
struct ImportRecord {
    /// The axes, scale and bounds, and whatever was left out, each as a sentence.
    std::vector<Message> notes;
    /// Causes that only the importer can see. They are added to the hints of a report that has errors.
    std::vector<Hint> hints;

    /// For generated ground: the agent and the cells that it was made for.
    std::optional<Bake> generation{};

    /// For a level export: its objects and materials. See <navcheck/source_layout.hpp>.
    std::shared_ptr<const SourceLayout> layout{};
};

struct SourceNumbers {
    /// The number of anything that the library made itself, such as a vertex where a face was cut.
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
    /// The named places, beside the anchors that `tree` has. Those of a scene are here whichever objects were taken.
    std::vector<Marker> markers{};
    /// What reading the file found. A check reports each whose rule it runs.
    std::vector<Finding> findings{};
    /// Nothing if its format has no layers.
    std::optional<Layering> layering{};
    /// Where obstacles have cut the ground, for the library's own use. Null if there are none.
    std::shared_ptr<const detail::Holes> holes{};
};

} // namespace navcheck
