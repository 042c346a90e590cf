// Files, reports and pictures.

#include "api/c/handles.hpp"
#include "base/platform.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "formats/table.hpp"
#include "report/descriptions.hpp"

#include <navcheck/pictures.hpp>
#include <navcheck/report_writer.hpp>

#include <fmt/ranges.h>

#include <algorithm>

using namespace navcheck;
using namespace navcheck::c;

struct navcheck_bytes {
    std::optional<std::string> data;
    std::string message;
};

namespace {

std::string joined_notes(const Encoded& encoded) {
    return fmt::format("{}", fmt::join(encoded.notes, "; "));
}

/// `make` returns an Encoded, or refuses.
template <class Make>
navcheck_bytes* new_bytes(Make make) noexcept try {
    Result<Encoded> made = guarded(make);
    return made ? new navcheck_bytes{std::move(made->bytes), joined_notes(*made)}
                : new navcheck_bytes{std::nullopt, made.failure().message};
} catch (...) {
    return nullptr;
}

std::span<const navcheck_level* const> given_levels(const navcheck_level* const* levels, std::size_t count) {
    require_given((levels != nullptr || count == 0) && std::find(levels, levels + count, nullptr) == levels + count);
    return {levels, count};
}

/// Nothing for a format that is not about one mesh.
std::optional<std::string> picture_or_info(const Outcome& outcome, std::string_view format) {
    if (format == "svg" || format == "html") {
        return value_or_refuse(format == "svg" ? draw_svg(outcome) : draw_html(outcome));
    }
    if (format == "glb" || format == "gltf") {
        return value_or_refuse(draw_gltf(outcome, format == "gltf"));
    }
    if (format != "info" && format != "info-json") {
        return std::nullopt;
    }
    if (outcome.document() == nullptr) {
        refuse(FailureKind::structure, "there is no mesh to describe");
    }
    return format == "info" ? describe_as_text(outcome.path, *outcome.document(), outcome.units)
                            : describe_as_json(outcome.path, *outcome.document());
}

std::string report_on(std::span<const navcheck_level* const> levels, std::string_view format,
                      const navcheck_options& options) {
    if (std::optional<std::string> own =
            levels.size() == 1 ? picture_or_info(levels[0]->outcome, format) : std::nullopt) {
        return std::move(*own);
    }
    const auto all_did = [&](Task task) {
        return !levels.empty() &&
               std::ranges::all_of(levels, [&](const navcheck_level* level) { return level->settings.task == task; });
    };
    std::string text;
    ReportWriter writer =
        value_or_refuse(ReportWriter::open(format, [&](std::string_view piece) { text += piece; },
                                           {.max_findings = options.max_findings,
                                            .colour = options.colour,
                                            .quiet = options.quiet,
                                            .lists_repairs = all_did(Task::repair),
                                            .only_routes = levels.size() == 1 && all_did(Task::route)}));
    std::ranges::for_each(levels, [&](const navcheck_level* level) { writer.add(level->outcome); });
    writer.finish();
    return text;
}

int tell_saved(navcheck_bytes* made, char* message, size_t message_size) {
    const std::unique_ptr<navcheck_bytes> saved{made};
    if (const std::string_view text = navcheck_bytes_message(saved.get()); message != nullptr && message_size > 0) {
        message[text.copy(message, character_start(text, std::min(text.size(), message_size - 1)))] = '\0';
    }
    return navcheck_bytes_data(saved.get()) != nullptr ? 1 : 0;
}

} // namespace

int navcheck_save(const navcheck_level* level, const char* path, const navcheck_options* options, char* message,
                  size_t message_size) {
    const auto save = [&] {
        require_given(level != nullptr && path != nullptr);
        const navcheck_options& given = or_defaults(options);
        const std::filesystem::path file = path_from_text(path);
        return value_or_refuse(
            save_outcome(loaded_outcome(*level, given.settings.to ? given.settings.to : format_to_write(file)), file,
                         given.settings, {.force = given.force}));
    };
    return tell_saved(new_bytes(save), message, message_size);
}

int navcheck_save_in_place(const navcheck_level* level, const navcheck_options* options, char* message,
                           size_t message_size) {
    const auto save = [&] {
        require_given(level != nullptr);
        const navcheck_options& given = or_defaults(options);
        return value_or_refuse(save_outcome(loaded_outcome(*level, given.settings.to), {}, given.settings,
                                            {.force = given.force, .in_place = true}));
    };
    return tell_saved(new_bytes(save), message, message_size);
}

navcheck_bytes* navcheck_encode(const navcheck_level* level, const char* format, const navcheck_options* options) {
    return new_bytes([&] {
        require_given(level != nullptr && format != nullptr);
        const std::optional<Format> named = format_named(format);
        if (!named) {
            refuse(FailureKind::bad_value, "{} is not a format", in_quotes(format));
        }
        const navcheck_options& given = or_defaults(options);
        return value_or_refuse(encode_outcome(loaded_outcome(*level, named), *named, given.settings, given.force));
    });
}

navcheck_bytes* navcheck_report(const navcheck_level* const* levels, size_t count, const char* format,
                                const navcheck_options* options) {
    return new_bytes([&] {
        require_given(format != nullptr);
        return Encoded{report_on(given_levels(levels, count), format, or_defaults(options))};
    });
}

navcheck_bytes* navcheck_write_baseline(const navcheck_level* const* levels, size_t count, const char* path) {
    return new_bytes([&] {
        require_given(path != nullptr);
        Baseline baseline{path_from_text(path)};
        for (const navcheck_level* const level : given_levels(levels, count)) {
            RunSettings settings = level->settings;
            settings.accept_warnings = true;
            Outcome accepting = run_again(level->outcome, settings);
            if (accepting.report.status == Status::unreadable || accepting.path == "-") {
                refuse(FailureKind::unsupported,
                       "a baseline takes only levels that were read from files, and {} was not",
                       in_quotes(accepting.path));
            }
            baseline.accept(path_from_text(accepting.path), std::move(accepting.accepted));
        }
        if (const std::optional<Failure> failure = baseline.write()) {
            throw Refusal{*failure};
        }
        return Encoded{};
    });
}

const char* navcheck_bytes_data(const navcheck_bytes* bytes) {
    return bytes != nullptr && bytes->data ? bytes->data->c_str() : nullptr;
}

size_t navcheck_bytes_size(const navcheck_bytes* bytes) {
    return bytes != nullptr && bytes->data ? bytes->data->size() : 0;
}

const char* navcheck_bytes_message(const navcheck_bytes* bytes) {
    return bytes != nullptr ? bytes->message.c_str() : "out of memory";
}

void navcheck_bytes_free(navcheck_bytes* bytes) {
    delete bytes;
}
