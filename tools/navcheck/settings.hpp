#pragma once

#include "api/mesh_options.hpp"
#include "tools/navcheck/program.hpp"

#include <navcheck/run.hpp>

#include <optional>
#include <string>
#include <vector>

namespace navcheck::tool {

enum class Command : std::uint8_t { check, explain, info, convert, fix, view, route, diff };
enum class ColourChoice : std::uint8_t { automatic, always, never };

/// Ends the run with a message and exit code 2.
template <class... Args>
[[noreturn]] void usage_error(Wording<Args...> format, const Args&... args) {
    refuse(FailureKind::bad_value, format, args...);
}

/// What the options say: the settings of each run, and what only the command has.
struct Settings : RunSettings {
    std::string format = "text";
    /// Each with its format.
    std::vector<std::pair<std::string, std::filesystem::path>> report_files;
    std::optional<std::size_t> max_findings;
    ColourChoice colour = ColourChoice::automatic;
    bool quiet = false;

    std::vector<std::string> include;
    std::vector<std::string> exclude;
    bool skip_non_meshes = false;
    /// 0 for one for each core.
    unsigned jobs = 0;
    bool watch = false;
    std::optional<std::filesystem::path> config;
    bool no_config = false;
    std::optional<std::filesystem::path> baseline_file;
    std::optional<std::filesystem::path> write_baseline;

    std::optional<std::filesystem::path> output;
    std::optional<std::filesystem::path> out_dir;
    bool in_place = false;
    bool force = false;
    bool dry_run = false;
};

struct Invocation {
    Command command = Command::check;
    std::vector<std::string> arguments;
    /// The options that navcheck.toml can give too, and the others of a run, in the order of their table.
    std::vector<Assignment> assignments;
    Settings settings;
    ProgressListener listener;

    [[nodiscard]] bool draws() const {
        return command == Command::view || ((command == Command::route || command == Command::diff) && settings.output);
    }
    [[nodiscard]] bool writes_files() const {
        return command == Command::convert || command == Command::fix || draws();
    }
};

} // namespace navcheck::tool
