#include "tools/navcheck/commands.hpp"
#include "api/hand_over.hpp"
#include "base/text.hpp"
#include "formats/table.hpp"
#include "report/descriptions.hpp"
#include "tools/navcheck/batch.hpp"
#include "tools/navcheck/config.hpp"
#include "tools/navcheck/destinations.hpp"
#include "tools/navcheck/file_plan.hpp"
#include "tools/navcheck/in_order.hpp"
#include "tools/navcheck/output.hpp"
#include "tools/navcheck/pairs.hpp"

#include <navcheck/pictures.hpp>

namespace navcheck::tool {
namespace {

bool names_an_output(const Settings& settings) {
    return settings.output || settings.out_dir || settings.in_place;
}

void write_converted(const Input& input, const Settings& settings, Outcome& outcome) {
    if (outcome.exit_code == ExitCode::success || settings.force) {
        write_output(input, settings, outcome);
    }
}

void write_repaired(const Input& input, const Settings& settings, Outcome& outcome) {
    const bool in_place = settings.in_place || overwrites_input(input, settings);
    if (in_place && settings.drop_sections) {
        outcome = Outcome{input.name()};
        refuse(FailureKind::unsupported, "--drop-sections may not write over its input; name another output");
    }
    if (const FormatRow& row = row_of(outcome.document()->format);
        in_place && !settings.to && !row.why_not_written.empty()) {
        outcome = Outcome{input.name()};
        throw Refusal{why_unwritable(row.format).value_or(Failure{})};
    }
    if (outcome.exit_code != ExitCode::success || !names_an_output(settings)) {
        return;
    }
    // An import that chose or made the ground has changed it, whatever the repair did.
    const Document& document = *outcome.document();
    const ImportOptions& given = settings.import;
    const bool is_whole_file =
        is_patched(outcome) || ((!document.import_record || (given.ground == GroundFrom::all_faces &&
                                                             given.objects.empty() && given.skipped_objects.empty())) &&
                                !given.drop_links && !given.drop_markers && !given.drop_layers);
    if (in_place && outcome.changes.empty() && is_whole_file &&
        settings.to.value_or(document.format) == document.format) {
        outcome.notes.emplace_back("nothing needed repair, so the file was left untouched");
        return;
    }
    write_output(input, settings, outcome);
}

FileWork drawing(const Invocation& invocation) {
    const std::filesystem::path path = invocation.settings.output.value_or("");
    const std::string extension = to_lower(path_text(path.extension()));
    const bool is_3d = extension == ".glb" || extension == ".gltf";
    if (path != "-" && extension != ".html" && extension != ".htm" && extension != ".svg" && !is_3d) {
        usage_error("name a new picture with -o FILE.html, -o FILE.svg or -o FILE.glb");
    }
    return [=](const Input&, const Settings&, Outcome& outcome) {
        write_whole(path, value_or_refuse(is_3d                 ? draw_gltf(outcome, extension == ".gltf")
                                          : extension == ".svg" ? draw_svg(outcome)
                                                                : draw_html(outcome)));
        outcome.output = path_text(path);
    };
}

} // namespace

ExitCode run_check(const Invocation& invocation) {
    return run_batch(invocation, find_inputs(invocation), Task::check);
}

ExitCode run_convert(const Invocation& invocation) {
    const Inputs inputs = find_inputs(invocation);
    check_output_options(inputs, invocation);
    return run_batch(invocation, inputs, Task::load, write_converted);
}

ExitCode run_fix(const Invocation& invocation) {
    const Inputs inputs = find_inputs(invocation);
    if (!invocation.settings.dry_run || names_an_output(invocation.settings)) {
        check_output_options(inputs, invocation);
    }
    return run_batch(invocation, inputs, Task::repair, write_repaired);
}

ExitCode run_view(const Invocation& invocation) {
    const Inputs inputs{{only_input(invocation)}};
    const FileWork draw = drawing(invocation);
    return run_batch(invocation, inputs, Task::check,
                     [&](const Input& input, const Settings& settings, Outcome& outcome) {
                         draw(input, settings, outcome);
                         // A picture of a faulty mesh is a job done.
                         outcome.exit_code = ExitCode::success;
                     });
}

ExitCode run_route(const Invocation& invocation) {
    const Inputs inputs{{only_input(invocation)}};
    const Configured configured = configure(invocation, inputs);
    if (const Settings& settings = *configured.settings.front(); settings.goals.empty() && settings.routes.empty()) {
        usage_error(
            "there is no route to answer: give --start and --goal, or a [[route]] for this file in navcheck.toml");
    }
    return run_batch(invocation, inputs, Task::route, invocation.draws() ? drawing(invocation) : FileWork{});
}

ExitCode run_diff(const Invocation& invocation) {
    const Inputs inputs = pair_inputs(invocation);
    if (invocation.draws() && inputs.size() > 1) {
        usage_error("-o draws one level, and these folders have {}", inputs.size());
    }
    return run_batch(invocation, inputs, Task::check, invocation.draws() ? drawing(invocation) : FileWork{});
}

ExitCode run_info(const Invocation& invocation) {
    Input input = only_input(invocation);
    const Configured configured = configure(invocation, std::array{input});
    const Settings& settings = *configured.settings.front();
    require_no_file_lost(invocation, std::array{input}, configured);
    if (settings.format != "text" && settings.format != "json") {
        usage_error("info gives text or json");
    }
    std::string description;
    ProgressLine progress{{&input, 1}, invocation};
    const auto describe = [&](std::size_t) {
        Settings own = settings;
        own.progress = progress.of(0);
        if (const Result<Document> document = read_input(input, own); !document) {
            input.failure = document.failure();
        } else {
            description = settings.format == "json"
                              ? describe_as_json(input.name(), *document)
                              : describe_as_text(input.name(), *document,
                                                 shown_units(settings.units, *document, settings.import.placement));
        }
        return Outcome{};
    };
    for_each_in_order({&input, 1}, 1, progress, describe, [](const Outcome&) {});
    if (input.failure) {
        return run_batch(invocation, {{input}}, Task::check);
    }
    write_stream(stdout, description);
    return ExitCode::success;
}

ExitCode run_explain(const Invocation& invocation) {
    if (invocation.arguments.size() > 1) {
        usage_error("explain takes one rule");
    }
    const std::optional<std::string> text =
        invocation.arguments.empty() ? list_rules() : explain_rule(invocation.arguments.front());
    if (!text) {
        unknown_rule(invocation.arguments.front());
    }
    write_stream(stdout, *text);
    return ExitCode::success;
}

} // namespace navcheck::tool
