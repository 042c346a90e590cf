#pragma once

#include <navcheck/repair.hpp>

#include "baseline.hpp"

namespace navcheck::tool {

/// What a command made of one input.
struct Outcome {
    std::string path;
    Report report{};
    ExitCode exit_code = ExitCode::success;
    /// Found in a folder, and no mesh.
    bool skipped = false;
    /// The file that was written.
    std::optional<std::string> output{};
    /// What was changed or left out on the way.
    std::vector<std::string> notes{};
    std::vector<Change> changes{};
    std::map<std::string, std::size_t> change_counts{};
    std::vector<Change> refusals{};

    /// What the baseline accepts in this file.
    Accepted accepted{};

    /// Takes the report on a document, less what is accepted, and sets the exit code.
    void judge(const Document& document, Report full, const Settings& settings);
    /// Records a failure that came after the mesh was checked.
    void add_failure(const Failure& failure);
};

struct Summary {
    std::size_t valid = 0;
    std::size_t invalid = 0;
    std::size_t unreadable = 0;
    std::size_t skipped = 0;
    ExitCode exit_code = ExitCode::success;

    void add(const Outcome& outcome);
    [[nodiscard]] std::size_t files() const { return valid + invalid + unreadable; }
};

} // namespace navcheck::tool
