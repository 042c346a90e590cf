#pragma once

#include "base/file_identity.hpp"
#include "tools/navcheck/settings.hpp"

namespace navcheck::tool {

struct Input {
    std::filesystem::path path;
    /// Below the folder that was named, or else just the file's name.
    std::filesystem::path relative;
    bool found_in_folder = false;
    /// Why it is known to be unreadable before it is opened.
    std::optional<Failure> failure{};
    /// For a map, its `.mmtile` files. Its path is then a pattern that stands for them.
    std::vector<std::filesystem::path> tiles{};
    /// For a diff: the level that it is compared with, and whether this side of the pair has no level.
    std::shared_ptr<const Input> older{};
    bool is_absent = false;
    /// A required route names it, so it is not skipped if it holds no mesh.
    bool is_required = false;

    [[nodiscard]] bool is_standard_input() const { return !found_in_folder && path == "-"; }
    [[nodiscard]] FileIdentity identity() const { return is_standard_input() ? FileIdentity{0} : FileIdentity{path}; }
    /// As reports give it.
    [[nodiscard]] std::string name() const;
};

struct Inputs : std::vector<Input> {
    /// The models in a Godot project, which it yields only when they are asked for.
    std::size_t passed_over = 0;
    /// The files whose extension a mesh may have, and whose start shows that they are none.
    std::size_t skipped = 0;
};

/// The files that the arguments stand for: in their order, and sorted within each folder. A folder does not yield
/// what an earlier run wrote there: the output folder, and reports.
Inputs find_inputs(const Invocation& invocation);

/// The same for one argument.
Inputs inputs_at(const std::string& argument, const Invocation& invocation);

/// For a command that takes exactly one file, or a folder with the tiles of one map.
Input only_input(const Invocation& invocation);

/// One source, or those of its tiles.
Result<std::vector<Source>> open_input(const Input& input, const Settings& settings);
Result<Document> read_input(const Input& input, const Settings& settings);

} // namespace navcheck::tool
