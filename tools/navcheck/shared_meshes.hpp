#pragma once

#include "formats/projects.hpp"
#include "tools/navcheck/inputs.hpp"

#include <functional>
#include <map>
#include <set>

namespace navcheck::tool {

/// Which files the scenes of a run use. They are read for that on first need, once. Threads may share it.
class UsedFiles {
public:
    UsedFiles(const Inputs& inputs, std::uint64_t max_size, SharedIndexes indexes)
        : inputs_(inputs), max_size_(max_size), indexes_(std::move(indexes)) {}

    [[nodiscard]] bool contains(const Input& input) const;
    /// Whether an input is a bake on which a scene of the run may lay links, so that only the scene knows its islands.
    [[nodiscard]] bool is_linked_by_a_scene(const Input& input) const;

private:
    const Inputs& inputs_;
    std::uint64_t max_size_;
    SharedIndexes indexes_;
    mutable std::mutex reading_;
    mutable std::optional<std::set<FileIdentity>> files_;
};

/// Sees that a fault of a mesh which several scenes use is reported once: in the file that holds it if the run has
/// that, and else in the first of the scenes. All that it is given must outlive it.
class SharedMeshes {
public:
    /// `check` gives the outcome of one of the inputs, with all its findings.
    SharedMeshes(const Inputs& inputs, const UsedFiles& used, std::function<Outcome(std::size_t)> check);

    /// Whether an input may hold or use such a mesh, so that all its findings are needed.
    [[nodiscard]] static bool may_share(const Input& input);

    /// Whether an input is a resource with no polygons, into which a script bakes for a scene of the run. That scene
    /// says that it is unbaked.
    [[nodiscard]] bool is_left_to_scenes(std::size_t input, const Outcome& outcome) const;

    /// The outcome of an input without what another file reports. Nothing if there is no such thing. Its verdict stays,
    /// since the engine meets the fault in each scene.
    std::optional<Outcome> without_repeats(std::size_t input, const Outcome& outcome);

private:
    /// The mesh's number in its file, the rule, and the polygon with its tile of a bake.
    using Fault = std::tuple<std::uint32_t, std::string, std::optional<std::uint32_t>, std::string>;
    using Faults = std::map<Fault, std::size_t>;
    struct Reported {
        std::string by;
        Faults faults;
    };

    static Fault fault_of(const Finding& finding);
    /// Those of the meshes that a file holds, which is empty for the outcome's own. Each counts as often as one region
    /// has it.
    static Faults faults_in(const Outcome& outcome, const std::string& file);
    /// What has been or will be reported of a file's meshes. Null if that falls to `outcome`, which is then noted.
    const Reported* reported_of(const std::string& file, const Outcome& outcome);

    const Inputs& inputs_;
    const UsedFiles& used_;
    std::function<Outcome(std::size_t)> check_;
    std::map<FileIdentity, std::size_t> input_of_file_;
    std::map<FileIdentity, Reported> reported_;
};

} // namespace navcheck::tool
