#include "api/hand_over.hpp"
#include "api/given_units.hpp"
#include "api/job.hpp"
#include "base/platform.hpp"
#include "base/refusal.hpp"
#include "base/source_reader.hpp"
#include "base/text.hpp"
#include "base/write_file.hpp"
#include "formats/engines.hpp"
#include "formats/input_files.hpp"
#include "formats/table.hpp"
#include "routes/survey.hpp"
#include "validate/check.hpp"

#include <algorithm>

namespace navcheck {
namespace {

namespace fs = std::filesystem;

/// Whether the output is to be the input's own bytes, as the repair has patched them.
bool is_own_file(const Outcome& outcome, Format format, const std::string& extension) {
    if (!is_patched(outcome) || outcome.files->format != format || outcome.files->inputs.size() != 1) {
        return false;
    }
    const InputFiles& files = *outcome.files;
    return files.extension.empty() || extension == files.extension ||
           format_of_extension(path_from_text("a" + extension)) != format ||
           extension == to_lower(path_text(files.inputs.front().read.path().extension()));
}

void require_passed(const Outcome& outcome, bool needs_ground, bool force) {
    const bool is_sound = outcome.report.status == Status::valid && outcome.refusals.empty();
    if (outcome.document() == nullptr || (!force && !(needs_ground ? outcome.mesh().face_count() != 0 : is_sound))) {
        refuse(FailureKind::unsupported, "{}",
               outcome.document() != nullptr && is_sound ? "the level was not checked for every error"
                                                         : "the level is not valid");
    }
    if (outcome.breaks_a_route() && !force) {
        refuse(FailureKind::unsupported, "the level breaks a required route");
    }
}

std::string patched_input(const InputFiles& files) {
    if (!files.others.empty()) {
        refuse(FailureKind::unsupported,
               "the mesh that needs mending is in res://{}{}, so a copy of this file would mend nothing; give "
               "--in-place, or fix that file",
               path_text(files.others.front().name),
               files.others.size() == 1
                   ? ""
                   : fmt::format(", and more in {}", count_text(files.others.size() - 1, "other file")));
    }
    return files.inputs.front().bytes();
}

std::vector<std::string> places_named_in(const Outcome& outcome) {
    std::vector<std::string> names;
    for (const RouteAnswer& answer : outcome.routes) {
        names.insert(names.end(), {answer.start.name, answer.goal.name});
    }
    std::erase(names, "");
    std::ranges::sort(names);
    return names;
}

/// Adds findings on the output to the report. Their lines and faces are of a file that nobody will see.
void add_findings(Report more, Outcome& outcome) {
    Report& report = outcome.report;
    for (Finding& finding : more.findings) {
        if (finding.rule != "left-behind") {
            finding.message = "in the output, " + finding.message;
        }
        finding.subject = {};
        finding.related.clear();
        finding.place = {};
        report.findings.push_back(std::move(finding));
    }
    std::ranges::stable_sort(report.findings, {}, &Finding::severity);
    std::ranges::move(more.counts, std::back_inserter(report.counts));
    report.status = std::max(report.status, more.status);
}

/// The errors and the required routes of the file that was written.
void judge_output(const Written& written, Format format, const RunSettings& settings, Outcome& outcome) {
    const Source source = Source::from_view(std::as_bytes(std::span{written.bytes}));
    const ImportOptions reading{.placement = settings.import.placement, .threads = settings.import.threads};
    Result<Document> read = guarded([&] {
        return written.read_back ? written.read_back(source) : row_of(format).read({{&source, 1}, format, reading});
    });
    if (!read) {
        refuse(read.failure().kind, "the output could not be read back: {}", read.failure().message);
    }
    const SharedLevel own = level_of(std::move(*read));
    const EngineProfile& engine = engine_to_check_for(*own, {});
    // The coordinates are those that have been held to the run's own range.
    ValidateOptions options{.rules = RuleSet::errors().for_engine(engine),
                            .max_coord = largest_max_coord,
                            .max_findings = settings.validation.max_findings};
    if (engine.judges_polygons) {
        // It would have the ground made for nothing.
        options.rules.disable("coordinate-range");
    }
    std::ranges::for_each(route_rules, [&](std::string_view rule) { options.rules.enable(rule); });
    Findings findings{*own, options};
    const std::vector<RouteAnswer> answers =
        outcome.routes.empty() ? outcome.routes
                               : walk_again(findings, outcome.routes, written.usual_layers.has_value(), settings);
    add_findings(run_rules(findings), outcome);
    if (outcome.breaks_a_route()) {
        outcome.routes = answers;
    }
}

void report_left_behind(std::span<const Message> lost, const RunSettings& settings, Outcome& outcome) {
    if (lost.empty() || !settings.validation.rules.is_on("left-behind")) {
        return;
    }
    Report report{.status = Status::valid, .counts = {{"left-behind", Severity::note, lost.size()}}};
    for (const Message& message : lost) {
        report.findings.push_back({{message}, "left-behind", Severity::note});
    }
    add_findings(std::move(report), outcome);
}

bool holds_already(const fs::path& path, std::string_view bytes) {
    const Result<Source> old = Source::from_file(path, bytes.size());
    return old && SourceReader{*old}.all() == bytes;
}

void write_or_refuse(std::span<const FileToWrite> files) {
    if (const std::optional<Failure> failure = write_files(files)) {
        throw Refusal{*failure};
    }
}

/// Writes each patched file over the one that it was made from.
Encoded patch_on_disk(const InputFiles& files, bool is_dry_run) {
    Encoded done;
    std::vector<FileToWrite> changed;
    for (const std::vector<InputFiles::File>* const list : {&files.inputs, &files.others}) {
        for (const InputFiles::File& file : *list) {
            if (!file.patched) {
                continue;
            }
            if (!file.read.is_file()) {
                refuse(FailureKind::unsupported, "{} was given as bytes, so it cannot be written over",
                       in_quotes(path_text(file.read.path())));
            }
            // Whoever has saved it meanwhile would lose their work.
            SourceReader{file.read}.require_unchanged();
            changed.push_back({file.read.path(), *file.patched});
            if (list == &files.others || files.inputs.size() > 1) {
                done.notes.push_back(
                    say("{} {}", is_dry_run ? "would patch" : "patched",
                        list == &files.others ? "res://" + path_text(file.name) : path_text(file.read.path())));
            }
        }
    }
    if (!is_dry_run) {
        write_or_refuse(changed);
    }
    return done;
}

/// For the library's callers, whose outcome stays as it is. `work` takes a copy, and what it finds goes into the
/// result.
template <class Work>
Result<Encoded> on_a_copy(const Outcome& outcome, Work work) {
    return guarded([&] {
        Outcome copy = outcome;
        copy.report.findings.clear();
        std::optional<Encoded> encoded = work(copy);
        if (!encoded) {
            refuse(FailureKind::unsupported, "{}",
                   copy.report.findings.empty() ? Message{"the level does not pass"}
                                                : copy.report.findings.front().message);
        }
        std::ranges::transform(copy.report.findings, std::back_inserter(encoded->notes), &Finding::message);
        return std::move(*encoded);
    });
}

} // namespace

bool is_patched(const Outcome& outcome) {
    return outcome.files && outcome.files->state == InputFiles::State::patched;
}

std::optional<Encoded> encode_and_judge(Outcome& outcome, Format format, const fs::path& extension,
                                        const RunSettings& given, bool force) {
    const RunSettings settings = in_mesh_units(given, outcome.units);
    const std::string ending = to_lower(path_text(extension));
    const bool is_own = is_own_file(outcome, format, ending);
    require_passed(outcome, !is_own, force);
    if (is_own) {
        // It is this file, read back, that the repair has judged.
        return Encoded{patched_input(*outcome.files)};
    }
    const bool is_valid = outcome.mesh().face_count() != 0;
    const std::vector<std::string> named = places_named_in(outcome);
    Written written = value_or_refuse(write_level({*outcome.level, format, settings.import, is_valid, ending, named,
                                                   is_patched(outcome), settings.validation.filter}));
    if (is_valid && !outcome.breaks_a_route()) {
        judge_output(written, format, settings, outcome);
    }
    report_left_behind(written.left_behind, settings, outcome);
    const auto forbids_leaving = [](const std::string& name) { return name == "left-behind" || name == "note"; };
    if (outcome.report.status != Status::valid || outcome.breaks_a_route() ||
        (outcome.report.count("left-behind") != 0 && std::ranges::any_of(settings.fail_on, forbids_leaving))) {
        outcome.exit_code = ExitCode::rule_broken;
        if (!force) {
            return std::nullopt;
        }
    }
    return Encoded{std::move(written.bytes), std::move(written.notes)};
}

std::optional<Encoded> save_and_judge(Outcome& outcome, const fs::path& path, const RunSettings& settings,
                                      const SaveOptions& options, bool is_dry_run) {
    const std::shared_ptr<const InputFiles> files = outcome.files;
    const std::optional<Format> given = options.format ? options.format : settings.to;
    if (options.in_place && is_patched(outcome) && given.value_or(files->format) == files->format) {
        require_passed(outcome, false, options.force);
        return patch_on_disk(*files, is_dry_run);
    }
    if (options.in_place && (!files || !files->inputs.front().read.is_file())) {
        refuse(FailureKind::unsupported, "the level was not read from a file, so it has no place to be saved in");
    }
    const fs::path target = options.in_place ? files->inputs.front().read.path() : path;
    const bool is_named_alike = files && to_lower(path_text(target.extension())) ==
                                             to_lower(path_text(files->inputs.front().read.path().extension()));
    std::optional<Format> format = given ? given : options.in_place ? files->format : format_to_write(target);
    if (!format && is_patched(outcome) && is_named_alike) {
        format = files->format;
    }
    if (!format) {
        refuse(FailureKind::unsupported, "the extension names no format that is written; set the option to");
    }
    if (const std::optional<Failure> failure = why_unwritable(*format)) {
        throw Refusal{*failure};
    }
    const Document* const document = outcome.document();
    const bool replaces_source = options.replaces_source || options.in_place;
    if (replaces_source && document != nullptr &&
        !is_own_file(outcome, *format, to_lower(path_text(target.extension()))) &&
        !(row_of(*format).is_lossless && row_of(document->format).is_lossless)) {
        refuse(FailureKind::unsupported, "only .xml and .tok files may be written over, and an engine's file by a "
                                         "`fix` that patches it; name another output");
    }
    std::optional<Encoded> encoded = encode_and_judge(outcome, *format, target.extension(), settings, options.force);
    if (!encoded || is_dry_run || (replaces_source && holds_already(target, encoded->bytes))) {
        return encoded;
    }
    if (std::error_code ignored; options.make_folders) {
        fs::create_directories(target.parent_path(), ignored);
    }
    write_or_refuse(std::array{FileToWrite{target, encoded->bytes}});
    return encoded;
}

Result<Encoded> encode_outcome(const Outcome& outcome, Format format, const RunSettings& settings, bool force) {
    return on_a_copy(outcome, [&](Outcome& copy) { return encode_and_judge(copy, format, {}, settings, force); });
}

Result<Encoded> save_outcome(const Outcome& outcome, const fs::path& path, const RunSettings& settings,
                             const SaveOptions& options) {
    return on_a_copy(outcome, [&](Outcome& copy) { return save_and_judge(copy, path, settings, options); });
}

} // namespace navcheck
