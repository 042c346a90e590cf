#pragma once

// What a run is asked to do.

#include <navcheck/document.hpp>
#include <navcheck/pathfinder.hpp>
#include <navcheck/result.hpp>
#include <navcheck/source.hpp>
#include <navcheck/validate.hpp>

#include <memory>

namespace navcheck {

enum class Units : std::uint8_t {
    mesh,
    /// The file's own numbers and axes; for FBX and Collada, metres with y up.
    source,
    /// The same with z up, as Blender shows them after its own import.
    blender,
};

enum class LengthUnit : std::uint8_t { unnamed, metres, centimetres, pixels };

/// What the numbers of a place, or a length that has no unit, count in.
struct Counting {
    /// By default they count in the run's `given_units`.
    std::optional<Units> units{};
    /// The navcheck.toml that they come from, if that has no version. They are then in mesh units.
    std::string unversioned_file{};
    bool operator==(const Counting&) const = default;
};

/// A length as it was written, such as "16px". What it is in mesh units is known only with the file.
struct WrittenLength {
    /// The option's name.
    std::string option;
    double number = 0;
    LengthUnit unit = LengthUnit::unnamed;
    Counting counting{};
    bool operator==(const WrittenLength&) const = default;
};

// The routes that a team requires, and the answers that `run()` gives. Lengths are in mesh units, from above.

/// An end of a route: a name, or else coordinates.
struct RoutePlace {
    /// The name or the path of a marker in the file, or else a glob of either, or "group:" and the name of a group.
    std::string name{};
    double x = 0;
    double y = 0;
    /// Without it, the other two are the level axes, and the floor nearest height 0 is meant.
    std::optional<double> z{};
    Counting counting{};
    /// A run has its places in mesh units. This is where the same numbers would be if they were meant the other way:
    /// in mesh units or, from a navcheck.toml with no version, in the file's own.
    std::optional<Point> other_reading{};
    bool operator==(const RoutePlace&) const = default;
};

struct RequiredRoute {
    RoutePlace start{};
    RoutePlace goal{};
    /// The agent's radius. By default it is that of the run, or else 0.
    std::optional<double> radius{};
    std::optional<double> max_length{};
    bool must_be_blocked = false;
    /// Where it was asked for, such as "navcheck.toml:12". May be empty.
    std::string origin{};
    /// These are the agent's too. Each that is not given is that of the run.
    FilterOptions filter{};
    std::optional<double> max_step{};
    std::optional<double> max_slope{};
    std::optional<std::uint32_t> search_limit{};
    /// As in RunSettings.
    std::vector<WrittenLength> written_lengths{};

    bool operator==(const RequiredRoute&) const = default;
};

struct AnsweredEnd {
    /// The marker's name. It is empty for a place that was given as coordinates.
    std::string name{};
    /// Where it stands or, if it is off the mesh, where it was given. Nothing for a name that matches nothing.
    std::optional<Point> at{};
    /// Why it is off the mesh, as a sentence. Empty if it is not.
    Message problem{};
    /// The face that it stands on, or the marker's element.
    Subject subject{};
    /// From where it was given to where the route starts or ends: onto the ground, and on to where the agent fits.
    Point moved{};
    /// As in Marker.
    std::optional<std::uint64_t> offset{};
    bool operator==(const AnsweredEnd&) const = default;
};

/// A part of a route that is all walked, or else is one link.
struct RouteLeg {
    bool is_link = false;
    /// The numbers of the route's points at which it starts and ends.
    std::size_t first = 0;
    std::size_t last = 0;
    double length = 0;
    /// That of the link, if it has one.
    std::string name{};
    bool operator==(const RouteLeg&) const = default;
};

/// What shuts a way that would be open without the agent's filter, or without the obstacles.
struct RouteBar {
    /// The first thing in the way, such as "ground on layer 2".
    Message what{};
    Point at{};
    /// With these the agent would get all the way, such as "--layers 1,2". Empty if no option lets it.
    Message options{};
    bool operator==(const RouteBar&) const = default;
};

/// What the engine's own search takes to arrive.
struct RouteSearch {
    std::size_t need = 0;
    std::size_t limit = 0;
    /// What the two count, "polygons" or "nodes", and the engine's setting for the limit.
    std::string_view counted{};
    std::string_view setting{};
    bool operator==(const RouteSearch&) const = default;
};

/// The answer for one of the starts and one of the goals that a required route names.
struct RouteAnswer {
    RequiredRoute asked{};
    AnsweredEnd start{};
    AnsweredEnd goal{};
    double radius = 0;
    RouteStatus status = RouteStatus::off_mesh;
    /// These two give the shortest way, when the route is open.
    double length = 0;
    std::vector<Point> points{};
    /// When open or too narrow, and a passage lies between: its width, and the two points on walls that set it.
    std::optional<double> width{};
    std::array<Point, 2> narrowest{};
    std::optional<RouteEnd> no_room_at{};
    /// When blocked: from the ground that the start reaches to the ground that reaches the goal.
    std::optional<Gap> gap{};
    /// A face at the gap, or at the narrowest place.
    FaceId face{};
    /// When open, in order.
    std::vector<RouteLeg> legs{};
    std::optional<RouteBar> bar{};
    /// When open or too far, if the engine's search has a limit.
    std::optional<RouteSearch> search{};
    /// The one that it was walked with.
    Filter filter{};
    /// When blocked, if it can be told.
    std::optional<Cause> cause{};
    /// Which of Unity's it is for, by its name or else its id.
    std::string agent_type{};
    /// The path of the obstacle that blocks it or makes it too narrow, and where that stands in the input.
    std::string obstacle{};
    std::optional<std::uint64_t> obstacle_offset{};
    /// When blocked or too narrow: the way that the agent gets, from its start up to the gap, the barrier or the door.
    std::vector<Point> approach{};

