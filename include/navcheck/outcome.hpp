#pragma once

#include <navcheck/baseline.hpp>
#include <navcheck/mesh.hpp>
#include <navcheck/repair.hpp>
#include <navcheck/settings.hpp>

namespace navcheck {

class Level;
namespace detail {
struct InputFiles;
} // namespace detail

/// The verdict on a run, as the command exits with it.
enum class ExitCode : std::uint8_t { success = 0, rule_broken = 1, trouble = 2 };

/// All that a run made of one input. Copies share the mesh.
struct Outcome {
    /// The input's path as reports give it, or `-` for bytes that have no name.
    std::string path = "-";
    /// The report, without what the baseline accepts. After a repair it is on the repaired mesh.
    Report report{};
    ExitCode exit_code = ExitCode::trouble;
    /// The file is sound, but it is some other kind of document.
    bool not_a_mesh = false;
    /// Set this to have reports count the input, and say no more of it.
    bool skipped = false;
    /// The file that was written.
    std::optional<std::string> output{};
    /// What was changed or left out on the way.
    std::vector<Message> notes{};

    /// These four are the log of a repair, as in RepairResult.
    std::vector<Change> changes{};
    std::map<std::string, std::size_t> change_counts{};
    std::vector<Change> refusals{};
    std::vector<FaceId> source_faces{};

    /// The answers to the routes, in the order in which they were asked for.
    std::vector<RouteAnswer> routes{};

    /// What the baseline accepts in this file.
    AcceptedFindings accepted{};
    /// The rules of the run, from which reports take remedies.
    RuleSet rules{};

    /// For the library's own use.
    std::shared_ptr<const Level> level{};
    HalfEdgeMesh valid_mesh{};
    std::shared_ptr<const detail::InputFiles> files{};

    /// How reports print positions, lengths and areas, and where pictures in 3D put them.
    ShownUnits units{};
    /// For a diff, the path of the older mesh.
    std::optional<std::string> compared_with{};
    /// That of the run's agent. Pictures show what it bars.
    Filter filter{};
    /// The engine whose own file the input is, in whose words reports speak. Null for a ground mesh or an export.
    const EngineProfile* file_engine = nullptr;
    /// How many regions of a scene have no polygons, and so could not be checked.
    std::size_t unbaked = 0;
    /// The other files of the run under which faults of its meshes are reported, and left out here.
    std::vector<std::string> reported_in{};
    /// Its routes were answered, and no other rule was run.
    bool is_only_walked = false;

    /// What was read or, after a repair, made; valid or not. Null when the input could not be read. If no rule needed
    /// the ground of another engine's file, the first call makes it, and gives null if that fails.
    [[nodiscard]] const Document* document() const;
    /// The mesh if it was held to PathEngine's gates and passed, or else one with no faces. It lasts as long as this.
    [[nodiscard]] HalfEdgeMesh mesh() const& { return valid_mesh; }
    [[nodiscard]] HalfEdgeMesh mesh() const&& = delete;
    /// True when the report has a finding of one of the `route_rules`.
    [[nodiscard]] bool breaks_a_route() const;
    /// Frees the mesh, which only saving and pictures need.
    void release_mesh();

    /// Records that the input could not be read or, later, that its output could not be written.
    void add_failure(const Failure& failure);
};

/// The count of many outcomes.
struct Summary {
    std::size_t valid = 0;
    std::size_t invalid = 0;
    std::size_t unreadable = 0;
    std::size_t skipped = 0;
    /// The gravest.
    ExitCode exit_code = ExitCode::success;

    /// The models that a Godot project had, and that were not asked for.
    std::size_t passed_over = 0;
    /// The regions that have no polygons.
    std::size_t unbaked = 0;
    /// How many of the valid ones are diffs, and how many of those found a change.
    std::size_t compared = 0;
    std::size_t changed = 0;

    void add(const Outcome& outcome);
    [[nodiscard]] std::size_t files() const { return valid + invalid + unreadable; }
};

} // namespace navcheck
