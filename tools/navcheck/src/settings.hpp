#pragma once

#include <navcheck/load.hpp>

#include "pipeline/mesh_options.hpp"

#include <optional>
#include <string>
#include <vector>

namespace navcheck::tool {

enum class ExitCode : std::uint8_t { success = 0, rule_broken = 1, trouble = 2 };
enum class Command : std::uint8_t { check, explain, info, convert, fix, view };
enum class ReportFormat : std::uint8_t { text, json, sarif, junit, github, msvc };
enum class ColourChoice : std::uint8_t { automatic, always, never };

/// Ends the run with a message and exit code 2.
template <class... Args>
[[noreturn]] void usage_error(fmt::format_string<Args...> format, Args&&... args) {
    refuse(FailureKind::bad_value, format, std::forward<Args>(args)...);
}

/// What the options say.
struct Settings : MeshSettings {
    /// Rule names, "warning" and "note".
    std::vector<std::string> fail_on;

    ReportFormat format = ReportFormat::text;
    std::vector<std::pair<ReportFormat, std::filesystem::path>> report_files;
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
    std::optional<std::filesystem::path> baseline;
    std::optional<std::filesystem::path> write_baseline;

    std::optional<std::filesystem::path> output;
    std::optional<std::filesystem::path> out_dir;
    bool in_place = false;
    bool force = false;
    bool dry_run = false;
};

struct Option;

/// One use of an option. A flag's value is "true" or "false".
struct Assignment {
    const Option* option = nullptr;
    std::string value;
};

struct Invocation {
    Command command = Command::check;
    std::vector<std::string> arguments;
    /// In the order of the option table.
    std::vector<Assignment> assignments;
    Settings settings;

    [[nodiscard]] bool writes_files() const {
        return command == Command::convert || command == Command::fix || command == Command::view;
    }
};

} // namespace navcheck::tool
