#include "tools/navcheck/destinations.hpp"
#include "api/hand_over.hpp"
#include "base/refusal.hpp"
#include "formats/table.hpp"
#include "tools/navcheck/output.hpp"

namespace navcheck::tool {

namespace fs = std::filesystem;

void check_output_options(std::span<const Input> inputs, const Invocation& invocation) {
    const Settings& settings = invocation.settings;
    if (int{settings.output.has_value()} + int{settings.out_dir.has_value()} + int{settings.in_place} != 1) {
        usage_error("say where to write, with one of -o FILE, --out-dir DIR --to FORMAT, or --in-place");
    }
    if (settings.out_dir && !settings.to) {
        usage_error("--out-dir needs --to FORMAT");
    }
    if (settings.output && inputs.size() > 1) {
        usage_error("-o takes one input; for {} use --out-dir DIR --to FORMAT", inputs.size());
    }
    // A patched file keeps its format, which may have any extension.
    const bool is_named_alike = invocation.command == Command::fix && settings.output && !inputs.empty() &&
                                settings.output->extension() == inputs.front().path.extension();
    if (settings.output && settings.output != "-" && !settings.to && !format_to_write(*settings.output) &&
        !is_named_alike) {
        usage_error("the extension of {} names no format that is written; add --to FORMAT",
                    path_text(*settings.output));
    }
    const std::optional<Format> format = settings.to ? settings.to : format_to_write(settings.output.value_or(""));
    if (const std::optional<Failure> failure = format ? why_unwritable(*format) : std::nullopt) {
        usage_error("{}; choose another format for the output", failure->message);
    }
    if (!settings.output && std::ranges::any_of(inputs, &Input::is_standard_input)) {
        usage_error("standard input has no name to write under; use -o FILE");
    }
}

fs::path destination_of(const Input& input, const Settings& settings) {
    if (settings.in_place) {
        return input.path;
    }
    if (!settings.out_dir || !settings.to) {
        return settings.output.value_or("");
    }
    return with_extension_of(*settings.to, *settings.out_dir / input.relative);
}

bool overwrites_input(const Input& input, const Settings& settings) {
    const FileIdentity output = output_identity(destination_of(input, settings));
    return output.is_stored() && output == input.identity();
}

void write_output(const Input& input, const Settings& settings, Outcome& outcome) {
    const fs::path path = destination_of(input, settings);
    const SaveOptions options{.force = settings.force,
                              .replaces_source = overwrites_input(input, settings),
                              .make_folders = settings.out_dir.has_value(),
                              .in_place = settings.in_place};
    const std::optional<Encoded> encoded =
        path == "-" ? encode_and_judge(outcome, settings.to.value_or(Format::xml), {}, settings, options.force)
                    : save_and_judge(outcome, path, settings, options, settings.dry_run);
    if (!encoded) {
        return;
    }
    outcome.notes.insert(outcome.notes.end(), encoded->notes.begin(), encoded->notes.end());
    if (settings.dry_run) {
        return;
    }
    if (path == "-") {
        write_stream(stdout, encoded->bytes);
    }
    outcome.output = path_text(path);
}

} // namespace navcheck::tool
