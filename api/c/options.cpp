#include "api/c/handles.hpp"
#include "api/configuration.hpp"
#include "base/platform.hpp"

#include <cmath>

using namespace navcheck;
using namespace navcheck::c;

namespace {

/// `change` works on a copy, so that nothing changes if it refuses.
template <class Change>
const char* change_options(navcheck_options* options, bool has_arguments, Change change) noexcept try {
    if (options == nullptr || !has_arguments) {
        return "an argument is NULL";
    }
    Result<navcheck_options> changed = guarded([&] {
        navcheck_options copy{options->settings, options->max_findings, options->colour, options->quiet,
                              options->force};
        change(copy);
        return copy;
    });
    if (!changed) {
        options->error = changed.failure().message;
        return options->error.c_str();
    }
    changed->companions = std::move(options->companions);
    *options = std::move(*changed);
    return nullptr;
} catch (...) {
    return "out of memory";
}

void take_baseline(RunSettings& settings, const std::filesystem::path& path) {
    settings.baseline = std::make_shared<Baseline>(value_or_refuse(Baseline::read(path)));
}

/// The command has most of these too, but not as options of a run.
void set_named(navcheck_options& options, std::string_view name, std::string_view value) {
    RunSettings& settings = options.settings;
    if (name == "level-exports") {
        settings.readable = flag_value(value) ? Readable::everything : Readable::navigation_meshes;
    } else if (name == "task") {
        settings.task = choice_value<Task>(value, {"check", "load"});
    } else if (name == "max-findings") {
        settings.validation.max_findings = options.max_findings.emplace(whole_value(value, 0, UINT32_MAX));
    } else if (name == "jobs") {
        settings.import.threads = static_cast<unsigned>(whole_value(value, 0, 1024));
    } else if (name == "baseline") {
        take_baseline(settings, path_value(value));
    } else if (name == "given-units") {
        settings.given_units = choice_value<Units>(value, {"mesh", "source", "blender"});
    } else if (name == "color") {
        options.colour = choice_value<std::size_t>(value, {"never", "always"}) == 1;
    } else if (name == "quiet") {
        options.quiet = flag_value(value);
    } else if (name == "force") {
        options.force = flag_value(value);
    } else if (const std::optional<Failure> failure = set_option(settings, name, value)) {
        throw Refusal{*failure};
    }
}

std::optional<double> length_unless_nan(double length) {
    if (length < 0 || std::isinf(length)) {
        refuse(FailureKind::bad_value, "{} is not a length", length);
    }
    return std::isnan(length) ? std::nullopt : std::optional{length};
}

} // namespace

const navcheck_options& c::or_defaults(const navcheck_options* options) {
    static const navcheck_options defaults;
    return options != nullptr ? *options : defaults;
}

const char* navcheck_version() {
    return NAVCHECK_VERSION;
}

navcheck_options* navcheck_options_new() try { return new navcheck_options; } catch (...) {
    return nullptr;
}

void navcheck_options_free(navcheck_options* options) {
    delete options;
}

const char* navcheck_options_set(navcheck_options* options, const char* name, const char* value) {
    return change_options(options, name != nullptr && value != nullptr,
                          [&](navcheck_options& copy) { set_named(copy, name, value); });
}

const char* navcheck_options_configure(navcheck_options* options, const char* mesh_path, const char* config) {
    return change_options(options, mesh_path != nullptr, [&](navcheck_options& copy) {
        Configurations configurations{config != nullptr ? std::optional{path_value(config)} : std::nullopt};
        if (const auto baseline = apply_layers(configurations.layers_for(path_from_text(mesh_path)), copy.settings)) {
            take_baseline(copy.settings, *baseline);
        }
    });
}

const char* navcheck_options_add_route(navcheck_options* options, const char* start, const char* goal, double radius,
                                       double max_length, int must_be_blocked) {
    return change_options(options, start != nullptr && goal != nullptr, [&](navcheck_options& copy) {
        if (must_be_blocked != 0 && !std::isnan(max_length)) {
            refuse(FailureKind::bad_value, "a route that must be blocked cannot have a greatest length");
        }
        copy.settings.routes.push_back({place_value(start), place_value(goal), length_unless_nan(radius),
                                        length_unless_nan(max_length), must_be_blocked != 0});
    });
}

const char* navcheck_options_set_for_route(navcheck_options* options, const char* name, const char* value) {
    return change_options(options, name != nullptr && value != nullptr, [&](navcheck_options& copy) {
        if (copy.settings.routes.empty()) {
            refuse(FailureKind::bad_value, "no route has been added");
        }
        set_agent_option(copy.settings.routes.back(), name, value);
    });
}

const char* navcheck_options_add_companion(navcheck_options* options, const char* name, const void* bytes,
                                           size_t size) try {
    if (options == nullptr || name == nullptr || (bytes == nullptr && size != 0)) {
        return "an argument is NULL";
    }
    options->companions[name] = size == 0 ? std::string{} : std::string{static_cast<const char*>(bytes), size};
    return nullptr;
} catch (...) {
    return "out of memory";
}