    [[nodiscard]] std::size_t links_used() const;
    /// The rule that this answer breaks; empty when it is what was required.
    [[nodiscard]] std::string_view broken_rule() const;
    bool operator==(const RouteAnswer&) const = default;
};

/// The rules that hold a mesh to its routes. They always fail a run, and no baseline accepts them.
inline constexpr std::array<std::string_view, 4> route_rules{"off-mesh", "route-blocked", "route-too-long",
                                                             "route-open"};

/// How one file's positions, lengths and areas are printed. The numbers in JSON stay in mesh units.
struct ShownUnits {
    Units units = Units::mesh;
    /// From the file's coordinates to mesh units.
    Placement placement{};
    /// That of the file's coordinates.
    LengthUnit unit = LengthUnit::metres;
    /// False for a ground mesh, which has no other coordinates than mesh units.
    bool has_source = false;

    /// From the coordinates that are shown to mesh units, unless they are those.
    [[nodiscard]] Placement shown_placement() const;
    /// Both take mesh units.
    [[nodiscard]] Point position(const Point& at) const;
    [[nodiscard]] double area(double in_mesh_units) const;
};

/// How to print the positions of a document that was read with a placement. A ground mesh has no other source units.
ShownUnits shown_units(Units units, const Document& document, const PlacementOptions& placement);

class Baseline;

enum class Task : std::uint8_t {
    check,  ///< apply the rules that are on, as `navcheck check` does
    load,   ///< apply the gates too, whatever is selected, as `navcheck convert` does
    repair, ///< repair, and judge the result as `load` does
    route,  ///< only answer the routes, as `navcheck route` does. It succeeds if every one is open
};

/// How a mesh is read, judged, repaired and written.
struct RunSettings {
    Task task = Task::check;
    ValidateOptions validation{};
    ImportOptions import{};
    /// What is not readable is refused by name.
    Readable readable = Readable::everything;
    /// For a source that is opened from a path.
    std::uint64_t max_size = default_max_size;
    /// The input's format. By default its content decides.
    std::optional<Format> from{};
    /// The output's format. By default its extension decides.
    std::optional<Format> to{};
    /// These four steer a repair, as in RepairOptions.
    bool join = false;
    bool drop_sections = false;
    bool drop_islands = false;
    std::optional<double> min_area{};

    /// What the mesh is held to. A mesh with errors is walked as a repair would leave it.
    std::vector<RequiredRoute> routes{};
    /// Each goal makes one more route from `start`; for Task::route they replace `routes`. A start that has a goal or
    /// a name takes the place of `validation.start`.
    std::optional<RoutePlace> start{};
    std::vector<RoutePlace> goals{};
    /// The agent's radius in mesh units, for routes that give none. It also turns on the search for `narrow-passage`.
    std::optional<double> radius{};
    /// How far from the ground a place may be, as in Reach. By default it is wider sideways for a bake, by its radius.
    std::optional<double> reach{};
    /// The polygons after which Godot gives up a search, or Detour's nodes; 0 for no limit. By default it is the
    /// engine's.
    std::optional<std::uint32_t> search_limit{};

    /// What fails a run besides errors: the names of rules that are on, "warning" and "note".
    std::vector<std::string> fail_on{};
    /// What it accepts is not reported. With this or `accept_warnings`, `validation.max_findings` counts as 0.
    std::shared_ptr<const Baseline> baseline{};
    /// Accept every warning and note, and list them in the outcome for a new baseline.
    bool accept_warnings = false;

    /// For the positions, lengths and areas that reports print.
    Units units = Units::mesh;

    /// The solid geometry that the mesh must fit, for the `level_rules`. `import.skipped_objects` are then the level's.
    std::optional<std::filesystem::path> level{};
    /// For a diff or a level: narrower strips are ignored. By default it is two cells of a bake.
    std::optional<double> tolerance{};

    /// What places count in. The command sets it to `units`, and so has what `set_option` gives read as a person
    /// means it: a bare length in a 2D file is pixels, and an agent of a few millimetres is refused. Without it, all
    /// that has no unit is in mesh units.
    std::optional<Units> given_units{};
    /// `set_option` lists each length here, and sets its member as for a level in metres at the usual scale. A run
    /// sets the member again where its file has it otherwise.
    std::vector<WrittenLength> written_lengths{};

    /// Hears of all that the run does, in place of those in `validation` and `import`.
    Progress progress{};
};

/// Sets one option as the command line spells it, without the dashes. A flag takes "true" or "false".
/// On failure nothing changes.
std::optional<Failure> set_option(RunSettings& settings, std::string_view name, std::string_view value);

/// The settings that the nearest navcheck.toml above a mesh gives it, or that `config` does.
Result<RunSettings> configured_settings(const std::filesystem::path& mesh,
                                        const std::optional<std::filesystem::path>& config = {});

} // namespace navcheck
