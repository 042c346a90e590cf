#include "base/platform.hpp"
#include "base/utf8.hpp"
#include "tools/navcheck/commands.hpp"
#include "tools/navcheck/options.hpp"
#include "tools/navcheck/output.hpp"
#include "tools/navcheck/program.hpp"
#include "tools/navcheck/watch.hpp"
#include "tools/navcheck/wildcards.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <numeric>

namespace navcheck::tool {
namespace {

struct CommandEntry {
    Command command;
    std::string_view name;
    std::string_view usage;
    std::string_view summary;
    ExitCode (*run)(const Invocation&);
};

constexpr std::array command_table{
    CommandEntry{Command::check, "check", "[check] PATH...", "Validate files and folders; - is standard input",
                 run_check},
    CommandEntry{Command::explain, "explain", "explain [RULE]", "List the rules, or explain one", run_explain},
    CommandEntry{Command::info, "info", "info FILE", "Show counts, bounds, area, islands and sections", run_info},
    CommandEntry{Command::convert, "convert", "convert IN -o OUT", "Change the format and keep the meaning",
                 run_convert},
    CommandEntry{Command::fix, "fix", "fix IN -o OUT", "Repair a mesh, and write it only if it is then valid", run_fix},
    CommandEntry{Command::view, "view", "view FILE -o OUT", "Draw the mesh and its findings as .html or .svg",
                 run_view},
    CommandEntry{Command::route, "route", "route FILE", "Find the way from --start to each --goal, and its width",
                 run_route},
    CommandEntry{Command::diff, "diff", "diff OLD NEW",
                 "Say which ground and routes an edit lost and gained; files or folders", run_diff},
};

constexpr std::array<std::string_view, 10> group_titles{"Output",    "Repair",        "Rules", "Rules",   "Routes",
                                                        "Comparing", "Level exports", "Input", "Reports", "Running"};

/// Those that most people need come first in the help, in this order.
constexpr std::array<std::string_view, 10> common_options{"output", "in-place", "start",   "goal",   "radius",
                                                          "level",  "generate", "fail-on", "format", "quiet"};

std::string overview() {
    std::string text = "navcheck finds the faults in navigation meshes, and says where they are.\n\nUsage:\n";
    for (const CommandEntry& entry : command_table) {
        text += fmt::format("  navcheck {:<20} {}\n", entry.usage, entry.summary);
    }
    text += "\nTo start, run `navcheck .` in your project. The options that most people need:\n";
    for (const std::string_view name : common_options) {
        const Option& option = *std::ranges::find(option_table(), name, &Option::name);
        text += fmt::format("  {:<20} {}\n", fmt::format("--{} {}", name, option.value_name), option.help);
    }
    return text +
           "\n`navcheck COMMAND --help` lists all of a command's options, and `navcheck --version` gives the version.\n"
           "Exit code: 0 sound or done, 1 a mesh breaks a rule or has changed, 2 bad usage or a file cannot be "
           "read or written.\n";
}

ExitCode print_and_stop(std::string_view text) {
    write_stream(stdout, text);
    return ExitCode::success;
}

/// For each of the table, or null for one that the command does not take.
std::vector<const CLI::Option*> declare_options(CLI::App& app, Command command) {
    const std::span<const Option> table = option_table();
    const auto rank = [&](std::size_t index) {
        return std::pair{std::ranges::find(common_options, table[index].name) - common_options.begin(),
                         table[index].group};
    };
    // The help has the groups in the order in which they are declared.
    std::vector<std::size_t> order(table.size());
    std::iota(order.begin(), order.end(), std::size_t{0});
    std::ranges::stable_sort(order, {}, rank);
    std::vector<const CLI::Option*> declared(table.size());
    for (const std::size_t index : order) {
        const Option& option = table[index];
        if ((option.used_by & commands(command)) == 0) {
            continue;
        }
        const std::string name = fmt::format("{}--{}", option.name == "output" ? "-o," : "", option.name);
        // Values are taken as text and converted by us: CLI11 would read 010 as 8.
        CLI::Option* const parsed =
            option.value_name.empty()
                ? app.add_flag(name, option.help)->disable_flag_override()
                : app.add_option(name, option.help)->type_name(std::string{option.value_name})->take_all();
        const bool is_common = rank(index).first < std::ssize(common_options);
        parsed->group(std::string{is_common ? "Options" : group_titles[static_cast<std::size_t>(option.group)]});
        declared[index] = parsed;
    }
    return declared;
}

void take_options(std::span<const CLI::Option* const> declared, Invocation& invocation) {
    std::vector<Assignment>& assignments = invocation.assignments;
    for (std::size_t index = 0; index < declared.size(); ++index) {
        if (declared[index] == nullptr) {
            continue;
        }
        const Option& option = option_table()[index];
        for (const std::string& written : declared[index]->results()) {
            const std::string value = option.value_name.empty() ? "true" : written;
            if (option.of_run == nullptr) {
                naming_option(option.name, [&] { option.apply(invocation.settings, value); });
            } else if (option.of_run->repeats == Repeats::as_list && !assignments.empty() &&
                       assignments.back().option == option.of_run) {
                assignments.back().value += "," + value;
            } else {
                assignments.push_back({option.of_run, value});
            }
        }
    }
    apply_all(assignments, invocation.settings);
}

/// Spells out the arguments that CLI11 would misread.
std::vector<std::string> spelt_for_cli11(const std::vector<std::string>& arguments) {
    std::vector<std::string> spelt;
    bool options_ended = false;
    for (const std::string& argument : arguments) {
        options_ended = options_ended || argument == "--";
        const auto lacks_its_value = [&](const Option& option) {
            return !option.value_name.empty() && argument == fmt::format("--{}=", option.name);
        };
        if (!options_ended && argument.ends_with('=') && std::ranges::any_of(option_table(), lacks_its_value)) {
            // It would take the next argument as the value.
            spelt.insert(spelt.end(), {argument.substr(0, argument.size() - 1), ""});
        } else if (std::error_code error; argument.starts_with('[') && argument.ends_with(']') &&
                                          std::filesystem::exists(path_from_text(argument), error)) {
            // It would read the folder [old] as a list that holds "old".
            spelt.push_back("./" + argument);
        } else {
            spelt.push_back(argument);
        }
    }
    return spelt;
}

ExitCode run_command(const CommandEntry& entry, std::vector<std::string> arguments, const ProgressListener& listener) {
    CLI::App app{std::string{entry.summary}, fmt::format("navcheck {}", entry.name)};
    app.allow_windows_style_options(false);
    if (entry.command != Command::explain) {
        app.footer("A LENGTH takes a unit: 0.4m, 40cm or 16px. A bare one is in mesh units, which are centimetres, or "
                   "in a 2D\nfile pixels. A PLACE counts as the file's editor shows it.");
    }
    app.set_version_flag("--version", "navcheck " NAVCHECK_VERSION);
    const CLI::Option* const positional = app.add_option(entry.command == Command::explain ? "RULE" : "PATH")
                                              ->expected(0, -1)
                                              ->allow_extra_args()
                                              ->take_all()
                                              ->type_name("");
    const std::vector<const CLI::Option*> declared = declare_options(app, entry.command);
    arguments = spelt_for_cli11(arguments);
    std::ranges::reverse(arguments);
    try {
        app.parse(arguments);
    } catch (const CLI::CallForHelp&) {
        return print_and_stop(app.help());
    } catch (const CLI::CallForVersion& version) {
        return print_and_stop(fmt::format("{}\n", version.what()));
    } catch (const CLI::ParseError& error) {
        usage_error("{}; see `navcheck {} --help`", error.what(), entry.name);
    }
    Invocation invocation{entry.command, positional->results(), {}, {}, listener};
    if (is_windows && entry.command != Command::explain) {
        invocation.arguments = with_wildcards_expanded(invocation.arguments);
    }
    take_options(declared, invocation);
    if (invocation.settings.watch) {
        watch(invocation, entry.run);
    }
    return entry.run(invocation);
}

ExitCode run_command_line(std::vector<std::string> arguments, const ProgressListener& listener) {
    if (arguments.empty()) {
        write_stream(stderr, overview());
        return ExitCode::trouble;
    }
    if (arguments.front() == "--help" || arguments.front() == "-h") {
        return print_and_stop(overview());
    }
    for (const CommandEntry& entry : command_table) {
        if (arguments.front() == entry.name) {
            return run_command(entry, {arguments.begin() + 1, arguments.end()}, listener);
        }
    }
    return run_command(command_table.front(), std::move(arguments), listener);
}

int fail(const char* message) {
    for (const char* const text : {"navcheck: ", message, "\n"}) {
        write_bytes(stderr, text);
    }
    return static_cast<int>(ExitCode::trouble);
}

} // namespace

int run_program(std::vector<std::string> arguments, const ProgressListener& listener) {
    try {
        return static_cast<int>(run_command_line(std::move(arguments), listener));
    } catch (const OutputClosed&) {
        return static_cast<int>(ExitCode::trouble);
    } catch (const Refusal& refusal) {
        return fail(printable(refusal.failure.message).c_str());
    } catch (const std::bad_alloc&) {
        return fail("out of memory");
    } catch (const std::exception& error) {
        return fail(printable(error.what()).c_str());
    }
}

} // namespace navcheck::tool
